"""Reads and sets the fields of a student's game. Each has a path, such as "scores.0"."""

import json
import re
from collections.abc import Callable, Iterator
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
    """The fields of one game. `used` has every name that its class uses as `self.name`."""

    def __init__(self, game: object, used: list[str]) -> None:
        self._game, self._used = game, used

    def report(self) -> dict[str, object]:
        """Return each field that holds state, in a form that JSON can carry."""
        report: dict[str, object] = {}
        for path, (value, _) in self._slots().items():
            if value is Missing:
                report[path] = None
            elif isinstance(value, ScriptedDie):
                report[path] = [value.number]
            elif isinstance(value, Enum):
                report[path] = value.name
            elif isinstance(value, int) or (isinstance(value, str) and re.fullmatch(r"\w*", value)):
                report[path] = value
            elif isinstance(value, str | float | set | None) or value in ([], {}):
                report[path] = "?"
        return report

    def change(self, changes: str, dice: int) -> None:
        """Make changes such as "round=7,#0=6/true/false/false,dice". `program.py` explains them."""
        slots = self._slots()
        for change in changes.split(","):
            path, _, text = change.partition("=")
            if change == "dice":
                self._supply_dice(dice)
            elif path.startswith("#"):
                die = read(path)
                die._value, die._held, die._frozen, die._blank = map(read, text.split("/"))
            elif slot := slots.get(path):
                slot.set(
                    type(slot.value)[read(text)] if isinstance(slot.value, Enum) else read(text)
                )

    def _supply_dice(self, dice: int) -> None:
        """Give the game the dice that its constructor failed to make."""
        slots = self._slots().values()
        for value, _ in slots:
            if isinstance(value, list) and value and isinstance(value[0], ScriptedDie):
                value += [ScriptedDie() for _ in range(dice - len(value))]
        missing = [slot for slot in slots if slot.value is Missing]
        if len(missing) == 1 and not any(isinstance(value, ScriptedDie) for value, _ in slots):
            missing.pop().set([ScriptedDie() for _ in range(dice)])  # one name must hold them all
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


def read(text: str) -> Any:
    """Read a value as Rollhold writes it: 7, true, 'word, #0 for a die, or - for none."""
    if text.startswith("'"):
        return text[1:]
    if text.startswith("#"):
        return made[int(text[1:])]
    return None if text == "-" else json.loads(text)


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
