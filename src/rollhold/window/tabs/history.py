"""The History tab: list, resume, review, export, import and delete games."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from rollhold.coach.skill import grade_if_quick
from rollhold.errors import RollholdError
from rollhold.game import Game
from rollhold.games.words import count
from rollhold.progress import Progress
from rollhold.records.autosave import SavedTable
from rollhold.records.reading import open_record
from rollhold.records.rows import LIST_HEADER, MARK_NOTE, Entry
from rollhold.records.setups import usual_game
from rollhold.records.writing import write_record
from rollhold.text import writing
from rollhold.window.grid import Grid
from rollhold.window.popups import Popup
from rollhold.window.tabs.tab import House, Tab
from rollhold.window.widgets import Button, Label, column, panel, row
from rollhold.window.worker import Worker

RECORDS = "Game records (*.txt);;All files (*)"


class HistoryTab(Tab):
    def __init__(self, house: House) -> None:
        super().__init__(house)
        self._entries: list[Entry] = []
        self.games = Grid("Your games", LIST_HEADER, "<<<<<<", wide=3, gap=2)
        self.note = Label(role="muted", wrap=True)
        self._importing = Worker(self.note.setText)
        self.resume = Button("Resume", partial(self._with_chosen, self._resume), role="main")
        self.review = Button("Review", partial(self._with_chosen, self._review))
        self.export = Button("Export...", partial(self._with_chosen, self._export))
        self.delete = Button("Delete...", self._ask_to_delete)
        self.import_ = Button("Import...", self._import)
        buttons = row(self.resume, self.review, self.export, self.delete, None, self.import_)
        self.lay_out(column((panel((self.games, 1), self.note), 1), buttons), first=self.games)
        self.games.selectionModel().selectionChanged.connect(self._enable_buttons)
        self.games.activated.connect(self._on_activate)
        self._enable_buttons()

    def enter(self, game: Game) -> None:
        self._reload()

    def _reload(self) -> None:
        def load(progress: Progress) -> tuple[list[Entry], list[tuple[str, ...]]]:
            entries = self.house.store.entries()
            return entries, [entry.cells() for entry in entries]

        self.worker.run(load, lambda loaded: self._show(*loaded))

    def _show(self, entries: list[Entry], rows: list[tuple[str, ...]]) -> None:
        self._entries = entries
        self.games.show_rows(rows)
        self.games.selectRow(0)
        note = f"{count(len(entries), 'game')}."
        if any(entry.marks for entry in entries):
            note += f" {MARK_NOTE}"
        self.note.setText(note if entries else "No games yet. Each is kept from its first roll.")
        self._enable_buttons()
        self.show_content()

    def _chosen(self) -> Entry | None:
        return None if self.games.chosen is None else self._entries[self.games.chosen]

    def _enable_buttons(self) -> None:
        entry = self._chosen()
        self.resume.setEnabled(entry is not None and entry.winner is None)
        for button in (self.review, self.export, self.delete):
            button.setEnabled(entry is not None)

    def _on_activate(self) -> None:
        (self.resume if self.resume.isEnabled() else self.review).click()

    def _with_chosen(self, action: Callable[[int, Game], None]) -> None:
        if entry := self._chosen():
            self._try(lambda: action(*self.house.store.load(entry.number)))

    def _try(self, action: Callable[[], None]) -> None:
        try:
            action()
        except RollholdError as error:
            Popup(self, "That did not work", [str(error)], {"Close": None}).open()

    def _resume(self, number: int, game: Game) -> None:
        self.house.play(game, number)

    def _review(self, number: int, game: Game) -> None:
        self.house.review(game)

    def _export(self, number: int, game: Game) -> None:
        suggested = f"{game.rules.name}-{number}.txt"
        if name := QFileDialog.getSaveFileName(self, "Export", suggested, RECORDS)[0]:
            path = Path(name)
            if not path.suffix and not path.with_suffix(".txt").exists():
                path = path.with_suffix(".txt")
            with writing(path) as draft:
                draft.write_text(write_record(game), encoding="utf-8")
            self.note.setText(f"Game {number} is written to {path.name}.")

    def _ask_to_delete(self) -> None:
        if entry := self._chosen():
            choices = {
                "Delete": partial(self._try, partial(self._delete, entry.number)),
                "Keep": None,
            }
            Popup(self, f"Delete game {entry.number} for good?", [entry.describe()], choices).open()

    def _delete(self, number: int) -> None:
        self.house.store.delete(number)
        table = self.house.director.own_table
        if table.stored and table.stored.number == number:  # or its next move would bring it back
            store = self.house.store
            self.house.director.open(SavedTable(store, usual_game(store, table.rules.name)))
        self._reload()

    def _import(self) -> None:
        paths = list(map(Path, QFileDialog.getOpenFileNames(self, "Import", "", RECORDS)[0]))

        def add(progress: Progress) -> list[str]:
            outcomes = []
            for path in paths:
                try:
                    game = open_record(path)
                    outcomes.append(
                        f"{path.name}: {self.house.store.add_record(game).describe(game)}"
                    )
                    grade_if_quick(self.house.store, game)
                except RollholdError as error:
                    outcomes.append(str(error))
            return outcomes

        def report(outcomes: list[str]) -> None:
            director = self.house.director
            if director.own_table.is_behind:  # the game on the table was one of them
                director.open(director.own_table.caught_up())
            self._reload()
            Popup(self, "Import", outcomes, {"Close": None}).open()

        if paths:
            self._importing.run(add, report)
