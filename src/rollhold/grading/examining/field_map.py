"""Where one student's class keeps the handout's facts, and its dice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rollhold.grading.handouts.seen import Value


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
class FieldMap:
    """What `survey.py` finds out. Facts are given by their names."""

    getters: Sequence[str] = ()  # the facts that their getters report truly
    fields: Mapping[str, Field] = field(default_factory=dict)
    # Any other field that may hold state, with some values that it might have.
    spare: Mapping[str, Sequence[Value]] = field(default_factory=dict)
    die_paths: Sequence[str] = ()  # the fields that hold the dice, if a method tells us which
    has_wrong_dice: bool = False  # the constructor keeps too few, or the class plays with too many

    def read(self, fields: Mapping[str, Value]) -> dict[str, int | None]:
        """Return the value of each fact whose field is known."""
        return {name: field.read(fields) for name, field in self.fields.items()}
