"""Remembers how each game was last set up."""

from dataclasses import replace

from rollhold.game import Game
from rollhold.games import GAMES, rules_for
from rollhold.lineup import line_up
from rollhold.players import LEVELS, STAND_IN
from rollhold.records.store import Store


def remember_setup(store: Store, game: Game) -> None:
    rules = game.rules
    setup = {
        "target": rules.target,
        "variant": rules.variant,
        "names": game.names,
        "computer": game.computer,
        "bot_path": game.bot_path,
        "scores": game.scores,
    }
    store.keep_setting(f"setup {rules.name}", setup)
    store.keep_setting("game", rules.name)


def usual_game(store: Store, name: str | None = None) -> Game:
    """Like `last_setup`, but from 0 to 0: a handicap is never applied unasked."""
    return replace(last_setup(store, name), scores=(0, 0))


def last_setup(store: Store, name: str | None = None) -> Game:
    """A new game set up like the last one of its kind: by default, of the kind last played.

    The first game of a kind borrows the players of the other.
    """
    if name is None:
        last = str(store.setting("game"))
        name = last if last in GAMES else next(iter(GAMES))
    if game := _recall(store, name):
        return game
    for other in filter(None, (_recall(store, kind) for kind in GAMES if kind != name)):
        level = other.computer and (other.computer if other.computer in LEVELS else STAND_IN)
        return Game(rules_for(name), other.names, level)
    return line_up(rules_for(name))


def _recall(store: Store, name: str) -> Game | None:
    try:
        setup = {**store.setting(f"setup {name}")}
        return Game(rules_for(name, setup.pop("target"), setup.pop("variant")), **setup)
    except (ValueError, TypeError, KeyError):  # there is none yet, or it is damaged
        return None
