"""A player's settings, which last from one run to the next."""

from typing import Any, NamedTuple

from rollhold.storage.store import Store

THEMES = ("system", "light", "dark")
PACES = ("slow", "normal", "fast")
_SETTING = "window"


class Preferences(NamedTuple):
    theme: str = "system"
    pace: str = "normal"
    less_motion: bool = False
    pick_pairs: bool = False  # and let a forced pass follow by itself
    live_bar: bool = False
    tutor: bool = False


def load_preferences(store: Store) -> Preferences:
    """A value that is missing or damaged takes its default."""
    stored, allowed = _stored(store), {"theme": THEMES, "pace": PACES}
    sound = [name for name in Preferences._fields if stored.get(name) in allowed.get(name, (True,))]
    return Preferences(**{name: stored[name] for name in sound})


def keep_preference(store: Store, name: str, value: object) -> None:
    """The rest are read afresh, as another window may have changed them."""
    store.keep_setting(_SETTING, {**_stored(store), name: value})


def _stored(store: Store) -> dict[str, Any]:
    stored = store.setting(_SETTING)
    return stored if isinstance(stored, dict) else {}
