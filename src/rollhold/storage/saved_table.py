"""Keeps a game in progress in the store."""

from contextlib import suppress

from rollhold.errors import ChangedElsewhere, RollholdError
from rollhold.play.game import Game
from rollhold.play.table import Table
from rollhold.storage.database import StoreUnavailable
from rollhold.storage.store import Store, Stored


class SavedTable(Table):
    """A table that commits each move before anyone can see it."""

    def __init__(self, store: Store, game: Game, number: int | None = None) -> None:
        super().__init__(game)
        self._store = store
        self.stored = None if number is None else Stored(number, game)

    @property
    def number(self) -> int | None:
        """The game's number in the store, if every move is there."""
        saved = self.stored is not None and self.stored.game.moves == self.game.moves
        return self.stored.number if self.stored and saved else None

    @property
    def is_behind(self) -> bool:
        with suppress(RollholdError):
            if self.stored:
                return self._store.reload(self.stored).game != self.stored.game
        return False

    def leave(self) -> None:
        """Try once more to save what could not be, as no later move will."""
        if self.number is None:
            with suppress(ChangedElsewhere):
                self._save(self.game)

    def caught_up(self) -> "SavedTable":
        """The same game as it stands in the store, after it was overtaken."""
        assert self.stored
        number, game = self._store.reload(self.stored)
        return SavedTable(self._store, game, number)

    def _save(self, game: Game) -> None:
        if not (game.moves or self.stored):
            return  # a game is kept from its first roll
        try:
            self.stored = self._store.save(game, self.stored)
        except StoreUnavailable as problem:
            # Each save holds the whole game, so the next one that works makes up for this.
            self._store.warn_once(problem)
