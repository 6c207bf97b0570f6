"""Plays scripts on a student's game, and reports in the handout's terms what it does."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, repeat

from rollhold.errors import RollholdError, quoted
from rollhold.games.dice import Faces, random_faces, read_faces
from rollhold.grading.examining.layout import Layout, dice_in
from rollhold.grading.handouts.calls import HOLD, NEW, SET, Call, Script
from rollhold.grading.handouts.handout import Handout, Role
from rollhold.grading.handouts.model import holding
from rollhold.grading.handouts.seen import Die, DiePlace, Event, Returned, Screen, Seen
from rollhold.grading.running.program import (
    SUPPLY_DICE,
    DieNumber,
    Program,
    Reply,
    Stopped,
    Value,
    Work,
    set_die,
    set_field,
)

NOTHING_SEEN = Seen({}, (), 0)
FREE_FACES = tuple(islice(random_faces(0), 200))  # for calls that may roll as they please
_MAX_HANGS = 4  # for one method, as each costs seconds. It gets half as many if it never ends


class GivenUp(Exception):
    """A call was not made, because its method has had to be stopped too often."""


class NeedsScreen(Exception):
    """A window used a part of Swing that cannot be played without a screen."""


class StudentGame:
    """A student's class, through which one game at a time is played.

    `names` has the student's own name for each of the handout's methods that the class has.
    """

    def __init__(self, program: Program, handout: Handout, names: Mapping[str, str]) -> None:
        self.program, self.handout, self.names = program, handout, dict(names)
        self.layout = Layout()
        self.controls: dict[str, int] | None = None  # if set, games are played in the window
        self.reply = Reply({}, (), ())  # the host's latest
        self._seen = NOTHING_SEEN
        self._history: list[Call] = []
        self._replaced: tuple[str, ...] = ()
        self._stood_in: set[str] = set()
        self._verb = ""  # of the request in progress
        self._faces: Faces = ()
        self._stops: dict[tuple[object, ...], str] = {}  # why each of these games was stopped
        self._hangs: Counter[object] = Counter()
        self._has_ended: set[object] = set()

    def can_do(self, call: Call) -> bool:
        name = call.name
        return name in (NEW, HOLD, SET) or name in self.names or name in (self.controls or ())

    @property
    def can_replace(self) -> bool:
        """Whether we have found the fields that it takes to do a method's work for it."""
        return all(f.when_false or f.name in self.layout.fields for f in self.handout.facts)

    @property
    def hidden_facts(self) -> dict[str, int | None]:
        """The facts that no getter shows, as far as their fields are known."""
        hidden = (fact.name for fact in self.handout.facts if fact.hidden_up_to)
        fields = self.layout.fields
        return {name: fields[name].read(self.reply.fields) for name in hidden if name in fields}

    def start(self, replaced: Sequence[str] = ()) -> Event:
        """Make a new game, in which right methods stand in for these. Raises as `do` does."""
        self._history, self._replaced, self._seen = [], tuple(replaced), NOTHING_SEEN
        return self.do(Call(NEW))

    def play(self, script: Script) -> Event:
        """Make several calls, and report them as one event. Raises as `do` does."""
        whole = Event(self._seen, self._seen)
        for call in script:
            whole = joined(whole, self.do(call))
        return whole

    def do(self, call: Call) -> Event:
        """Make one call. Raises Stopped if it does not end, or GivenUp, or NeedsScreen."""
        self._history.append(call)
        game = self._replaced, self.controls is None, *self._history
        # A method that hangs in its loop may still end when its first roll ends the turn.
        method = self._replaced, self.controls is None, call.name, len(call.rolls) > 1
        if self._stops and game in self._stops:
            raise Stopped(self._stops[game])
        if self._hangs[method] >= _MAX_HANGS // (1 if method in self._has_ended else 2):
            raise GivenUp
        try:
            event = self._do(call)
        except Stopped as stop:
            self._stops[game] = str(stop)
            self._hangs[method] += 1
            raise
        self._has_ended.add(method)
        return event

    def change(self, changes: Iterable[str]) -> Seen:
        """Set some fields or dice directly. Raises Stopped."""
        return self._ask("set", changes).after

    def _do(self, call: Call) -> Event:
        method = self.handout.methods.get(call.name)
        rolls_freely = method and method.role is Role.RESET
        faces = FREE_FACES if rolls_freely else call.faces + self.handout.spare_faces
        if call.name == NEW:
            replaced = [self.names[name] for name in self._replaced]
            return self._ask("new" if self.controls is None else "open", replaced, faces)
        if call.name == HOLD:
            return self._ask("set", self._dice_to(holding(self._seen.dice, call.faces)))
        if call.name == SET:
            return self._place(call.arguments)
        if self.controls and call.name in self.controls:
            return self._ask("click", [str(self.controls[call.name])], faces)
        return self._ask("call", [":".join([self.names[call.name], *call.arguments])], faces)

    def _place(self, settings: Sequence[str]) -> Event:
        """Make the fields and dice those of a new game, apart from settings such as "round=7"."""
        model = self.handout.model()
        facts = {fact.name: getattr(model, fact.name) for fact in self.handout.facts}
        for setting in settings:
            name, _, value = setting.partition("=")
            if name == "dice" and len(value) == self.handout.dice:
                model.dice = [Die(face) for face in read_faces(value)]
            elif name == "frozen":
                model.dice = [die._replace(frozen=True) for die in model.dice]
            elif name in facts and _is_like(value, facts[name]):
                facts[name] = int(value) if value.isdigit() else value == "true"
            else:
                raise RollholdError(
                    f"{quoted(setting)} cannot be set. There are {', '.join(facts)}."
                )
        changes = self._facts_to(facts)
        if self.layout.lacks_dice:
            changes.append(SUPPLY_DICE)
        self.change(changes)
        return self._ask("set", self._dice_to(model.dice))

    def _facts_to(self, facts: Mapping[str, int]) -> list[str]:
        fields = self.layout.fields.items()
        return [set_field(f.path, f.value_for(facts[name])) for name, f in fields if name in facts]

    def _dice_to(self, dice: Sequence[Die]) -> list[str]:
        return list(map(set_die, self._die_numbers(), dice))

    def _die_numbers(self) -> list[int]:
        return self.layout.die_numbers(self.reply, self.handout.dice)

    def _ask(self, verb: str, what: Iterable[str], faces: Faces = ()) -> Event:
        self._verb, self._faces, self._stood_in = verb, faces, set()
        watched = [fact for fact in self.handout.facts if fact.name in self.layout.getters]
        getters = [self.names[fact.getter] for fact in watched]
        reply = self.reply = self.program.ask(verb, what, faces, getters, self._stand_in)
        if reply.needs_screen:
            raise NeedsScreen(reply.error)
        facts = {
            fact.name: self.layout.fields[fact.name].read(reply.fields)
            for fact in self.handout.facts
            if fact.name in self.layout.fields and not fact.hidden_up_to
        }
        for fact, value in zip(watched, reply.values, strict=True):
            wanted = bool if fact.when_false else int
            facts[fact.name] = value if isinstance(value, int) and type(value) is wanted else None
        numbers = self._die_numbers()
        made = len(dice_in(list(reply.fields.values())) if self.layout.lacks_dice else reply.dice)
        before = NOTHING_SEEN if verb in ("new", "open") else self._seen

        def place(number: int) -> int:
            return numbers.index(number) if number in numbers else -1 - number

        self._seen = Seen(facts, [reply.dice[at] for at in numbers], made, self._screen(place))
        given = reply.returned
        returned: Returned = (
            DiePlace(place(given.number)) if isinstance(given, DieNumber) else given
        )
        return Event(
            before,
            self._seen,
            list(map(place, reply.rolled)),
            reply.printed + reply.ending,
            reply.ending,
            [returned],
            reply.error,
            frozenset(self._stood_in),
        )

    def _screen(self, place: Callable[[int], int]) -> Screen | None:
        if not (raw := self.reply.screen):
            return None
        controls = (self.controls or {}).items()
        enabled = {name: raw.enabled[at] for name, at in controls if at < len(raw.enabled)}
        return Screen(
            raw.title, raw.texts, enabled, raw.pop_ups, list(map(place, raw.dice)), raw.is_visible
        )

    def _stand_in(self, own_name: str, number: int, reply: Reply) -> Work | None:
        """Have the handout's model do a replaced method's work, on the student's own fields."""
        name = next(name for name in self._replaced if self.names[name] == own_name)
        self._stood_in.add(name)
        if not self.can_replace:
            return None
        self.reply, model = reply, self.handout.model()
        numbers = self._die_numbers()
        if not (numbers and hasattr(model, name)):  # with no dice, a turn of ours would never end
            return None
        known = {fact: field.read(reply.fields) for fact, field in self.layout.fields.items()}
        if self._verb != "open":  # a window opens on a new game, whatever the constructor has done
            model.take({fact: value for fact, value in known.items() if value is not None})
        model.dice = [reply.dice[at] for at in numbers]
        # If the faces run out, the host will halt the call as it rolls the first that is too many.
        model.faces = chain(self._faces[len(reply.rolled) :], repeat(1))
        method = getattr(model, name)
        answer = method(number) if self.handout.methods[name].parameters else method()
        returned: Value = (
            DieNumber(numbers[answer.place]) if isinstance(answer, DiePlace) else answer
        )
        changes = [*self._facts_to(vars(model)), *map(set_die, numbers, model.dice)]
        return Work(returned, [numbers[place] for place in model.rolled], changes, model.printed)


def joined(first: Event, second: Event) -> Event:
    """Report two events in a row as one."""
    return replace(
        second,
        before=first.before if first.returned else second.before,
        rolled=[*first.rolled, *second.rolled],
        printed=first.printed + second.printed,
        ending=second.ending if second.rolled else first.ending + second.ending,
        returned=[*first.returned, *second.returned],
        error=first.error or second.error,
        replaced=first.replaced | second.replaced,
    )


def _is_like(text: str, value: int) -> bool:
    """Whether a text gives a value of the same type as this one."""
    return text in ("true", "false") if isinstance(value, bool) else text.isdigit() and not text[6:]
