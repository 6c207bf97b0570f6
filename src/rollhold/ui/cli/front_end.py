"""Chooses where a game is played: in the window, or else in the terminal."""

from collections.abc import Callable

from rollhold.app.referee import Referee
from rollhold.storage.store import Store
from rollhold.ui.cli.failures import complain
from rollhold.ui.window.launch import start_qt


def play_game(open_with: Callable[[Store], Referee], terminal: bool = False) -> None:
    """Open a game with `open_with`, and play it. Use the terminal if no window can open."""
    notices = []

    def tell(notice: str) -> None:
        complain(notice)
        notices.append(notice)  # for the window, whose user may not see the terminal

    referee = open_with(store := Store(tell))
    if not terminal:
        if (why := start_qt()) is None:
            from rollhold.ui.window.run import run_window  # this needs a working Qt

            return run_window(store, referee, notices)
        complain(f"{why} Playing in the terminal.")
    from rollhold.ui.terminal.game import TerminalGame  # the window has no use for rich

    return TerminalGame(referee, store).play()
