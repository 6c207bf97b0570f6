"""Short prompts for a first game. Each is shown until it has been learnt, and never again."""

from rollhold.games import words_for
from rollhold.records.store import Store
from rollhold.table import Table


class Tips:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._learnt = set(str(store.setting("tips learnt") or "").split())
        self._showing: str | None = None

    def due(self, table: Table) -> str | None:
        """The tip for now, if there is a new one. It stays through the computer's turn."""
        person = table.game.is_person
        own = next((step for step in reversed(table.steps) if person(step.player)), None)
        to_play = table.state if person(table.player) else None
        tips = words_for(table.rules).tips(to_play, own) if table.winner is None else ()
        self._showing, text = next(
            (tip for tip in tips if tip[0] not in self._learnt), (None, None)
        )
        return text

    def learn(self) -> None:
        """The player has moved on from the last tip."""
        if self._showing:
            self._learnt.add(self._showing)
            self._showing = None
            self._store.keep_setting("tips learnt", " ".join(sorted(self._learnt)))
