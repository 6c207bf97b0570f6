"""A table that saves its game after every change."""

from contextlib import suppress

from rollhold.errors import ChangedElsewhere, RollholdError
from rollhold.play.game import LiveGame
from rollhold.play.table import Table
from rollhold.storage.database import StoreUnavailable
from rollhold.storage.store import Store, Stored


class SavedTable(Table):
    """A table that saves each move before anyone can see it.

    `number` is the game's number if it is in the store already. With no store, as in Auto Play,
    nothing is saved.
    """

    def __init__(self, store: Store | None, live: LiveGame, number: int | None = None) -> None:
        super().__init__(live)
        self.store = store
        self._stored = None if number is None else Stored(number, live)

    @property
    def number(self) -> int | None:
        """The game's number in the store, or None unless every move has been saved."""
        stored = self._stored
        return stored.number if stored and stored.game.moves == self.game.moves else None

    def catch_up(self) -> bool:
        """Load the stored game again, if something else has changed it. Return whether it had."""
        with suppress(RollholdError):
            before = self._stored
            if self.store and before and (now := self.store.reload(before)).game != before.game:
                self._stored = now
                self._load(now.live)
                return True
        return False

    def leave(self) -> None:
        """Make a last try at saving any moves that could not be saved."""
        if self.number is None:
            with suppress(ChangedElsewhere):
                self._save(self.live)

    def _save(self, live: LiveGame) -> None:
        if not (self.store and (live.game.moves or self._stored)):
            return  # a game is saved only from its first roll
        try:
            self._stored = self.store.save(live, self._stored)
        except StoreUnavailable as problem:
            # Each save holds the whole game, so the next one that works makes up for this.
            self.store.warn_once(problem)
