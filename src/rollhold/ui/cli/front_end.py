"""Chooses where a game is played: in the window, or else in the terminal."""

from collections.abc import Callable

from rollhold.app.referee import Referee
from rollhold.storage.store import Store
from rollhold.ui.cli.failures import complain
from rollhold.ui.window.launch import start_qt


class FrontEnd:
    def __init__(self, terminal: bool = False) -> None:
        self._terminal = terminal
        self._notices: list[str] = []

    def play(self, open_with: Callable[[Store], Referee]) -> None:
        """Open a game with `open_with`, and play it. Use the terminal if no window can open."""
        store = Store(self._tell)
        referee = open_with(store)
        if not self._terminal:
            if (why := start_qt()) is None:
                from rollhold.ui.window.run import run_window  # this needs a working Qt

                run_window(store, referee, self._notices)
                return
            complain(f"{why} Playing in the terminal.")
        from rollhold.ui.terminal.game import TerminalGame  # the window has no use for rich

        TerminalGame(referee, store).play()

    def _tell(self, notice: str) -> None:
        complain(notice)
        self._notices.append(notice)  # for the window, whose user may not see the terminal
