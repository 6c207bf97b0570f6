"""The Stats tab: strength, habits and results, and whether the dice were fair."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox

from rollhold.app.assessment import Assessment, habit_line
from rollhold.app.baselines import Baselines
from rollhold.app.fairness import FAIRNESS_HEADER, Fairness, in_brief
from rollhold.app.practice import practice_game
from rollhold.app.statistics import Career, Statistics, career_baselines, gather_statistics
from rollhold.play.game import Game
from rollhold.play.names import name_key, shorten
from rollhold.ui import charts
from rollhold.ui.window.kit import (
    CENTRE,
    Button,
    ElidedLabel,
    FixedLinesLabel,
    Label,
    Worker,
    column,
    group,
    named,
    panel,
    row,
    scrolling,
)
from rollhold.ui.window.kit.chart_view import ChartView
from rollhold.ui.window.kit.grid import Grid
from rollhold.ui.window.tabs.tab import Shared, Tab

EMPTY = (
    "No results yet. Play a game, and they will be here.\n"
    "Games with given dice, a given seed or starting scores stay out of them."
)


class StatsTab(Tab):
    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self._careers: list[Career] = []
        self._sides: list[Fairness] = []
        self._measuring = Worker()
        self.who = named(QComboBox(), "Player and game")
        self.strength, self.scale = Label(role="strong", wrap=True), Label(wrap=True)
        self.habits, self.results = Label(wrap=True), Label(role="muted", wrap=True)
        self.practise = Button("Practise this habit", self._practise, role="main")
        self._note = Label(role="muted", wrap=True)
        self.chart = ChartView("Graph of strength over time")
        self.no_chart = Label(
            "Finish a game for two players to see your strength.", "muted", wrap=True, align=CENTRE
        )
        self.fair, self.evidence = ElidedLabel(), FixedLinesLabel("", lines=1)
        self.details = Button("Show the counts", self._toggle_counts)
        self.faces = Grid("Faces rolled", (*FAIRNESS_HEADER, "Verdict"), "<" * 9, wide=8, gap=3)
        self.faces.hide()
        self.evidence.hide()

        text = group(
            self.strength,
            self.scale,
            self.habits,
            row(self.practise, None),
            self.results,
            self._note,
            None,
        )
        career = panel(self.who, (scrolling(text, "Results"), 1))
        top = row((career, 1), (panel((self.chart, 1), (self.no_chart, 1), margin=8), 1))
        dice = panel(row((self.fair, 1), self.details), self.faces, self.evidence, margin=8)
        self.lay_out(column((top, 1), dice), first=self.who)
        self.who.currentIndexChanged.connect(self._show_career)
        self.faces.selectionModel().selectionChanged.connect(self._show_evidence)

    def enter(self, game: Game) -> None:
        self.worker.run(partial(gather_statistics, self.shared.store), partial(self._show, game))
        self.show_message("Counting...")

    def _show(self, game: Game, statistics: Statistics) -> None:
        """Show the statistics, starting with someone who is at the table."""
        self._note.setText("\n".join(statistics.notes))
        if not statistics.fairness:
            self.show_message(EMPTY)
            return
        self._careers, self._sides = statistics.careers, statistics.fairness
        with QSignalBlocker(self.who):
            self.who.clear()
            self.who.addItems([f"{shorten(c.name, 26)} at {c.game.title()}" for c in self._careers])
            keys = [(name_key(career.name), career.game) for career in self._careers]
            playing = ((seat.key, game.rules.name) for seat in game.seats)
            self.who.setCurrentIndex(next((keys.index(key) for key in playing if key in keys), 0))
        self._show_career()
        self.fair.setText(in_brief(self._sides))
        self.faces.show_rows([(*side.cells(), side.verdict) for side in self._sides])
        self.faces.selectRow(0)
        self.show_content()

    @property
    def _career(self) -> Career | None:
        return self._careers[self.who.currentIndex()] if self._careers else None

    def _show_career(self) -> None:
        """Show the chosen player's results, and start fetching the baselines for their chart."""
        career = self._career
        assessment = career.assessment if career else None
        self.results.setText("\n".join(career.results()) if career else "No finished turns yet.")
        for widget in (self.strength, self.scale, self.habits, self.chart):
            widget.setVisible(bool(assessment))
        self.no_chart.setVisible(not assessment)
        self.practise.setVisible(
            bool(assessment and any(habit.best for habit in assessment.habits))
        )
        self._measuring.cancel()
        if career and assessment:
            self._show_assessment(career, assessment, None)
            measure = partial(career_baselines, self.shared.store, career)
            self._measuring.run(measure, partial(self._show_assessment, career, assessment))

    def _show_assessment(
        self, career: Career, assessment: Assessment, baselines: Baselines | None
    ) -> None:
        """Show a person's strength and habits. It is called again when the baselines arrive."""
        headline, sureness = assessment.lines()
        self.strength.setText(headline)
        self.scale.setText(f"{sureness} {baselines.line if baselines else ''}")
        lines = list(map(habit_line, assessment.habits))
        if lines and baselines:
            lines.append(f"Rule of thumb: {baselines.rule_of_thumb}")
        self.habits.setText("\n\n".join(lines) or "No habit stands out so far.")
        self.chart.show_chart(
            lambda figure, colours: charts.draw_skill(figure, colours, career, baselines),
            keep_old=baselines is not None,
        )

    def _practise(self) -> None:
        assert self._career and self._career.assessment
        assessment = self._career.assessment
        habit = next(habit for habit in assessment.habits if habit.best)
        self.shared.practise((practice_game(assessment.rules, self._career.name), habit))

    def _toggle_counts(self) -> None:
        opening = self.faces.isHidden()
        for widget in (self.faces, self.evidence):
            widget.setVisible(opening)
        self.details.setText("Hide the counts" if opening else "Show the counts")

    def _show_evidence(self) -> None:
        if self.faces.chosen is not None:
            side = self._sides[self.faces.chosen]
            self.evidence.setText(f"{side.label}: {side.verdict}. {side.evidence}")
