"""The Review tab: a game's graph, its decisions, and its luck and skill."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSlider

from rollhold.app.reviews import decision_rows, review_game
from rollhold.app.view import dice_in, dice_of
from rollhold.coach.review import Review
from rollhold.coach.verdict import verdict
from rollhold.games import words_for
from rollhold.games.words import percent
from rollhold.play.game import Game
from rollhold.play.names import short
from rollhold.ui import charts
from rollhold.ui.colours import Colours
from rollhold.ui.window.dice_row import DiceRow
from rollhold.ui.window.felt import Felt
from rollhold.ui.window.grid import Grid
from rollhold.ui.window.tabs.chart_view import ChartView, Spot
from rollhold.ui.window.tabs.tab import Shared, Tab
from rollhold.ui.window.widgets import (
    CENTRE,
    Button,
    Label,
    Shortened,
    Steady,
    announce,
    column,
    panel,
    row,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class ReviewTab(Tab):
    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self.review: Review | None = None
        self.title = Shortened(role="muted")
        self.why = Steady("muted", lines=5)
        self.verdict = Label(role="strong", wrap=True)
        self.chart = ChartView("Graph of the chance of winning")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Move")
        self.dice = DiceRow(least_height=70)
        self.scores = Label(role="caption")
        self._names = [Shortened(role="status"), Shortened(role="status")]
        self._names[0].setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.moment = Steady("status", lines=3)
        self.moment.setAlignment(CENTRE)
        self.decisions = Grid("Decisions", ("Player", "Played", "Best", "Cost"), "<<<<", wide=0)
        self.totals = [[Shortened(role="strong"), Label(), Label()] for _ in (0, 1)]

        back = Button("Back", lambda: self.slider.setValue(self.slider.value() - 1))
        on = Button("Next", lambda: self.slider.setValue(self.slider.value() + 1))
        graph = panel((self.chart, 1), row(back, (self.slider, 1), on), margin=8)
        standing = row((self._names[0], 1), self.scores, (self._names[1], 1))
        moment = Felt(standing, (self.dice, 1), self.moment, margin=8)
        side = column(
            panel(self.title, self.verdict, self._totals_table()),
            (panel((self.decisions, 1), self.why, margin=8), 1),
        )
        self.lay_out(row((column((graph, 3), (moment, 2)), 5), (side, 4)), first=self.slider)

        self.slider.valueChanged.connect(self._show_move)
        self.chart.clicked.connect(self._on_chart_click)
        self.decisions.selectionModel().selectionChanged.connect(self._on_decision)

    def _totals_table(self) -> QGridLayout:
        table = QGridLayout()
        header = [Label(title, "muted") for title in ("Chance, in %", "Luck", "Errors")]
        for line, labels in enumerate([header, *self.totals]):
            labels[0].setProperty("player", line - 1)
            for place, label in enumerate(labels):
                table.addWidget(label, line, place)
                if place:
                    label.setAlignment(Qt.AlignmentFlag.AlignRight)
        table.setColumnStretch(0, 1)
        table.setHorizontalSpacing(14)
        return table

    def enter(self, game: Game) -> None:
        self.worker.cancel()
        if not game.moves:
            self.show_message("Nothing to review yet. Roll first, or choose a game in History.")
        else:
            self.worker.run(partial(review_game, self.shared.store, game), self._show)
            self.show_message("Reviewing...")

    def _show(self, reviewed: Review) -> None:
        def draw(figure: "Figure", colours: Colours) -> None:

            charts.draw_review(figure, colours, reviewed)

        self.review, game = reviewed, reviewed.game
        if game == self.shared.pacer.own.game:  # its graph ends on the chance of the moment
            self.shared.pacer.own.note_help()
        self.title.setText(", ".join(filter(None, (words_for(game.rules).full_title, game.date))))
        for plate, name in zip(self._names, game.names, strict=True):
            plate.setText(name)
        self.verdict.setText(verdict(reviewed))
        for labels, texts in zip(self.totals, reviewed.totals(), strict=True):
            for label, text, kind in zip(labels, texts, ("", "luck", "errors"), strict=True):
                label.setText(text)
                label.setAccessibleName(f"{texts[0]}'s {kind}: {text}" if kind else text)
        rows = decision_rows(reviewed)
        self.decisions.show_rows(
            [(r.player, r.played, r.best, f"{r.cost} {r.label}") for r in rows]
        )
        self.chart.show_chart(draw)
        self.slider.setRange(0, len(reviewed.moments))
        costliest = max(reviewed.numbered_decisions, key=lambda each: each[1].cost, default=None)
        self.slider.setValue(costliest[0] if costliest and costliest[1].label else 0)
        self._show_move()
        self.show_content()
        announce(self.verdict, self.verdict.text())

    def _show_move(self) -> None:
        assert self.review
        reviewed, game, move = self.review, self.review.game, self.slider.value()
        chance = reviewed.chances[move]
        self.chart.set_cursor(Spot(0, move, chance))
        self.why.setText("Choose a decision to see why the best move is best.")
        if move == 0:
            state = game.start
            self.dice.show_dice(dice_in(game.rules, state))
            said = f"The start of {words_for(game.rules).full_title}."
        else:
            step, decision, *_ = reviewed.moments[move - 1]
            state = step.after
            self.dice.show_dice(dice_of(game.rules, step))
            said = f"Move {move}. {reviewed.happened(move)}"
            if decision:
                said += f" {decision.judgement(game.rules)}"
                self.why.setText(decision.reason(game.rules))
            if move in reviewed.turning_points:
                said += " A turning point."
        self.scores.setText("{} to {}".format(*state.scores))
        self.moment.setText(f"{said} {short(game.names[0], 12)}'s chance: {percent(chance, 0)}.")
        announce(self.moment, f"{self.scores.text()}. {self.moment.text()} {self.why.text()}")

        moves = [number for number, _ in reviewed.numbered_decisions]
        if move in moves:
            self.decisions.selectRow(moves.index(move))
        else:
            self.decisions.clearSelection()

    def _on_chart_click(self, spot: Spot) -> None:
        self.slider.setValue(round(spot.x))

    def _on_decision(self) -> None:
        if self.review and self.decisions.chosen is not None:
            self.slider.setValue(self.review.numbered_decisions[self.decisions.chosen][0])
