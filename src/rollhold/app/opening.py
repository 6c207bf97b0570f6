"""The ways to get a game on the table: start one, resume one, or watch the computer play."""

from rollhold.app.referee import Referee
from rollhold.app.setup import LAST_KIND, default_game, remember_setup
from rollhold.errors import RollholdError
from rollhold.games import Rules
from rollhold.play.game import Game, LiveGame, Seat
from rollhold.players import player_in
from rollhold.progress import no_progress
from rollhold.storage.database import StoreUnavailable
from rollhold.storage.saved_table import SavedTable
from rollhold.storage.store import Store


def open_game(store: Store, live: LiveGame, number: int | None = None) -> Referee:
    """Return a referee for a game. Give its `number` if it is in the store already."""
    return Referee(SavedTable(store, live, number))


def open_default(store: Store, kind: str | None = None) -> Referee:
    """Start a new game that is set up like the last one."""
    return open_game(store, LiveGame(default_game(store, kind)))


def start(store: Store, live: LiveGame) -> Referee:
    """Start a game that the user has set up, and remember the setup for next time."""
    for seat in live.game.seats:
        if seat.bot_path:
            with player_in(seat, live.game.rules) as bot:
                bot.get_ready(no_progress)  # refuse a broken bot before the game begins
    remember_setup(store, live.game)
    return open_game(store, live)


def resume(store: Store, number: int | None = None) -> Referee:
    """Go on with a stored game, by default the latest unfinished one."""
    entry = store.latest_unfinished() if number is None else store.entry(number)
    if entry is None:
        raise RollholdError("No game is unfinished. `rollhold play pig` starts one.")
    if not entry.can_resume:
        raise RollholdError(f"Game {number} is over. `rollhold review {number}` goes through it.")
    return open_game(store, store.load(entry.number).live, entry.number)


def resume_or_start(store: Store, kind: str | None = None) -> Referee:
    """Resume the latest game, or the latest of one kind. If it is finished, start a new one."""
    if kind:
        store.save_setting(LAST_KIND, kind)
    try:
        latest = store.latest_own(kind)
        if latest and latest.winner is None:
            return resume(store, latest.number)
    except StoreUnavailable as problem:
        store.warn_once(problem)
    except RollholdError as problem:
        store.tell(str(problem))
    return open_default(store, kind)


def auto_play(rules: Rules) -> Referee:
    """Start a game of `classic` against itself, which is not stored."""
    seats = Seat("Classic 1", "classic"), Seat("Classic 2", "classic")
    return Referee(SavedTable(None, LiveGame(Game(rules, seats))))
