"""The Strategy tab: the map of perfect play, to point at and to play from."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSlider, QSpinBox

from rollhold.app.opening import open_game
from rollhold.app.setup import play_from
from rollhold.coach.hints import explain
from rollhold.games import words_for
from rollhold.games.rules import Position
from rollhold.games.turn_graph import NO_CHOICE, turn_graph
from rollhold.play.game import Game
from rollhold.solver import solve
from rollhold.ui import charts
from rollhold.ui.colours import Colours
from rollhold.ui.window.tabs.chart_view import ChartView, Spot
from rollhold.ui.window.tabs.tab import Shared, Tab
from rollhold.ui.window.widgets import Button, Label, Steady, announce, column, panel, row

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from rollhold.solver.solution import Solution

_STEPS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Down: (0, -1),
    Qt.Key.Key_Up: (0, 1),
}


class StrategyTab(Tab):
    _solution: "Solution"

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self._mine = self._choice = 0  # the chosen place on the map
        self.chart = ChartView("Map of where to roll and where to stop")
        self.chart.setAccessibleDescription("The arrow keys change your score and your points.")
        self.chart.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.slider, self.theirs = QSlider(Qt.Orientation.Horizontal), QSpinBox()
        for control in (self.slider, self.theirs):
            control.setAccessibleName("Your opponent's score")
        self.advice = Steady("strong", lines=2)
        self.reason = Steady("", lines=3)
        self.reason.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.play_button = Button("Play from here", self._play_from_here, role="main")

        chooser = row(Label("Your opponent's score", "heading"), (self.slider, 1), self.theirs)
        readout = row((column(self.advice, self.reason, gap=0), 1), self.play_button)
        self.lay_out(column((panel(chooser, (self.chart, 1)), 1), panel(readout)), self.chart)

        self.slider.valueChanged.connect(self.theirs.setValue)
        self.theirs.valueChanged.connect(self.slider.setValue)
        self.slider.valueChanged.connect(self._draw)
        self.chart.pointed.connect(self._on_point)
        self.chart.clicked.connect(self._on_click)

    def enter(self, game: Game) -> None:
        self.worker.cancel()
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

    def _on_solved(self, solution: "Solution") -> None:
        self._solution = solution
        self.shared.pacer.own.note_help()
        table = self.shared.pacer.referee.table
        scores = (table.position.mine, table.position.theirs) if table.person_to_play else (0, 0)
        last = solution.rules.target - 1
        for control in (self.slider, self.theirs):
            control.setMaximum(last)
        self._mine, self._choice = scores[0], len(solution.graph.choices) // 6
        self.slider.setValue(scores[1])
        self._draw(keep_old=False)
        self.show_content()

    def _draw(self, *_: int, keep_old: bool = True) -> None:
        solution, theirs = self._solution, self.slider.value()

        def draw(figure: "Figure", colours: Colours) -> None:

            charts.draw_map(figure, colours, solution, theirs)

        self.chart.show_chart(draw, keep_old)
        self._choose(self._mine, self._choice)

    def _position(self, mine: int, choice: int) -> Position:
        points, dice_left, *_ = self._solution.graph.choices[choice]
        return Position(mine, self.slider.value(), points, dice_left, self._solution.rules.target)

    def _choose(self, mine: int, choice: int) -> None:
        graph = self._solution.graph
        self._choice = max(0, min(choice, len(graph.choices) - 1))
        points, dice_left, *_ = graph.choices[self._choice]
        self._mine = max(0, min(mine, graph.scores_with_choice(points) - 1))
        self.chart.set_cursor(Spot(graph.dice_counts.index(dice_left), self._mine, points))
        self._describe(self._position(self._mine, self._choice))

    def _under(self, spot: Spot | None) -> tuple[int, int] | None:
        """The score and the choice at a spot, if a choice can occur there."""
        if spot is None:
            return None
        graph, mine = self._solution.graph, max(0, round(spot.x))
        in_panel = [
            n for n, s in enumerate(graph.choices) if s.dice_left == graph.dice_counts[spot.panel]
        ]
        choice = min(in_panel, key=lambda number: abs(graph.choices[number].points - spot.y))
        return (
            (mine, choice)
            if mine < graph.scores_with_choice(graph.choices[choice].points)
            else None
        )

    def _on_point(self, spot: Spot | None) -> None:
        self._describe(self._position(*self._under(spot) or (self._mine, self._choice)))

    def _on_click(self, spot: Spot) -> None:
        if place := self._under(spot):
            self._choose(*place)

    def _describe(self, position: Position) -> None:
        advice, chances, reason = explain(self._solution, position)
        situation = words_for(self._solution.rules).situation(position)
        self.advice.setText(f"You have {situation}.\nBest: {advice}   {'   '.join(chances)}")
        self.reason.setText(reason)

    def _play_from_here(self) -> None:
        game = play_from(self.shared.pacer.own.game, self._position(self._mine, self._choice))
        self.shared.play(open_game(self.shared.store, game))
