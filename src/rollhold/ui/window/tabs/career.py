"""One person's page of the Stats tab: their strength, habits, practice and results."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rollhold.app.assessment import Assessment
from rollhold.app.baselines import Baselines, rule_line
from rollhold.app.practice import Learner
from rollhold.app.statistics import Career, career_baselines
from rollhold.ui import charts
from rollhold.ui.window.kit import Button, Label, Worker, fill, group, panel, row, scrolling
from rollhold.ui.window.kit.chart_view import ChartView
from rollhold.ui.window.tabs.tab import Shared

NO_STRENGTH = "Finish two games for two players to see your strength."


class CareerPage(QWidget):
    _learner: Learner

    def __init__(self, shared: Shared) -> None:
        super().__init__()
        self._store, self._measuring = shared.store, Worker()
        self.strength, self.scale = Label(role="strong", wrap=True), Label(role="muted", wrap=True)
        self.habits, self.practice = Label(wrap=True), Label(wrap=True)
        self.rule, self.results = Label(role="muted", wrap=True), Label(role="muted", wrap=True)
        self.practise = Button(
            "Practise this habit", lambda: shared.practise(self._learner), "main"
        )
        self.chart = ChartView("Graph of strength over time")
        self._chart_panel = panel((self.chart, 1), margin=8)
        lines = self.strength, self.scale, self.habits, row(self.practise, None), self.practice
        text = scrolling(group(*lines, self.rule, self.results, None), "Results")
        fill(self, row((panel((text, 1)), 1), (self._chart_panel, 1)))

    def show_career(self, career: Career) -> None:
        """Show a person's results, and start fetching the baselines for their chart."""
        assessment = career.assessment
        self.strength.setText(NO_STRENGTH)
        self.practice.setText(career.practice_line())
        self.practice.setVisible(bool(career.practice))
        self.results.setText("\n".join(career.results()))
        for widget in (self.scale, self.habits, self._chart_panel):
            widget.setVisible(bool(assessment))
        self.practise.setVisible(bool(assessment and any(h.best for h in assessment.habits)))
        self.rule.hide()
        self._measuring.cancel()
        if assessment:
            self._learner = Learner(assessment.rules, career.name)
            self._show_assessment(career, assessment, None)
            measure = partial(career_baselines, self._store, career)
            self._measuring.run(measure, partial(self._show_assessment, career, assessment))

    def _show_assessment(
        self, career: Career, assessment: Assessment, baselines: Baselines | None
    ) -> None:
        """Show a person's strength and habits. It is called again when the baselines arrive."""
        headline, sureness = assessment.lines()
        self.strength.setText(headline)
        self.scale.setText(f"{sureness} {baselines.line if baselines else ''}")
        if assessment.habits and baselines:
            self.rule.setText(rule_line(baselines.rule_of_thumb))
            self.rule.show()
        self.habits.setText("\n\n".join(assessment.habit_lines()) or "No habit stands out so far.")
        self.chart.show_chart(
            lambda figure, colours: charts.draw_skill(figure, colours, career, baselines),
            keep_old=baselines is not None,
        )
