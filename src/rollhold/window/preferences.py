"""The window's settings, which last from one run to the next."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from rollhold.records.store import Store

PAUSES = {"slow": 1600, "normal": 900, "fast": 300}  # ms before each of the computer's moves
CHOICES: dict[str, tuple[object, ...]] = {  # the first of each is the default
    "theme": ("system", "light", "dark"),
    "pace": ("normal", "slow", "fast"),
    "less_motion": (False, True),
    "pick_pairs": (False, True),
    "live_bar": (False, True),
    "tutor": (False, True),
}


class Preferences(QObject):
    changed = Signal(str)

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        stored = store.setting("window")
        self._values = stored if isinstance(stored, dict) else {}

    def __getitem__(self, name: str) -> Any:
        value = self._values.get(name)
        return value if value in CHOICES[name] else CHOICES[name][0]

    def __setitem__(self, name: str, value: object) -> None:
        self._values[name] = value
        stored = self._store.setting("window")  # another window may have changed the others
        others = stored if isinstance(stored, dict) else {}
        self._store.keep_setting("window", {**others, name: value})
        self.changed.emit(name)
