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
        self._values = self._stored()

    def __getitem__(self, name: str) -> Any:
        value = self._values.get(name)
        return value if value in CHOICES[name] else CHOICES[name][0]

    def choose(self, name: str, value: object) -> None:
        self._values[name] = value
        others = self._stored()  # another window may have changed them
        self._store.keep_setting("window", {**others, name: value})
        self.changed.emit(name)

    def _stored(self) -> dict[str, object]:
        stored = self._store.setting("window")
        return stored if isinstance(stored, dict) else {}
