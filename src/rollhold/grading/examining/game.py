"""Plays scripts on a student's game, and reports in the handout's terms what it does."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, islice, repeat

from rollhold.errors import RollholdError, quoted
from rollhold.games.dice import random_faces, read_faces, write_faces
from rollhold.grading.examining.field_map import FieldMap
from rollhold.grading.examining.hangs import Hangs
from rollhold.grading.handouts.calls import CHANGE, HOLD, NEW, SET, Call, Script
from rollhold.grading.handouts.handout import Handout, Role
from rollhold.grading.handouts.seen import Die, Event, Screen, Seen, marked_as_ours
from rollhold.grading.running.faults import Kind
from rollhold.grading.running.program import (
    SUPPLY_DICE,
    Asking,
    Effects,
    Program,
    RawScreen,
    Reply,
    Step,
    set_die,
    set_field,
)

NOTHING_SEEN = Seen({}, (), 0)
FREE_FACES = tuple(islice(random_faces(0), 200))  # for calls that may roll as they please


class NeedsScreen(Exception):
    """A window used a part of Swing that cannot be played without a screen."""


class StudentGame:
    """A student's class, through which one game at a time is played.

    `names` has the student's own name for each of the handout's methods that the class has.
    """

    def __init__(self, program: Program, handout: Handout, names: Mapping[str, str]) -> None:
        self.program, self.handout, self.names = program, handout, dict(names)
        self.field_map = FieldMap()
        self.controls: dict[str, int] | None = None  # if set, games are played in the window
        self.opening = Step("open")  # how that is opened
        self._hangs = Hangs()

    def can_do(self, call: Call) -> bool:
        name = call.name
        return name in (NEW, HOLD, SET) or name in self.names or name in (self.controls or ())

    @property
    def can_replace(self) -> bool:
        """Whether we have found the fields that it takes to do a method's work for it."""
        return all(f.when_false or f.name in self.field_map.fields for f in self.handout.facts)

    def hidden_facts(self, event: Event) -> dict[str, int | None]:
        """Return the facts that no getter shows, as far as their fields are known."""
        hidden = [fact.name for fact in self.handout.facts if fact.hidden_up_to]
        return {name: n for name, n in self.field_map.read(event.fields).items() if name in hidden}

    def play(
        self, script: Script, replaced: Sequence[str] = (), first_look: int = 0
    ) -> list[Event]:
        """Play a script that starts with NEW, with right methods in place of these.

        Return an event for each call. Those before `first_look` give only their faces and errors.
        The list stops at a call that hangs, or short of one that has hung too often to be tried.
        """
        game = tuple(replaced), self.controls is None
        steps, stood_in = list(map(self._step, script)), defaultdict[int, set[str]](set)
        tried, known_hang = self._hangs.worth_trying(game, script)
        replies = self._ask(steps[:tried], replaced, first_look, stood_in) if tried else []
        if not self._hangs.note(game, script, replies) and known_hang:
            replies.append(known_hang)
        events, before = [], NOTHING_SEEN
        for at, (step, reply) in enumerate(zip(steps, replies, strict=False)):
            events.append(self._event(step, reply, before, at >= first_look, stood_in[at]))
            before = events[-1].after
        return events

    def new_game_with(self, settings: Sequence[str]) -> list[str]:
        """Return the changes that make a game like a new one, but for settings like "round=7"."""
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
        changes = self._changes_to(facts, model.dice)
        return [SUPPLY_DICE, *changes] if self.field_map.has_wrong_dice else changes

    def _changes_to(self, facts: Mapping[str, int], dice: Sequence[Die]) -> list[str]:
        fields = self.field_map.fields.items()
        changes = [set_field(field.path, field.value_for(facts[name])) for name, field in fields]
        return changes + [set_die(place, die) for place, die in enumerate(dice)]

    def _step(self, call: Call) -> Step:
        """Put a call into a host's terms."""
        if call.name == HOLD:
            return Step("hold", [write_faces(call.faces)])
        if call.name == SET:
            return Step("set", self.new_game_with(call.arguments))
        if call.name == CHANGE:
            return Step("set", call.arguments)
        method = self.handout.methods.get(call.name)
        rolls_freely = method and method.role is Role.RESET
        faces = FREE_FACES if rolls_freely else call.faces + self.handout.spare_faces
        if call.name == NEW:
            return (Step("new") if self.controls is None else self.opening)._replace(faces=faces)
        if self.controls and call.name in self.controls:
            return Step("click", [str(self.controls[call.name])], faces)
        return Step("call", [":".join([self.names[call.name], *call.arguments])], faces)

    def _ask(
        self,
        steps: list[Step],
        replaced: Sequence[str],
        first_look: int,
        stood_in: dict[int, set[str]],
    ) -> list[Reply]:
        """Have the host take some steps. Note in `stood_in` the replaced methods that each used."""
        field_map, usual = self.field_map, {self.names[name]: name for name in replaced}
        getters = [self.names[f.getter] for f in self.handout.facts if f.name in field_map.getters]
        paths = [field.path for field in field_map.fields.values()]

        def stand_in(asking: Asking) -> Effects | None:
            stood_in[asking.step].add(usual[asking.method])
            return self._stand_in(usual[asking.method], asking, steps[asking.step])

        return self.program.play(
            (getters, paths, field_map.die_paths, usual), steps, first_look, stand_in
        )

    def _event(
        self, step: Step, reply: Reply, before: Seen, looked: bool, stood_in: set[str]
    ) -> Event:
        fault = reply.fault
        if fault and self.controls is not None and fault.kind in (Kind.DIALOG, Kind.MISSING_PART):
            raise NeedsScreen(f"it {fault.words}")
        if (
            fault
            and fault.kind is Kind.THREW
            and (self.opening.verb, step.verb) == ("force", "click")
        ):
            fault = None  # it most likely follows from the crash at the opening, which is charged
        hangs = bool(fault and fault.is_endless)
        return Event(
            before,
            self._seen(reply) if looked and not hangs else NOTHING_SEEN,
            step.faces[: reply.rolls],
            reply.rolled,
            reply.printed + reply.ending,
            reply.ending,
            [reply.returned],
            fault.words if fault else "",
            hangs,
            frozenset(stood_in),
            reply.fields,
        )

    def _seen(self, reply: Reply) -> Seen:
        field_map, values, facts = self.field_map, iter(reply.values), dict[str, int | None]()
        for fact in self.handout.facts:
            if fact.name in field_map.getters:
                value, wanted = next(values), bool if fact.when_false else int
                facts[fact.name] = (
                    value if isinstance(value, int) and type(value) is wanted else None
                )
            elif fact.name in field_map.fields and not fact.hidden_up_to:
                facts[fact.name] = field_map.fields[fact.name].read(reply.fields)
        made = reply.kept if field_map.has_wrong_dice else reply.made
        screen = self._screen(reply.screen) if reply.screen else None
        return Seen(facts, reply.dice, made, screen, field_map.has_wrong_dice)

    def _screen(self, raw: RawScreen) -> Screen:
        controls = (self.controls or {}).items()
        enabled = {name: raw.enabled[at] for name, at in controls if at < len(raw.enabled)}
        texts, pop_ups = (
            [re.sub("<[^>]*>", " ", text) for text in each]  # Swing allows HTML
            for each in (raw.texts, raw.pop_ups)
        )
        return Screen(
            raw.title, texts, enabled, pop_ups, raw.dice, raw.is_visible, len(raw.enabled)
        )

    def _stand_in(self, name: str, asking: Asking, step: Step) -> Effects | None:
        """Have the handout's model do a replaced method's work, on the student's own fields."""
        model, game = self.handout.model(), asking.so_far
        # With no dice, a turn of ours would never end.
        if not (self.can_replace and game.dice and hasattr(model, name)):
            return None
        known = self.field_map.read(game.fields)
        model.take({fact: value for fact, value in known.items() if value is not None})
        model.dice = list(game.dice)
        # If the faces run out, the host will halt the call as it rolls the first that is too many.
        model.faces = chain(step.faces[game.rolls :], repeat(1))
        method = getattr(model, name)
        returned = method(asking.number) if self.handout.methods[name].parameters else method()
        changes = self._changes_to(vars(model), model.dice)
        return Effects(returned, model.rolled, changes, marked_as_ours(model.printed))


def joined(events: Sequence[Event]) -> Event:
    """Report several events in a row as one."""
    whole = events[0]
    for event in events[1:]:
        whole = event._replace(
            before=whole.before,
            faces=whole.faces + event.faces,
            rolled=[*whole.rolled, *event.rolled],
            printed=whole.printed + event.printed,
            ending=event.ending if event.faces else whole.ending + event.ending,
            returned=[*whole.returned, *event.returned],
            error=whole.error or event.error,
            replaced=whole.replaced | event.replaced,
        )
    return whole


def _is_like(text: str, value: int) -> bool:
    """Whether a text gives a value of the same type as this one."""
    if isinstance(value, bool):
        return text in ("true", "false")
    return bool(re.fullmatch("[0-9]{1,6}", text))
