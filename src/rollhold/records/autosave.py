"""Keeps a game in progress in the store, and finds the one to go on with."""

from contextlib import suppress

from rollhold.errors import Overtaken, RollholdError
from rollhold.game import Game
from rollhold.records.database import Unavailable
from rollhold.records.store import Store, Stored
from rollhold.table import Table


class SavedTable(Table):
    """A table that commits each move before anyone can see it."""

    def __init__(self, store: Store, game: Game, number: int | None = None) -> None:
        super().__init__(game)
        self._store = store
        self.stored = None if number is None else Stored(number, game)

    @property
    def is_saved(self) -> bool:
        return self.stored is not None and self.stored.game.moves == self.game.moves

    @property
    def is_behind(self) -> bool:
        with suppress(RollholdError):
            if self.stored:
                return self._store.load(self.stored.number).game.moves != self.stored.game.moves
        return False

    def leave(self) -> None:
        """Try once more to save what could not be, as no later move will."""
        if self.game.moves and not self.is_saved:
            with suppress(Overtaken):
                self._save(self.game)

    def caught_up(self) -> "SavedTable":
        """The same game as it stands in the store, after it was overtaken."""
        assert self.stored
        return resume(self._store, self.stored.number)

    def _save(self, game: Game) -> None:
        try:
            self.stored = self._store.save(game, self.stored)
        except Unavailable as problem:
            # Each save holds the whole game, so the next one that works makes up for this.
            self._store.warn_once(problem)


def resume(store: Store, number: int) -> SavedTable:
    return SavedTable(store, store.load(number).game, number)


def resume_latest(store: Store, game: str | None = None) -> SavedTable | None:
    """The latest game, or the latest of one kind, if it is unfinished and can be read."""
    try:
        latest = store.entries(limit=1, game=game)
        return resume(store, latest[0].number) if latest and latest[0].winner is None else None
    except Unavailable as problem:
        store.warn_once(problem)
    except RollholdError as problem:
        store.tell(str(problem))
    return None
