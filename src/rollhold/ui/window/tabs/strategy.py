"""The Strategy tab: the map of perfect play, to point at and to play from."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QSlider, QSpinBox

from rollhold.app.baselines import Baselines, baselines_for
from rollhold.app.opening import open_game
from rollhold.app.replays import play_from
from rollhold.coach.hints import explain
from rollhold.games import Position, words_for
from rollhold.games.turn_graph import NO_CHOICE, turn_graph
from rollhold.play.game import Game
from rollhold.solver import Solution, solve
from rollhold.ui import charts
from rollhold.ui.window.kit import (
    Button,
    FixedLinesLabel,
    Label,
    Worker,
    announce,
    column,
    named,
    panel,
    row,
)
from rollhold.ui.window.kit.chart_view import ChartView, Spot
from rollhold.ui.window.tabs.tab import Shared, Tab

_STEPS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Down: (0, -1),
    Qt.Key.Key_Up: (0, 1),
}


class StrategyTab(Tab):
    """The map shows one opponent's score at a time. A place on it is a score and a choice.

    A choice is an index into the turn graph's `choices`, and stands for some points and dice left.
    """

    _solution: Solution

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self._mine = self._choice = 0  # the chosen place on the map
        self.chart = ChartView("Map of where to roll and where to stop")
        self.chart.setAccessibleDescription("The arrow keys change your score and your points.")
        self.chart.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Your opponent's score")
        self.theirs = named(QSpinBox(), "Your opponent's score")
        self.mine = named(QSpinBox(), "Your score")
        self.points = named(QSpinBox(), "This turn's points")
        self.dice_left = named(QComboBox(), "Dice left")
        self.points.setKeyboardTracking(False)
        self._drawn_up_to = 0  # the map is drawn at least this many points high
        self._measuring = Worker()
        self.rule_of_thumb = FixedLinesLabel("muted", lines=3)
        self.advice = FixedLinesLabel("strong", lines=2)
        self.reason = FixedLinesLabel("", lines=3, align=Qt.AlignmentFlag.AlignTop)
        self.play_button = Button("Play from here", self._play_from_here, role="main")

        you, turn, opponent = (Label(text, "heading") for text in ("You", "This turn", "Opponent"))
        chooser = row(
            you,
            self.mine,
            turn,
            self.points,
            self.dice_left,
            opponent,
            self.theirs,
            (self.slider, 1),
        )
        readout = row((column(self.advice, self.reason, gap=0), 1), self.play_button)
        self.lay_out(
            column((panel(chooser, (self.chart, 1)), 1), panel(readout, self.rule_of_thumb)),
            self.chart,
        )

        self.slider.valueChanged.connect(self.theirs.setValue)
        self.theirs.valueChanged.connect(self.slider.setValue)
        self.slider.valueChanged.connect(self._draw)
        for changed in (self.mine.valueChanged, self.points.valueChanged, self.dice_left.activated):
            changed.connect(self._on_entry)
        self.chart.pointed.connect(self._on_point)
        self.chart.clicked.connect(self._on_click)

    def enter(self, game: Game) -> None:
        self.worker.cancel()
        self._measuring.cancel()
        if not turn_graph(game.rules).choices:
            self.show_message(NO_CHOICE)
        else:
            self.worker.run(partial(solve, game.rules), self._on_solved)
            self.show_message("Solving...")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.chart.hasFocus() and event.key() in _STEPS:
            across, up = _STEPS[event.key()]
            self._choose(self._mine + across, self._choice + up)
            announce(self.advice, self.advice.text())
        else:
            super().keyPressEvent(event)

    def _on_solved(self, solution: Solution) -> None:
        """Set up the controls, and open the map at the position on the table."""
        self._solution = solution
        self.shared.pacer.note_help()
        view = self.shared.pacer.view
        graph, last = solution.graph, solution.rules.target - 1
        position = view.position if view.person_to_play else Position(0, 0, 0, 0, 0)
        self._mine, self._choice, self._drawn_up_to = position.mine, len(graph.choices) // 6, 0
        if position.dice_left and (choice := graph.choice_at(position)) is not None:
            self._choice = choice
        with QSignalBlocker(self.mine), QSignalBlocker(self.points):
            self.points.setMaximum(max(landing.points for landing in graph.choices))
            for control in (self.slider, self.theirs, self.mine):
                control.setMaximum(last)
        self.dice_left.clear()
        self.dice_left.addItems([f"on {dice} dice" for dice in graph.dice_counts])
        self.dice_left.setVisible(len(graph.dice_counts) > 1)
        self.slider.setValue(position.theirs)
        self.rule_of_thumb.clear()
        self._measuring.run(
            partial(baselines_for, self.shared.store, solution.rules), self._show_rule
        )
        self._draw(keep_old=False)
        self.show_content()

    def _show_rule(self, baselines: Baselines) -> None:
        self.rule_of_thumb.setText(
            f"Easier to remember, and nearly as good. {baselines.rule_of_thumb}"
        )

    def _on_entry(self) -> None:
        """Choose the place that was typed in, or the nearest one that rolls can reach."""
        self._choose(
            self.mine.value(), self._nearest(self.dice_left.currentIndex(), self.points.value())
        )

    def _nearest(self, panel: int, points: float) -> int:
        """Return the choice in one of the map's panels that is nearest to these points."""
        graph = self._solution.graph
        own = [n for n, at in enumerate(graph.choices) if at.dice_left == graph.dice_counts[panel]]
        # In a tie, prefer one that is not chosen already. Otherwise the arrows could get stuck.
        return min(own, key=lambda n: (abs(graph.choices[n].points - points), n == self._choice))

    def _draw(self, *_: int, keep_old: bool = True) -> None:
        wanted = self._solution, self.slider.value(), self._drawn_up_to
        self.chart.show_chart(
            lambda figure, colours: charts.draw_map(figure, colours, *wanted), keep_old
        )
        self._choose(self._mine, self._choice)

    def _position(self, mine: int, choice: int) -> Position:
        points, dice_left, *_ = self._solution.graph.choices[choice]
        return Position(mine, self.slider.value(), points, dice_left, self._solution.rules.target)

    def _choose(self, mine: int, choice: int) -> None:
        """Move the cursor to a place on the map, or to the nearest edge, and describe it."""
        graph = self._solution.graph
        self._choice = max(0, min(choice, len(graph.choices) - 1))
        points, dice_left, *_ = graph.choices[self._choice]
        self._mine = max(0, min(mine, graph.score_limit(points) - 1))
        self.chart.set_cursor(Spot(graph.dice_counts.index(dice_left), self._mine, points))
        with QSignalBlocker(self.mine), QSignalBlocker(self.points):
            self.mine.setValue(self._mine)
            self.points.setValue(points)
        self.dice_left.setCurrentIndex(graph.dice_counts.index(dice_left))
        self._describe(self._position(self._mine, self._choice))
        if points > max(self._drawn_up_to, self.chart.highest):
            self._drawn_up_to = points + 10
            self._draw()

    def _under(self, spot: Spot | None) -> tuple[int, int] | None:
        """Return the score and the choice at a spot, or None if no choice can occur there."""
        if spot is None:
            return None
        graph, mine = self._solution.graph, max(0, round(spot.x))
        choice = self._nearest(spot.panel, spot.y)
        return (mine, choice) if mine < graph.score_limit(graph.choices[choice].points) else None

    def _on_point(self, spot: Spot | None) -> None:
        """Describe the place under the pointer, or the chosen place once the pointer has left."""
        place = self._under(spot) or (self._mine, self._choice)
        self._describe(self._position(*place))

    def _on_click(self, spot: Spot) -> None:
        if place := self._under(spot):
            self._choose(*place)

    def _describe(self, position: Position) -> None:
        advice, chances, reason = explain(self._solution, position)
        situation = words_for(self._solution.rules).situation(position)
        self.advice.setText(f"{situation}. {advice}")
        self.reason.setText(f"{chances} {reason}")

    def _play_from_here(self) -> None:
        game = play_from(self.shared.pacer.own_game, self._position(self._mine, self._choice))
        self.shared.play(open_game(self.shared.store, game))
