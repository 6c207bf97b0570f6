"""Short tips for a player's first game. Each is shown once, and never again."""

from rollhold.games import words_for
from rollhold.play.table import Table
from rollhold.storage.settings import Setting
from rollhold.storage.store import Store

TIPS_LEARNT = Setting[frozenset[str]](
    "tips learnt",
    frozenset(),
    lambda text: frozenset(text.split()),
    lambda keys: " ".join(sorted(keys)),
)


class Tips:
    """Chooses which tip to show. A tip counts as learnt once a person has moved on from it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._learnt = store.setting(TIPS_LEARNT)
        self._showing = ""  # the key of the tip on show
        self._moves_seen = 0  # how many moves people had made when it was chosen

    def tip_for(self, table: Table) -> str:
        """Return the tip to show now, or "". A tip stays through the computer's turn."""
        own = [step for step in table.steps if table.game.seats[step.player].is_person]
        if len(own) != self._moves_seen:
            self._learn()
        self._moves_seen = len(own)
        to_play, last = table.state if table.person_to_play else None, own[-1] if own else None
        tips = words_for(table.rules).tips(to_play, last) if table.winner is None else ()
        self._showing, text = next((tip for tip in tips if tip[0] not in self._learnt), ("", ""))
        return text

    def close(self) -> None:
        """Count the tip on show as learnt, unless nobody has played at all."""
        if self._moves_seen:
            self._learn()

    def _learn(self) -> None:
        if self._showing:
            self._learnt |= {self._showing}
            self._store.save_setting(TIPS_LEARNT, self._learnt)
