"""The Stats tab: each person's page, who beat whom, and whether the dice were fair."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QStackedWidget

from rollhold.app.fairness import FAIRNESS_HEADER, Fairness, in_brief
from rollhold.app.league import KEY, League, leagues
from rollhold.app.statistics import Career, Statistics, gather_statistics
from rollhold.play.game import Game
from rollhold.play.names import name_key, shorten
from rollhold.ui.window.kit import (
    FixedLinesLabel,
    Label,
    column,
    drop_down,
    panel,
    row,
)
from rollhold.ui.window.kit.grid import Grid
from rollhold.ui.window.tabs.career import CareerPage
from rollhold.ui.window.tabs.tab import Shared, Tab

FAIR_DICE = "Were the dice fair?"
EMPTY = (
    "No results yet. Finish a game, and they will be here.\n"
    "Games with given dice, a given seed or starting scores stay out of them."
)


class StatsTab(Tab):
    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self._subjects: list[League | Career] = []
        self._sides: list[Fairness] = []
        self.who, self._note = drop_down("Player and game", 24), Label(role="muted", wrap=True)
        self.career = CareerPage(shared)
        self.league = Grid("Who beat whom", ["Player"], "<", wide=0, gap=2)
        self._league_panel = panel(
            Label("Who beat whom", "title"), (self.league, 1), Label(KEY, "muted", wrap=True)
        )
        self.fair, self.evidence = Label(role="title", wrap=True), FixedLinesLabel("", lines=1)
        self.faces = Grid("Faces rolled", (*FAIRNESS_HEADER, "Verdict"), "<" * 9, wide=8, gap=3)
        self._dice = panel(self.fair, (self.faces, 1), self.evidence)

        self._subject = QStackedWidget()
        for page in (self.career, self._league_panel, self._dice):
            self._subject.addWidget(page)
        self.lay_out(column(row(self.who, (self._note, 1)), (self._subject, 1)), self.who)
        self.who.currentIndexChanged.connect(self._show_subject)
        self.faces.selectionModel().selectionChanged.connect(self._show_evidence)

    def enter(self, game: Game) -> None:
        self.worker.run(partial(gather_statistics, self.shared.store), partial(self._show, game))
        self.show_message("Counting...")

    def _show(self, game: Game, statistics: Statistics) -> None:
        """Show the statistics, starting with whoever is at the table."""
        tables = leagues(statistics.careers)
        in_tables = {table.game for table in tables}
        people = [
            each
            for each in statistics.careers
            if each.is_person and (each.assessment or each.practice or each.game not in in_tables)
        ]
        self._subjects, self._sides = [*people, *tables], statistics.fairness
        if not self._subjects:
            self.show_message(EMPTY)
            return
        has_results = any(each.game == game.rules.name for each in self._subjects)
        missing = [] if has_results else [f"No results at {game.rules.name.title()} yet."]
        self._note.setText(" ".join([*missing, *statistics.notes]))
        with QSignalBlocker(self.who):
            self.who.clear()
            self.who.addItems(list(map(_title_of, self._subjects)))
            self.who.addItems([FAIR_DICE] if self._sides else [])
            first = max(self._subjects, key=partial(_closeness, game))
            self.who.setCurrentIndex(self._subjects.index(first))
        self._show_subject()
        self.fair.setText(in_brief(self._sides))
        self.faces.show_rows([(*side.cells(), side.verdict) for side in self._sides])
        self.faces.selectRow(0)
        self.show_content()

    def _show_subject(self) -> None:
        if self.who.currentIndex() == len(self._subjects):
            self._subject.setCurrentWidget(self._dice)
        elif isinstance(subject := self._subjects[self.who.currentIndex()], League):
            self.league.set_header(
                subject.header, "<" * len(subject.header), len(subject.header) - 1
            )
            self.league.show_rows(subject.rows)
            self._subject.setCurrentWidget(self._league_panel)
        else:
            self.career.show_career(subject)
            self._subject.setCurrentWidget(self.career)

    def _show_evidence(self) -> None:
        if self.faces.chosen is not None:
            side = self._sides[self.faces.chosen]
            self.evidence.setText(f"{side.label}: {side.verdict}. {side.evidence}")


def _title_of(subject: League | Career) -> str:
    who = "Everyone" if isinstance(subject, League) else shorten(subject.name, 26)
    return f"{who} at {subject.game.title()}"


def _closeness(game: Game, subject: League | Career) -> tuple[bool, int]:
    """Return a sort key for choosing which page of statistics to show first. The highest wins.

    Pages about the current kind of game come first. Among those, a person who is playing alone gets
    their own page, and several people get the league table.
    """
    people = [seat.key for seat in game.seats if seat.is_person]
    if isinstance(subject, League):
        return subject.game == game.rules.name, 1
    return subject.game == game.rules.name, 2 if people == [name_key(subject.name)] else 0
