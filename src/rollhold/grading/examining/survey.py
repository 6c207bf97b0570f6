"""Finds out where a student's class keeps each fact, and which of its getters can be trusted.

There are two kinds of evidence, and a single fault spoils only one of them. A field that follows a
fact through a short game holds that fact. So does a field whose value the fact's getter repeats.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rollhold.grading.examining.field_map import Field, FieldMap
from rollhold.grading.examining.game import StudentGame
from rollhold.grading.handouts.calls import CHANGE, NEW, Call, Script
from rollhold.grading.handouts.handout import Fact, Role
from rollhold.grading.handouts.seen import DiePlace, Event, Value
from rollhold.grading.running.program import UNKNOWN, set_field

_ODD_NUMBER = 37  # no getter gives this by chance
_MAX_FIELDS_TRIED = 40


class Evidence(NamedTuple):
    """What the tour showed about one fact."""

    answers: list[int | None]  # from its getter, or none if that was not asked
    answers_are_true: bool
    following: list[Field]  # the fields that changed just as the fact should

    @property
    def doubts_getter(self) -> bool:
        """Whether some field followed the fact, although its getter did not."""
        return bool(self.answers and self.following) and not self.answers_are_true


def survey(game: StudentGame) -> None:
    """Give a game its field map, and take from its names any helper that is not the handout's."""
    _Survey(game).run()


