"""The Review tab: a game's graph, its decisions, and its luck and skill."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QSlider

from rollhold.app.moments import moment_of
from rollhold.app.reviews import DecisionRow, decision_rows, game_to_review, review_game, turn_rows
from rollhold.coach.review import Review
from rollhold.coach.verdict import luck_and_errors, verdict
from rollhold.games import words_for
from rollhold.play.game import Game
from rollhold.ui import charts
from rollhold.ui.window.kit import (
    Button,
    FixedLinesLabel,
    Label,
    announce,
    column,
    named,
    panel,
    row,
)
from rollhold.ui.window.kit.chart_view import ChartView, Spot
from rollhold.ui.window.kit.grid import Grid
from rollhold.ui.window.tabs.moment import MomentTable
from rollhold.ui.window.tabs.tab import Shared, Tab

NOT_JUDGED = "Moves can be judged, and tried again, only between two players."


class ReviewTab(Tab):
    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self.review: Review | None = None
        self._rows: list[DecisionRow] = []
        self.title = Label(role="muted", wrap=True)
        self.why = FixedLinesLabel("", lines=6, align=Qt.AlignmentFlag.AlignTop)
        self.verdict = Label(role="strong", wrap=True)
        self.totals = Label(wrap=True)
        self.chart = ChartView("Graph of the game")
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Move")
        self.moment = MomentTable()
        self.decisions = Grid("Decisions", ("Player", "Had", "Played", "Error"), "<<<<", wide=0)
        self.decisions.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.decisions.setMinimumHeight(100)
        self.errors_only = QCheckBox("Errors only")
        self.next_error = Button("Next error", self._go_to_next_error)
        self.again = Button("Try it again", self._try_again)

        back = Button("Back", lambda: self.slider.setValue(self.slider.value() - 1))
        on = Button("Next", lambda: self.slider.setValue(self.slider.value() + 1))
        graph = panel((self.chart, 1), row(back, (self.slider, 1), on), margin=8)
        tools = row(self.errors_only, None, self.next_error, self.again, gap=4)
        side = column(
            panel(self.title, self.verdict, self.totals, margin=8),
            (panel(tools, (self.decisions, 1), self.why, margin=8), 1),
        )
        self.lay_out(row((column((self.moment, 1), (graph, 1)), 1), (side, 1)), first=self.slider)

        self.slider.valueChanged.connect(self._show_move)
        self.errors_only.toggled.connect(self._show_rows)
        self.chart.clicked.connect(self._on_chart_click)
        self.decisions.selectionModel().selectionChanged.connect(self._on_decision)

    def enter(self, game: Game) -> None:
        """Review the game on another thread, unless it is the one on show already."""
        self.worker.cancel()
        game = game_to_review(self.shared.store, game)
        if not game.moves:
            self.show_message("Nothing to review yet. Roll first, or choose a game in History.")
        elif self.review and self.review.game == game:
            self._note_help()
            self.show_content()
        else:
            self.worker.run(partial(review_game, self.shared.store, game), self._show)
            self.show_message("Reviewing...")

    def _note_help(self) -> None:
        """Count a review of the game being played as help, since it shows the chances right now."""
        if self.review and self.review.finalists and self.review.game == self.shared.pacer.own_game:
            self.shared.pacer.note_help()

    def _show(self, reviewed: Review) -> None:
        """Show a review, starting at its worst error or else its end, with the errors listed."""
        self.review, game = reviewed, reviewed.game
        self._note_help()
        self.title.setText(", ".join(filter(None, (words_for(game.rules).full_title, game.date))))
        self.verdict.setText(verdict(reviewed))
        self.totals.setText("\n".join(luck_and_errors(reviewed)) or NOT_JUDGED)
        for widget in (self.why, self.errors_only, self.next_error, self.again):
            widget.setVisible(bool(reviewed.finalists))
        self.decisions.setColumnHidden(3, not reviewed.finalists)
        has_errors = any(decision.label for decision in reviewed.decisions)
        self.next_error.setEnabled(has_errors)
        self.chart.show_chart(lambda figure, colours: charts.draw_review(figure, colours, reviewed))
        with QSignalBlocker(self.slider), QSignalBlocker(self.errors_only):
            self.errors_only.setChecked(has_errors and reviewed.is_for_two)
            self.slider.setRange(0, len(reviewed.steps))
            self.slider.setValue(
                worst[0][0] if (worst := reviewed.worst()) else len(reviewed.steps)
            )
        self._show_rows()
        self.show_content()
        announce(self.verdict, self.verdict.text())

    def _show_rows(self) -> None:
        """Fill the list of decisions."""
        assert self.review
        rows = sorted(turn_rows(self.review) + decision_rows(self.review))
        only_errors = self.errors_only.isChecked() and self.review.finalists
        self._rows = [each for each in rows if each.label or not only_errors]
        self.decisions.show_rows(
            [(r.player, r.scores, r.played, r.label) for r in self._rows],
            [each.label for each in self._rows],
        )
        self._show_move()

    def _show_move(self) -> None:
        """Show the move that the slider is on."""
        assert self.review
        move = self.slider.value()
        shown = moment_of(self.review, move)
        self.chart.set_cursor(Spot(0, move, shown.height))
        self.moment.show_moment(shown, self.review.game)
        self.why.setText(shown.judgement or "Choose a decision to see why the best move is best.")
        self.again.setEnabled(shown.may_try_again)
        scores = " to ".join(str(seat.score) for seat in shown.seats)
        announce(self.moment, f"Move {move}, at {scores}. {shown.said} {shown.judgement}")
        moves = [each.move for each in self._rows]
        if move in moves:
            self.decisions.selectRow(moves.index(move))
        else:
            self.decisions.clearSelection()

    def _go_to_next_error(self) -> None:
        errors = [each.move for each in self._rows if each.label]
        self.slider.setValue(
            next((move for move in errors if move > self.slider.value()), errors[0])
        )

    def _try_again(self) -> None:
        assert self.review
        self.shared.try_again(self.review.game, self.slider.value())

    def _on_chart_click(self, spot: Spot) -> None:
        self.slider.setValue(round(spot.x))

    def _on_decision(self) -> None:
        if self.decisions.chosen is not None:
            self.slider.setValue(self._rows[self.decisions.chosen].move)
