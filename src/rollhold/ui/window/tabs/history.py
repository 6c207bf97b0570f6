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
    import_files,
    list_row,
)
from rollhold.app.opening import resume
from rollhold.errors import RollholdError
from rollhold.games import count
from rollhold.play.game import Game
from rollhold.progress import Progress
from rollhold.storage.rows import Entry
from rollhold.ui.window.dialogs.popups import Popup, show_notice
from rollhold.ui.window.dialogs.rename import RenameDialog
from rollhold.ui.window.kit import Button, Label, Worker, column, panel, row
from rollhold.ui.window.kit.grid import Grid
from rollhold.ui.window.tabs.tab import Shared, Tab

RECORDS = "Game records and stores (*.txt *.sqlite3);;All files (*)"
EXPORTS = "This game's record (*.txt);;All games, for a spreadsheet (*.csv)"


class HistoryTab(Tab):
    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        self._entries: list[Entry] = []
        self.games = Grid("Your games", LIST_HEADER, "<<<<<<", wide=3, gap=2)
        self.note = Label(role="muted", wrap=True)
        self._importing = Worker(self.note.setText)
        self.resume = Button("Resume", partial(self._try, self._resume), role="main")
        self.review = Button("Review", partial(self._try, self._review))
        self.export = Button("Export...", partial(self._try, self._export))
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

    @property
    def _chosen(self) -> Entry:
        """The chosen game. The buttons that need one are disabled while there is none."""
        return self._entries[self.games.chosen or 0]

    def _resume(self) -> None:
        self.shared.play(resume(self.shared.store, self._chosen.number))

    def _review(self) -> None:
        self.shared.review(self.shared.store.load(self._chosen.number).game)

    def _enable_buttons(self) -> None:
        has_chosen = self.games.chosen is not None
        self.resume.setEnabled(has_chosen and self._chosen.can_resume)
        for button in (self.review, self.export, self.delete, self.rename):
            button.setEnabled(has_chosen)

    def _on_activate(self) -> None:
        """On a double click or Enter, resume an unfinished game or review a finished one."""
        (self.resume if self._chosen.winner is None else self.review).click()

    def _try(self, action: Callable[[], object]) -> None:
        """Call the action, and show any error in a pop-up."""
        try:
            action()
        except RollholdError as error:
            show_notice(self, "That did not work", [str(error)])

    def _export(self) -> None:
        """Ask for a file, and write this game's record or the list of all games to it."""
        number, game = self._chosen.number, self.shared.store.load(self._chosen.number).game
        suggested = f"{game.rules.name}-{number}.txt"
        name, kind = QFileDialog.getSaveFileName(self, "Export", suggested, EXPORTS)
        if not name:
            return
        path, suffix = Path(name), ".csv" if "*.csv" in kind else ".txt"
        if not path.suffix and not path.with_suffix(suffix).exists():
            path = path.with_suffix(suffix)
        if path.suffix.lower() == ".csv":
            export_list(self._entries, path, for_excel=True)
            self.note.setText(f"All games are listed in {path.name}.")
        else:
            export_record(game, path)
            self.note.setText(f"Game {number} is written to {path.name}.")

    def _ask_to_delete(self) -> None:
        entry = self._chosen
        choices = {"Delete": partial(self._try, partial(self._delete, entry.number)), "Keep": None}
        Popup(self, f"Delete game {entry.number} for good?", [describe(entry)], choices).open()

    def _delete(self, number: int) -> None:
        self.shared.store.delete(number)
        self.shared.pacer.forget(number)
        self._reload()

    def _ask_to_rename(self) -> None:
        RenameDialog(self, self.shared.store, lambda news: self._report("Renamed", [news])).open()

    def _report(self, title: str, lines: list[str]) -> None:
        """Show the result of an import or a renaming, and everything that it has changed."""
        self.shared.pacer.catch_up()
        self._reload()
        show_notice(self, title, lines)

    def _import(self) -> None:
        """Ask for records, and import them on another thread."""
        if names := QFileDialog.getOpenFileNames(self, "Import", "", RECORDS)[0]:
            outcomes = import_files(self.shared.store, map(Path, names))
            self._importing.run(lambda _: list(map(str, outcomes)), partial(self._report, "Import"))