class _Survey:
    def __init__(self, game: StudentGame) -> None:
        self._game, self._handout = game, game.handout
        self._route: Script = tuple(filter(game.can_do, self._handout.tour))
        self._moments = self._tour([])
        self._route = self._route[: max(0, len(self._moments) - 1)]

    def run(self) -> None:
        game, facts = self._game, self._handout.facts
        asked = [f.name for f in facts if not f.hidden_up_to and f.getter in game.names]
        watched = self._tour(asked)
        if not self._is_undisturbed(watched):
            asked = [name for name in asked if self._is_undisturbed(self._tour([name]))]
            watched = self._tour(asked)
        evidence = {f: self._evidence(f, watched if f.name in asked else []) for f in facts}
        # One fault spoils one getter. If the tour speaks against several, the tour went astray.
        trusts_tour = sum(each.doubts_getter for each in evidence.values()) <= 1
        getters: list[str] = []
        fields: dict[str, Field] = {}
        for fact in facts:
            taken = {each.path for each in fields.values()}
            is_trusted, field = self._examine(fact, evidence[fact], taken, trusts_tour)
            if is_trusted:
                getters.append(fact.name)
            if field:
                fields[fact.name] = field
        spare, die_paths = self._spare(fields), self._die_paths()
        for name in list(game.names):
            if self._handout.methods[name].role is Role.HELPER and self._gives_another_type(name):
                del game.names[name]
        game.field_map = FieldMap(getters, fields, spare, die_paths, self._has_wrong_dice())

    def _tour(self, getters: Sequence[str]) -> list[Event]:
        """Play the tour for as long as its calls end, and ask these getters after each step."""
        return self._play(self._route, getters)

    def _play(self, script: Script, getters: Sequence[str] = ()) -> list[Event]:
        """Return the events of a new game and then of these calls, for as long as they end."""
        self._game.field_map = FieldMap(getters)
        return [event for event in self._game.play((Call(NEW), *script)) if not event.hangs]

    def _last_event(self, *script: Call) -> Event | None:
        events = self._play(script)
        return events[-1] if len(events) > len(script) else None

    def _is_undisturbed(self, moments: list[Event]) -> bool:
        """Whether a tour went just as it did when no getters were asked."""
        with_getters, without = (
            [(each.fields, each.after.dice) for each in tour] for tour in (moments, self._moments)
        )
        return with_getters == without

    def _true_values(self, fact: Fact) -> list[int]:
        model = self._handout.model()
        values = [getattr(model, fact.name)]
        for call in self._route:
            model.play((call,))
            values.append(getattr(model, fact.name))
        return values

    def _evidence(self, fact: Fact, watched: list[Event]) -> Evidence:
        """Compare a fact's true values with the fields, and with its getter in these moments."""
        truth = self._true_values(fact)
        answers = [moment.after.facts[fact.name] for moment in watched]
        return Evidence(answers, answers == truth, list(self._following(fact, truth)))

    def _examine(
        self, fact: Fact, evidence: Evidence, taken: set[str], trusts_tour: bool
    ) -> tuple[bool, Field | None]:
        """Return whether a fact's getter can be trusted, and the field that holds the fact."""
        answers = evidence.answers
        following = [each for each in evidence.following if each.path not in taken]
        if not evidence.answers_are_true and following and (trusts_tour or not answers):
            return False, following[0]
        if not (answers or (fact.hidden_up_to and fact.getter in self._game.names)):
            return False, None  # there is no getter to ask
        first = [each.path for each in following]
        paths = [path for path in dict.fromkeys([*first, *self._paths()]) if path not in taken]
        shown = (self._shown_by_getter(fact, path) for path in paths[:_MAX_FIELDS_TRIED])
        field = next(filter(None, shown), None)
        return bool(answers) and (bool(field) or None not in answers), field

    def _paths(self) -> list[str]:
        return list(dict.fromkeys(path for moment in self._moments for path in moment.fields))

    def _values_of(self, path: str) -> list[Value]:
        return [moment.fields.get(path) for moment in self._moments]

    def _following(self, fact: Fact, truth: list[int]) -> Iterator[Field]:
        """Yield each field that changed in the tour just as the fact should."""
        if len(set(truth)) == 1:
            return  # the tour did not get far enough to change it
        for path in self._paths():
            values = self._values_of(path)
            if not fact.when_false:
                ways = _ways_to_count(fact, path)
                yield from (way for way in ways if values == list(map(way.value_for, truth)))
            elif len(set(values)) == len(set(zip(values, truth, strict=True))) == 2:
                when = dict(zip(truth, values, strict=True))
                yield Field(path, (when[False], when[True]))

    def _shown_by_getter(self, fact: Fact, path: str) -> Field | None:
        """Set a field to some values, and return it if the fact's getter follows them."""
        now = self._moments[0].fields.get(path)
        if isinstance(now, DiePlace) or now == UNKNOWN:
            return None
        if fact.when_false:
            values = [False, True] if now is None else [now, *self._other_values(path)]
            when = {self._answer(fact, path, value): value for value in reversed(values)}
            return Field(path, (when[False], when[True])) if {False, True} <= set(when) else None
        if now is not None and type(now) is not int:
            return None
        if limit := fact.hidden_up_to:
            for way in _ways_to_count(fact, path):
                answers = [
                    self._answer(fact, path, way.value_for(n)) for n in (0, limit - 1, limit)
                ]
                if answers == [False, False, True]:
                    return way
            # The getter may have its limit one out, and still show which field it looks at.
            answers = [self._answer(fact, path, number) for number in (0, limit + 1)]
            return Field(path) if answers == [False, True] else None
        return Field(path) if self._answer(fact, path, _ODD_NUMBER) == _ODD_NUMBER else None

    def _answer(self, fact: Fact, path: str, value: Value) -> object:
        """Return what a fact's getter says in a new game in which one field has this value."""
        event = self._last_event(Call(CHANGE, (), (set_field(path, value),)), Call(fact.getter))
        return event.returned[0] if event else None

    def _other_values(self, path: str) -> list[Value]:
        """Return some values that a field might have, besides its first. There may be none."""
        first, *later = self._values_of(path)
        if isinstance(first, bool):
            return [not first]
        near = [first + 1, first + 2, first - 1] if isinstance(first, int) else []
        return [
            each for each in dict.fromkeys([*near, *later]) if each not in (first, None, UNKNOWN)
        ]

    def _spare(self, fields: Mapping[str, Field]) -> dict[str, list[Value]]:
        """Return the fields that hold no fact, no die and no constant."""
        spare = {}
        for path in self._paths():
            values = self._values_of(path)
            is_fixed = len(set(values)) == 1 and not isinstance(values[0], bool)
            is_constant = is_fixed and (values[0] in self._handout.constants or path.isupper())
            is_die = any(isinstance(value, DiePlace) for value in values) or set(values) == {None}
            if not (is_constant or is_die or path in (field.path for field in fields.values())):
                spare[path] = self._other_values(path)[:4]
                if spare[path] and values[0] not in (None, UNKNOWN):
                    spare[path].insert(0, values[0])  # a faulty method may have failed to reset it
        return spare

    def _has_wrong_dice(self) -> bool:
        """Whether the constructor leaves too few dice in the fields, or too many that are used."""
        fields = self._moments[0].fields if self._moments else {}
        first = list(fields.values())
        dice = {path: value for path, value in fields.items() if isinstance(value, DiePlace)}
        kept = len(set(dice.values()))
        if kept > self._handout.dice:
            return len({place for each in self._moments[1:2] for place in each.rolled}) == kept
        has_too_few = 0 < kept < self._handout.dice
        if not any(moment.error for moment in self._moments):
            # A loop over a short list raises no error. Nor does one die that is rolled twice.
            return has_too_few and any("." in path for path in dice)
        has_gap = None in first  # a field that should hold a die, and is empty
        return has_too_few or (has_gap and bool(self._moments[0].error or not kept))

    def _die_paths(self) -> list[str]:
        """Return the fields that hold the dice that the class gives out, in its own order."""
        methods, paths = self._handout.methods, []
        numbers = [str(number) for number in range(1, self._handout.dice + 1)]
        calls = (
            Call(name, (), (n,))
            for name in self._game.names
            if methods[name].parameters
            for n in numbers
        )
        for event in self._play(tuple(calls))[1:]:
            if isinstance(given := event.returned[0], DiePlace):
                paths += [path for path, held in event.fields.items() if held == given][:1]
        return paths

    def _gives_another_type(self, helper: str) -> bool:
        """Whether a helper returns something unlike the handout's, and so does another job."""
        event = self._last_event(*self._route[:1], Call(helper))
        wanted = self._handout.methods[helper].returns or type(None)
        return bool(event and not event.error and type(event.returned[0]) is not wanted)


def _ways_to_count(fact: Fact, path: str) -> list[Field]:
    """Return the ways in which a field may hold a number. A hidden one may count down or from 1."""
    if not fact.hidden_up_to:
        return [Field(path)]
    return [Field(path), Field(path, start=fact.hidden_up_to, step=-1), Field(path, start=1)]
