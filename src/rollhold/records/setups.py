"""Remembers how each game was last set up."""

from contextlib import suppress

from rollhold.game import Game
from rollhold.games import GAMES, rules_for
from rollhold.lineup import line_up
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
    """A new game set up like the last one of its kind: by default, of the kind last played."""
    if name is None:
        last = str(store.setting("game"))
        name = last if last in GAMES else next(iter(GAMES))
    with suppress(ValueError, TypeError, KeyError):  # no setup yet, or a damaged one
        setup = {**store.setting(f"setup {name}")}
        return Game(rules_for(name, setup.pop("target"), setup.pop("variant")), **setup)
    return line_up(rules_for(name))
