"""The Stats tab: strength, habits and results, and whether the dice were fair."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QWidget

from rollhold.app.fairness import FAIRNESS_HEADER, Fairness, in_brief
from rollhold.app.practice import practice_game
from rollhold.app.standing import Standing, habit_line
from rollhold.app.statistics import Career, Statistics, gather_statistics, yardsticks_for
from rollhold.app.yardsticks import Yardsticks
from rollhold.play.game import Game
from rollhold.play.names import short
from rollhold.ui import charts
from rollhold.ui.colours import Colours
from rollhold.ui.window.grid import Grid
from rollhold.ui.window.tabs.chart_view import ChartView
from rollhold.ui.window.tabs.tab import Shared, Tab
from rollhold.ui.window.widgets import (
    CENTRE,
    Button,
    Label,
    Shortened,
    Steady,
    column,
    fill,
    panel,
    row,
    scrolling,
)
from rollhold.ui.window.worker import Worker

if TYPE_CHECKING:
    from matplotlib.figure import Figure

EMPTY = (
    "No results yet. Play a game, and they will be here.\n"
    "Games with given dice, a given seed or starting scores stay out of them."
)


class StatsTab(Tab):
    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self._careers: list[Career] = []
        self._sides: list[Fairness] = []
        self._measuring = Worker(lambda progress: None)
        self.who = QComboBox()
        self.who.setAccessibleName("Player and game")
        self.strength, self.scale = Label(role="strong", wrap=True), Label(wrap=True)
        self.habits, self.results = Label(wrap=True), Label(role="muted", wrap=True)
        self.practise = Button("Practise this habit", self._practise, role="main")
        self._note = Label(role="muted", wrap=True)
        self.chart = ChartView("Graph of strength over time")
        self.no_chart = Label(
            "Strength comes from a person's whole games for two.", "muted", wrap=True
        )
        self.no_chart.setAlignment(CENTRE)
        self.fair, self.evidence = Shortened(), Steady("", lines=1)
        self.details = Button("Show the counts", self._toggle_counts)
        self.faces = Grid("Faces rolled", (*FAIRNESS_HEADER, "Verdict"), "<" * 9, wide=8, gap=3)
        self.faces.hide()
        self.evidence.hide()

        text = QWidget()
        parts = (
            self.strength,
            self.scale,
            self.habits,
            row(self.practise, None),
            self.results,
            self._note,
        )
        fill(text, column(*parts, None))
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
        self._note.setText("\n".join(statistics.notes))
        if not statistics.fairness:
            self.show_message(EMPTY)
            return
        self._careers, self._sides = statistics.careers, statistics.fairness
        with QSignalBlocker(self.who):
            self.who.clear()
            self.who.addItems([f"{short(c.name, 26)} at {c.game.title()}" for c in self._careers])
            keys = [(career.name.casefold(), career.game) for career in self._careers]
            playing = ((name.casefold(), game.rules.name) for name in game.names)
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
        career = self._career
        standing = career.standing if career else None
        self.results.setText("\n".join(career.results()) if career else "No finished turns yet.")
        for widget in (self.strength, self.scale, self.habits, self.chart):
            widget.setVisible(bool(standing))
        self.no_chart.setVisible(not standing)
        self.practise.setVisible(bool(standing and any(habit.best for habit in standing.habits)))
        self._measuring.cancel()
        if career and standing:
            self._show_standing(career, standing, None)
            measure = partial(yardsticks_for, self.shared.store, career)
            self._measuring.run(measure, partial(self._show_standing, career, standing))

    def _show_standing(self, career: Career, standing: Standing, sticks: Yardsticks | None) -> None:
        def draw(figure: "Figure", colours: Colours) -> None:
            charts.draw_skill(figure, colours, career, sticks)

        headline, sureness = standing.lines()
        self.strength.setText(headline)
        self.scale.setText(f"{sureness} {sticks.line if sticks else ''}")
        lines = list(map(habit_line, standing.habits))
        if lines and sticks:
            lines.append(f"Rule of thumb: {sticks.rule_of_thumb}")
        self.habits.setText("\n\n".join(lines) or "No habit stands out so far.")
        self.chart.show_chart(draw, keep_old=sticks is not None)

    def _practise(self) -> None:
        assert self._career and self._career.standing
        standing = self._career.standing
        habit = next(habit for habit in standing.habits if habit.best)
        self.shared.practise((practice_game(standing.rules, self._career.name), habit))

    def _toggle_counts(self) -> None:
        opening = self.faces.isHidden()
        for widget in (self.faces, self.evidence):
            widget.setVisible(opening)
        self.details.setText("Hide the counts" if opening else "Show the counts")

    def _show_evidence(self) -> None:
        if self.faces.chosen is not None:
            side = self._sides[self.faces.chosen]
            self.evidence.setText(f"{side.label}: {side.verdict}. {side.evidence}")
