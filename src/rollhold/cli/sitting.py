"""Takes a game to the window, or to the terminal if that is wanted or no window can open."""

import sys
from functools import partial
from typing import NoReturn

from rollhold.cli.failures import plain_errors
from rollhold.cli.output import complain
from rollhold.records.autosave import SavedTable, resume_latest
from rollhold.records.setups import usual_game
from rollhold.records.store import Store


class Sitting:
    def __init__(self, terminal: bool = False) -> None:
        self._terminal = terminal
        self._notices: list[str] = []
        self.store = Store(self._tell)

    def go_on(self) -> None:
        self.play(resume_latest(self.store) or SavedTable(self.store, usual_game(self.store)))

    def play(self, table: SavedTable) -> None:
        if self._terminal:
            self._in_terminal(table)
        from rollhold.window.launch import open_window

        open_window(self.store, table, self._notices, instead=partial(self._in_terminal, table))

    def _in_terminal(self, table: SavedTable, why: str | None = None) -> NoReturn:
        from rollhold.cli.terminal import TerminalGame

        with plain_errors():
            if why:
                complain(f"{why} Playing in the terminal.")
            TerminalGame(self.store, table).play()
        sys.exit(0)

    def _tell(self, notice: str) -> None:
        complain(notice)
        self._notices.append(notice)  # for the window, whose user may not see the terminal
