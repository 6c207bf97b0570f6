"""Reads and sets the fields of a student's game. Each has a path, such as "scores.0"."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from rollhold.grading.running.python.bench import ScriptedDie, made

MAX_DEPTH = 3
MAX_FIELDS = 200


class Slot(NamedTuple):
    """One attribute, or one item of a list or a dictionary."""

    value: object
    set: Callable[[object], None]


class Missing:
    """The value of an attribute that the student's code uses, and has not set."""


class Fields:
    """The fields of one game, which has `dice_count` dice.

    `used` has every name that its class uses as `self.name`, and `die_paths` the fields that hold
    its dice, if Rollhold knows them.
    """

    def __init__(
        self, game: object, used: list[str], dice_count: int, die_paths: list[str]
    ) -> None:
        self._game, self._used, self._count, self._die_paths = game, used, dice_count, die_paths
        self._read()

    def _read(self) -> None:
        self._all = self._slots()
        self.kept = self._dice_in(self._all)
        # The game's dice are those in its fields if there are enough, or else the latest.
        choices = self._dice_in(self._die_paths), self.kept
        self.dice = next((own for own in choices if len(own) >= self._count), made)[-self._count :]

    def _dice_in(self, paths: Iterable[str]) -> list[ScriptedDie]:
        values = (self._all[path].value for path in paths if path in self._all)
        return list(dict.fromkeys(value for value in values if isinstance(value, ScriptedDie)))

    def place(self, die: ScriptedDie) -> int:
        """Return a die's place among the game's dice. Any other die has a place below 0."""
        return self.dice.index(die) if die in self.dice else -1 - die.number

    def report(self, paths: list[str]) -> dict[str, object]:
        """Return these fields, or each that holds state, in a form that JSON can carry."""
        report: dict[str, object] = {}
        for path, (value, _) in self._all.items():
            if paths and path not in paths:
                continue
            if value is Missing:
                report[path] = None
            elif isinstance(value, ScriptedDie):
                report[path] = [self.place(value)]
            elif isinstance(value, Enum):
                report[path] = value.name
            elif isinstance(value, int) or (isinstance(value, str) and re.fullmatch(r"\w*", value)):
                report[path] = value
            elif isinstance(value, str | float | set | None) or value in ([], {}):
                report[path] = "?"
        return report

    def hold(self, faces: str) -> None:
        """Hold one more die for each of these faces, wherever that face lies."""
        for face in faces.strip("-"):
            if die := next((d for d in self.dice if d._value == int(face) and not d._held), None):
                die._held = True

    def change(self, changes: list[str]) -> None:
        """Make changes such as "dice", "round=7" and "#0=6/true/false/false". See `program.py`."""
        if "dice" in changes:
            self._supply_dice()
            self._read()
        for path, _, text in (change.partition("=") for change in changes):
            if path.startswith("#") and (die := self.read(path)):
                die._value, die._held, die._frozen, die._blank = map(self.read, text.split("/"))
            elif text and (slot := self._all.get(path)):
                value = self.read(text)
                slot.set(type(slot.value)[value] if isinstance(slot.value, Enum) else value)

    def read(self, text: str) -> Any:
        """Read a value as Rollhold writes it: 7, true, 'word, #0 for a die, or - for none."""
        if text.startswith("'"):
            return text[1:]
        if text.startswith("#"):
            return dict(enumerate(self.dice)).get(int(text[1:]))
        return None if text == "-" else json.loads(text)

    def _supply_dice(self) -> None:
        """Give the game the dice that its constructor failed to make."""
        for value, _ in self._all.values():
            if isinstance(value, list) and value and isinstance(value[0], ScriptedDie):
                del value[self._count :]
                value += [ScriptedDie() for _ in range(self._count - len(value))]
        missing = [slot for slot in self._all.values() if slot.value is Missing]
        if len(missing) == 1 and not self.kept:  # one name must hold them all
            missing.pop().set([ScriptedDie() for _ in range(self._count)])
        for slot in missing:
            slot.set(ScriptedDie())

    def _slots(self) -> dict[str, Slot]:
        if self._game is None:
            return {}
        slots = dict(islice(_inside(self._game, "", 1), MAX_FIELDS))
        for path, slot in slots.items():
            if slot.value is ScriptedDie:  # `GVdie` was written for `GVdie()`
                slots[path] = slot._replace(value=Missing)
        for name in self._used:
            if name not in slots and not hasattr(type(self._game), name):
                slots[name] = Slot(Missing, partial(setattr, self._game, name))
        return slots


def _inside(owner: Any, prefix: str, depth: int) -> Iterator[tuple[str, Slot]]:
    """Yield the path and the slot of everything that lies inside an object."""
    for key, slot in _parts(owner):
        if re.fullmatch(r"\w+", str(key)):
            yield f"{prefix}{key}", slot
            if depth < MAX_DEPTH and not isinstance(slot.value, ScriptedDie | Enum | int | str):
                yield from _inside(slot.value, f"{prefix}{key}.", depth + 1)


def _parts(owner: Any) -> Iterator[tuple[object, Slot]]:
    if isinstance(owner, list | dict):
        items = owner.items() if isinstance(owner, dict) else enumerate(owner)
        for key, value in items:
            yield key, Slot(value, partial(owner.__setitem__, key))
    elif isinstance(owner, tuple):  # its items cannot be set, but what lies inside them can
        yield from ((at, Slot(value, lambda _: None)) for at, value in enumerate(owner))
    elif hasattr(owner, "__dict__") and not callable(owner):
        shared = vars(type(owner)).items()
        for name, value in shared:
            if isinstance(value, int | list) and name not in vars(owner) and name[:2] != "__":
                yield name, Slot(value, partial(setattr, type(owner), name))
        for name, value in list(vars(owner).items()):
            yield name, Slot(value, partial(vars(owner).__setitem__, name))
