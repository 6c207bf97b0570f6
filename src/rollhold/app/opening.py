"""The ways to come to a game: start one, go on with one, or watch one."""

from rollhold.app.referee import Referee
from rollhold.app.setup import remember_setup, usual_game
from rollhold.errors import RollholdError
from rollhold.games.rules import Rules
from rollhold.play.game import Game, Seat
from rollhold.play.table import Table
from rollhold.players import player_in
from rollhold.progress import no_progress
from rollhold.storage.database import StoreUnavailable
from rollhold.storage.saved_table import SavedTable
from rollhold.storage.store import Store


def open_game(store: Store, game: Game, number: int | None = None) -> Referee:
    return Referee(SavedTable(store, game, number), store)


def start(store: Store, game: Game) -> Referee:
    """A game that the user has set up, which the next new one will be like."""
    for seat in game.seats:
        if seat.bot_path:
            with player_in(seat, game.rules) as bot:
                bot.get_ready(no_progress)  # refuse a broken one before the game begins
    remember_setup(store, game)
    return open_game(store, game)


def resume(store: Store, number: int | None = None) -> Referee:
    """An unfinished game, by default the latest."""
    if number is None:
        if not (latest := store.latest_unfinished()):
            raise RollholdError("No game is unfinished. `rollhold play pig` starts one.")
        number = latest.number
    referee = open_game(store, store.load(number).game, number)
    if referee.table.winner is not None and not referee.game.real_dice:  # which can be undone
        raise RollholdError(f"Game {number} is over. `rollhold review {number}` goes through it.")
    return referee


def resume_or_start(store: Store, kind: str | None = None) -> Referee:
    """The latest game, or the latest of one kind, if it is unfinished. Otherwise a new one."""
    if kind:
        store.keep_setting("game", kind)
    try:
        latest = store.latest_own(kind)
        if latest and latest.winner is None:
            return resume(store, latest.number)
    except StoreUnavailable as problem:
        store.warn_once(problem)
    except RollholdError as problem:
        store.tell(str(problem))
    return open_game(store, usual_game(store, kind))


def auto_play(rules: Rules) -> Referee:
    """`classic` against itself, stored nowhere."""
    return Referee(Table(Game(rules, (Seat("Classic 1", "classic"), Seat("Classic 2", "classic")))))
