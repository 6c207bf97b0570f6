"""The Stats tab: results, skill over time, and whether the dice were fair."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QWidget

from rollhold.app.fairness import FAIRNESS_HEADER, Fairness
from rollhold.app.statistics import Career, Statistics, gather_statistics
from rollhold.play.game import Game
from rollhold.play.names import short
from rollhold.ui import charts
from rollhold.ui.colours import Colours
from rollhold.ui.window.grid import Grid
from rollhold.ui.window.tabs.chart_view import ChartView
from rollhold.ui.window.tabs.tab import Shared, Tab
from rollhold.ui.window.widgets import CENTRE, Label, Steady, column, fill, panel, row, scrolling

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
        self.who = QComboBox()
        self.who.setAccessibleName("Player and game")
        self.results = Label(wrap=True)
        self._note = Label(role="muted", wrap=True)
        self.chart = ChartView("Graph of skill over time")
        self.no_chart = Label(
            "Skill is charted for people's decisions, made without help.", "muted", wrap=True
        )
        self.no_chart.setAlignment(CENTRE)
        self.faces = Grid("Faces rolled", (*FAIRNESS_HEADER, "Verdict"), "<" * 9, wide=8, gap=3)
        self.fair = Steady("strong", lines=1)

        text = QWidget()
        fill(text, column(self.results, self._note, None))
        career = panel(self.who, (scrolling(text, "Results"), 1))
        top = row((career, 2), (panel((self.chart, 1), (self.no_chart, 1), margin=8), 3))
        dice = panel(Label("Are the dice fair?", "heading"), (self.faces, 1), self.fair)
        self.lay_out(column((top, 3), (dice, 2)), first=self.who)
        self.who.currentIndexChanged.connect(self._show_career)
        self.faces.selectionModel().selectionChanged.connect(self._show_fairness)

    def enter(self, game: Game) -> None:
        self.worker.run(partial(gather_statistics, self.shared.store), partial(self._show, game))
        self.show_message("Counting...")

    def _show(self, game: Game, statistics: Statistics) -> None:
        found, sides = statistics.careers, statistics.fairness
        self._note.setText("\n".join(statistics.notes))
        if not sides:
            self.show_message(EMPTY)
            return
        self._careers, self._sides = found, sides
        self.who.clear()
        self.who.addItems([f"{short(each.name, 26)} at {each.game.title()}" for each in found])
        keys = [(career.name.casefold(), career.game) for career in found]
        if (playing := (game.names[0].casefold(), game.rules.name)) in keys:
            self.who.setCurrentIndex(keys.index(playing))
        self._show_career()
        self.faces.show_rows([(*side.cells(), side.verdict) for side in sides])
        self.faces.selectRow(0)
        self.show_content()

    def _show_career(self) -> None:
        index = self.who.currentIndex()
        career = self._careers[index] if index >= 0 else None
        self.results.setText("\n".join(career.lines()) if career else "No finished turns yet.")
        has_skill = bool(career and career.skill)
        self.chart.setVisible(has_skill)
        self.no_chart.setVisible(not has_skill)

        def draw(figure: "Figure", colours: Colours) -> None:

            assert career
            charts.draw_skill(figure, colours, career)

        if has_skill:
            self.chart.show_chart(draw)

    def _show_fairness(self) -> None:
        if self.faces.chosen is not None:
            side = self._sides[self.faces.chosen]
            self.fair.setText(f"{side.label}: {side.verdict}. {side.evidence}")
