"""The History tab: list, resume, review, export, import and delete games."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from rollhold.app.history import (
    LIST_HEADER,
    MARK_NOTE,
    describe,
    export_list,
    export_record,
    import_records,
    list_row,
)
from rollhold.app.opening import open_game
from rollhold.app.setup import usual_game
from rollhold.errors import RollholdError
from rollhold.games.words import count
from rollhold.play.game import Game
from rollhold.progress import Progress
from rollhold.storage.rows import Entry
from rollhold.ui.window.grid import Grid
from rollhold.ui.window.popups import Popup
from rollhold.ui.window.tabs.rename import RenameDialog
from rollhold.ui.window.tabs.tab import Shared, Tab
from rollhold.ui.window.widgets import Button, Label, column, panel, row
from rollhold.ui.window.worker import Worker

RECORDS = "Game records (*.txt);;All files (*)"
EXPORTS = "This game's record (*.txt);;All games, for a spreadsheet (*.csv)"


class HistoryTab(Tab):
    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self._entries: list[Entry] = []
        self.games = Grid("Your games", LIST_HEADER, "<<<<<<", wide=3, gap=2)
        self.note = Label(role="muted", wrap=True)
        self._importing = Worker(self.note.setText)
        self.resume = Button("Resume", partial(self._with_chosen, self._resume), role="main")
        self.review = Button("Review", partial(self._with_chosen, self._review))
        self.export = Button("Export...", partial(self._with_chosen, self._export))
        self.delete = Button("Delete...", self._ask_to_delete)
        self.import_ = Button("Import...", self._import)
        self.rename = Button("Rename Player...", partial(self._try, self._ask_to_rename))
        for_all = row((self.note, 1), self.rename, self.import_)
        for_one = row(self.resume, self.review, self.export, self.delete, None)
        self.lay_out(column((panel((self.games, 1), for_all), 1), for_one), first=self.games)
        self.games.selectionModel().selectionChanged.connect(self._enable_buttons)
        self.games.activated.connect(self._on_activate)
        self._enable_buttons()

    def enter(self, game: Game) -> None:
        self._reload()

    def _reload(self) -> None:
        def load(progress: Progress) -> tuple[list[Entry], list[tuple[str, ...]]]:
            entries = self.shared.store.entries()
            return entries, list(map(list_row, entries))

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
        self.resume.setEnabled(entry is not None and (entry.winner is None or entry.real_dice))
        for button in (self.review, self.export, self.delete, self.rename):
            button.setEnabled(entry is not None)

    def _on_activate(self) -> None:
        if entry := self._chosen():
            (self.resume if entry.winner is None else self.review).click()

    def _with_chosen(self, action: Callable[[int, Game], None]) -> None:
        if entry := self._chosen():
            self._try(lambda: action(*self.shared.store.load(entry.number)))

    def _try(self, action: Callable[[], None]) -> None:
        try:
            action()
        except RollholdError as error:
            Popup(self, "That did not work", [str(error)], {"Close": None}).open()

    def _resume(self, number: int, game: Game) -> None:
        self.shared.play(open_game(self.shared.store, game, number))

    def _review(self, number: int, game: Game) -> None:
        self.shared.review(game)

    def _export(self, number: int, game: Game) -> None:
        suggested = f"{game.rules.name}-{number}.txt"
        name, kind = QFileDialog.getSaveFileName(self, "Export", suggested, EXPORTS)
        if not name:
            return
        path, usual = Path(name), ".csv" if "*.csv" in kind else ".txt"
        if not path.suffix and not path.with_suffix(usual).exists():
            path = path.with_suffix(usual)
        if path.suffix.lower() == ".csv":
            export_list(self._entries, path, for_excel=True)
            self.note.setText(f"All games are listed in {path.name}.")
        else:
            export_record(game, path)
            self.note.setText(f"Game {number} is written to {path.name}.")

    def _ask_to_delete(self) -> None:
        if entry := self._chosen():
            choices = {
                "Delete": partial(self._try, partial(self._delete, entry.number)),
                "Keep": None,
            }
            Popup(self, f"Delete game {entry.number} for good?", [describe(entry)], choices).open()

    def _delete(self, number: int) -> None:
        store, own = self.shared.store, self.shared.pacer.own
        store.delete(number)
        if own.number == number:  # or its next move would bring it back
            self.shared.pacer.open(open_game(store, usual_game(store, own.rules.name)))
        self._reload()

    def _ask_to_rename(self) -> None:
        RenameDialog(self, self.shared.store, lambda news: self._report("Renamed", [news])).open()

    def _report(self, title: str, lines: list[str]) -> None:
        self.shared.pacer.own.catch_up()  # the game on the table may be one that has changed
        self.shared.pacer.refresh()
        self._reload()
        Popup(self, title, lines, {"Close": None}).open()

    def _import(self) -> None:
        paths = list(map(Path, QFileDialog.getOpenFileNames(self, "Import", "", RECORDS)[0]))

        def add(progress: Progress) -> list[str]:
            return list(map(str, import_records(self.shared.store, paths)))

        if paths:
            self._importing.run(add, partial(self._report, "Import"))
