"""A player's preferences, which last from one run to the next."""

from typing import Any, NamedTuple

from rollhold.storage.settings import Setting
from rollhold.storage.store import Store

THEMES = ("system", "light", "dark")
PACES = ("slow", "normal", "fast")


class Preferences(NamedTuple):
    theme: str = "system"
    pace: str = "normal"
    less_motion: bool = False
    pick_pairs: bool = False  # whether pairs are picked, and forced passes made, automatically
    live_bar: bool = False  # whether to show each side's chance of winning
    tutor: bool = False


def _from_json(stored: Any) -> Preferences:
    """Read stored preferences. One that is missing or damaged takes its default."""
    choices, switch = {"theme": THEMES, "pace": PACES}, (True, False)
    valid = [name for name in Preferences._fields if stored.get(name) in choices.get(name, switch)]
    return Preferences(**{name: stored[name] for name in valid})


PREFERENCES = Setting("window", Preferences(), _from_json, Preferences._asdict)


def save_preference(store: Store, name: str, value: Any) -> None:
    """Save one preference. The rest are read afresh, as another window may have changed them."""
    store.save_setting(PREFERENCES, store.setting(PREFERENCES)._replace(**{name: value}))
