"""Where one student's class keeps the handout's facts, and its dice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rollhold.grading.running.program import DieNumber, Reply, Value


class Field(NamedTuple):
    """The field that holds a fact."""

    path: str
    # For a flag, the field's values when it is false and when it is true. It may be a number.
    flag_values: tuple[Value, Value] | None = None
    # For a number, the field's value when the fact is 0, and its change when the fact goes up by 1.
    start: int = 0
    step: int = 1

    def read(self, fields: Mapping[str, Value]) -> int | None:
        value = fields.get(self.path)
        if self.flag_values:
            return bool(self.flag_values.index(value)) if value in self.flag_values else None
        return (value - self.start) * self.step if type(value) is int else None

    def value_for(self, fact_value: int) -> Value:
        return (
            self.flag_values[fact_value]
            if self.flag_values
            else self.start + self.step * fact_value
        )


@dataclass(frozen=True)
class Layout:
    """What `survey.py` finds out. Facts are given by their names."""

    getters: Sequence[str] = ()  # the facts that their getters report truly
    fields: Mapping[str, Field] = field(default_factory=dict)
    # Any other field that may hold state, with some values that it might have.
    spare: Mapping[str, Sequence[Value]] = field(default_factory=dict)
    die_paths: Sequence[str] = ()  # the fields that hold the dice, if a method tells us which
    lacks_dice: bool = False  # the constructor does not keep all the dice that the class uses

    def die_numbers(self, reply: Reply, dice: int) -> list[int]:
        """Return the game's dice, each by the order in which it was made."""
        for paths in (self.die_paths, reply.fields):
            if len(kept := dice_in([reply.fields.get(path) for path in paths])) >= dice:
                return kept[-dice:]
        return list(range(len(reply.dice)))[-dice:]


def dice_in(values: Sequence[Value]) -> list[int]:
    """Return the number of each different die among these values."""
    return list(dict.fromkeys(each.number for each in values if isinstance(each, DieNumber)))
