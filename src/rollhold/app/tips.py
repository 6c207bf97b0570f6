"""Short prompts for a first game. Each is shown until it has been learnt, and never again."""

from rollhold.games import words_for
from rollhold.play.table import Table
from rollhold.storage.store import Store


class Tips:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._learnt = set(str(store.setting("tips learnt") or "").split())
        self._showing: str | None = None

    def due(self, table: Table) -> str:
        """The tip for now, if there is a new one. It stays through the computer's turn."""
        seats = table.game.seats
        own = next((step for step in reversed(table.steps) if seats[step.player].is_person), None)
        to_play = table.state if table.person_to_play else None
        tips = words_for(table.rules).tips(to_play, own) if table.winner is None else ()
        self._showing, text = next((tip for tip in tips if tip[0] not in self._learnt), (None, ""))
        return text

    def learn(self) -> None:
        """The player has moved on from the last tip."""
        if self._showing:
            self._learnt.add(self._showing)
            self._showing = None
            self._store.keep_setting("tips learnt", " ".join(sorted(self._learnt)))
