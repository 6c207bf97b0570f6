"""Tries one case: reaches its position, makes its calls, and judges what they did."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollhold.games.dice import write_faces
from rollhold.grading.examining.game import StudentGame, joined
from rollhold.grading.handouts.calls import CHANGE, HOLD, NEW, SET, Call, Script
from rollhold.grading.handouts.expectations import DoesSomething, Is, judge_all
from rollhold.grading.handouts.handout import Case, Position
from rollhold.grading.handouts.seen import PASSED, Event, Finding, Outcome, Seen, shown
from rollhold.grading.running.program import set_field

FEW_CALLS = 3  # a longer route is reported as a `set`, if that shows the same fault
_MAX_SPARE_FIELDS = 12


class Setup(NamedTuple):
    """One way to bring a new game to a position."""

    script: Script
    replaced: tuple[str, ...] = ()  # the methods that the model stands in for
    changes: tuple[str, ...] = ()  # to spare fields, made last

    @property
    def is_placed(self) -> bool:
        """Whether it sets the fields, and does not really play."""
        return any(call.name == SET for call in self.script)


class Run(NamedTuple):
    """What some calls did after a setup."""

    event: Event | None  # None if they could not be made
    is_reached: bool = False  # the game looked as the position should, just before the calls
    is_exact: bool = False  # so did the facts that only its fields show
    hangs: bool = False  # a call never ended, or was given up because others like it never did
    steps: Sequence[tuple[Call, Event]] = ()  # each call from the new game on, as it went
    first_own_step: int = 0  # the place there of the case's first call


class Trial(NamedTuple):
    """How a case came out."""

    case: Case
    finding: Finding
    setup: Setup
    event: Event | None = None
    hangs: bool = False
    steps: Sequence[tuple[Call, Event]] = ()
    first_own_step: int = 0

    @property
    def error(self) -> str:
        return self.event.error if self.event else ""

    @property
    def replaced(self) -> frozenset[str]:
        """The replaced methods that the case's calls really used."""
        return self.event.replaced if self.event else frozenset()

    @property
    def is_failed(self) -> bool:
        return self.finding.outcome is Outcome.FAILED

    @property
    def is_clean(self) -> bool:
        """Whether it gives no reason to suspect the method."""
        return not (self.is_failed or self.error)


class Trials:
    """Tries cases on one game. Cases that share their position and calls share one run."""

    def __init__(self, game: StudentGame) -> None:
        self._game, self._handout = game, game.handout
        self._runs: dict[tuple[Position, Setup, Script, Script], Run] = {}
        self.missed: dict[Position, None] = {}  # those that real play did not reach, in order

    def judge(self, case: Case, replaced: tuple[str, ...] = ()) -> Trial:
        """Try a case, with the model in place of these methods. Try its `or_else` if need be."""
        trial = self._judge(case, replaced)
        if case.or_else and trial.finding != PASSED:
            other = self.judge(case.or_else, replaced)
            if other.finding.outcome in (Outcome.PASSED, Outcome.DOUBTFUL, Outcome.UNSEEN):
                return min(trial, other, key=lambda each: each.finding.outcome)
        return trial

    def _judge(self, case: Case, replaced: tuple[str, ...]) -> Trial:
        """Try a case after real play. If another fault is in the way, set the fields instead."""
        if not all(map(self._game.can_do, (*case.first, *case.calls))):
            return Trial(case, Finding(Outcome.EXCUSED), Setup(()))
        for route in case.position.routes:
            played = Setup(route, replaced)
            if (run := self._run(case, played)).is_reached:
                break
        trial = self.trial(case, played)
        # A stand-in on the way may have done the very work that the case is about.
        if run.is_reached and (run.is_exact or (trial.is_clean and not replaced)):
            return trial
        if not (run.is_reached or replaced):
            self.missed[case.position] = None
        placed = Setup(self.placing(case.position), replaced)
        if not self.reaches(case, placed):
            return trial if run.is_reached else Trial(case, Finding(Outcome.UNSEEN), played)
        second = self.trial(case, placed)
        return trial if second.is_failed and self._was_done_early(trial) else second

    def reaches(self, case: Case, setup: Setup) -> bool:
        return self._run(case, setup).is_reached

    def trial(self, case: Case, setup: Setup, control: Event | None = None) -> Trial:
        """Judge a case's calls after one setup, whether or not that reaches the position.

        `control` is what the case's control did, if the caller has played that itself.
        """
        event, _, _, hangs, steps, first_own_step = self._run(case, setup)
        if not event:
            return Trial(case, Finding(Outcome.UNSEEN), setup, hangs=hangs)
        if case.control and self._game.controls is None:
            control = self._judge(case.control, setup.replaced).event
        event = event._replace(control=control)
        finding = Finding(Outcome.FAILED) if hangs else judge_all(case.expected, event)
        if event.error and finding.outcome not in (Outcome.PASSED, Outcome.EXCUSED):
            finding = Finding(Outcome.FAILED, event.error)
        return Trial(case, finding, setup, event, hangs, steps, first_own_step)

    def _was_done_early(self, trial: Trial) -> bool:
        """Whether real play went astray only by doing the case's work before its call.

        The earlier method is charged for that. This one must still do its other work.
        """
        first, start = next(iter(trial.case.expected), None), self._handout.model()
        if not (isinstance(first, Is) and trial.event and trial.finding == PASSED):
            return False
        name = first.fact.name
        unchanged = {getattr(start, name), trial.case.position.facts[name]}
        return unchanged.isdisjoint(first.allowed) and DoesSomething().judge(trial.event) == PASSED

    def is_certain(self, trial: Trial) -> bool:
        """Whether a failure is the method's own, although we set fields or replaced methods.

        A right method may rely on a field that we know nothing of, such as a flag for the win, and
        which we have left wrong. So the failure must be the same whatever those fields hold.
        """
        spare = self._game.field_map.spare
        if len(spare) > _MAX_SPARE_FIELDS or not all(spare.values()):
            return False
        return all(finding == trial.finding for finding in self.with_other_spares(trial))

    def with_other_spares(self, trial: Trial) -> Iterator[Finding]:
        """Yield what a trial finds with each other value that one spare field might have."""
        for path, values in list(self._game.field_map.spare.items())[:_MAX_SPARE_FIELDS]:
            for value in values:
                setup = trial.setup._replace(changes=(set_field(path, value),))
                yield self.trial(trial.case, setup).finding

    def shortest(self, trial: Trial) -> Trial:
        """Return a trial with the same finding and a short setup, if there is one."""
        if len(trial.setup.script) <= FEW_CALLS:
            return trial
        placed = trial.setup._replace(script=self.placing(trial.case.position))
        shorter = self.trial(trial.case, placed)
        is_same = shorter.finding == trial.finding and shorter.error == trial.error
        return shorter if is_same and self.reaches(trial.case, placed) else trial

    def placing(self, position: Position) -> Script:
        """Return the script that puts a game into a position by setting its fields."""
        start = self._handout.model()
        settings = [
            f"{name}={shown(value)}"
            for name, value in position.facts.items()
            if value != getattr(start, name)
        ]
        showing = [die for die in position.dice if not die.blank]
        if showing:
            settings.append(f"dice={write_faces(tuple(die.face for die in showing))}")
        if any(die.frozen for die in showing):
            settings.append("frozen")
        script = [Call(SET, arguments=tuple(settings))]
        if held := tuple(die.face for die in showing if die.held):
            script.append(Call(HOLD, (held,)))
        return tuple(script)

    def _run(self, case: Case, setup: Setup) -> Run:
        key = case.position, setup, case.first, case.calls
        if key not in self._runs:
            self._runs[key] = self._run_afresh(case, setup)
        return self._runs[key]

    def _run_afresh(self, case: Case, setup: Setup) -> Run:
        if not all(map(self._game.can_do, setup.script)):
            return Run(None)
        route: Script = () if case.method == NEW else (Call(NEW), *setup.script)
        if route and setup.changes:
            route += (Call(CHANGE, arguments=setup.changes),)
        script = (*route, *case.first, *case.calls)
        events = self._game.play(script, setup.replaced, first_look=len(route) - 1)
        lead = len(route) + len(case.first)
        before, own = events[:lead], events[lead:]
        if len(before) < lead or any(event.hangs for event in before):
            return Run(None)
        is_reached, is_exact = self._has_arrived(case, setup, events[: len(route)])
        steps = list(zip(script, events, strict=False))
        if own and own[-1].hangs:
            # We cannot tell which of the replaced methods it would still have called.
            event = own[-1]._replace(replaced=frozenset(setup.replaced))
            return Run(event, is_reached, is_exact, True, steps, lead)
        if len(own) < len(case.calls):
            return Run(None, is_reached, is_exact, hangs=True)
        return Run(joined(own), is_reached, is_exact, False, steps, lead)

    def _has_arrived(self, case: Case, setup: Setup, route: list[Event]) -> tuple[bool, bool]:
        """Return whether a setup has reached a case's position, and whether it has exactly."""
        if not route:
            return True, True
        game, position = self._game, case.position
        if setup.is_placed:
            went_well = self._can_hide(position)
        else:
            faces = sum(len(call.faces) for call in setup.script if call.name != HOLD)
            is_smooth = sum(len(event.faces) for event in route[1:]) == faces
            # A window's game is mended as it is made, and a crash as it opens is got round.
            is_whole = game.controls is not None or not (
                game.field_map.has_wrong_dice or route[0].error
            )
            went_well = is_smooth and is_whole
        is_exact = all(
            value == position.facts[name] or name in position.left_open
            for name, value in game.hidden_facts(route[-1]).items()
        )
        return went_well and self._looks_like(route[-1].after, case, setup), is_exact

    def _can_hide(self, position: Position) -> bool:
        """Whether we can set every fact of a position that no getter would show to be wrong."""
        start, field_map = self._handout.model(), self._game.field_map
        return all(
            fact.name in field_map.fields
            or (fact.name in field_map.getters or fact.when_false)
            or position.facts[fact.name] == getattr(start, fact.name)
            for fact in self._handout.facts
        )

    def _looks_like(self, seen: Seen, case: Case, setup: Setup) -> bool:
        """Whether a game is in a case's position, as far as can be seen."""
        position, first = case.position, next(iter(case.expected), None)
        for fact in self._handout.facts:
            is_on_trial = isinstance(first, Is) and first.fact is fact
            has_field = fact.name in self._game.field_map.fields
            is_excused = (
                fact.name in position.left_open
                or (setup.is_placed and has_field and fact.getter == case.method)
                # A class that does not keep track of turns can be judged on all else.
                or (fact.when_false and not has_field and not is_on_trial)
            )
            wanted = position.facts[fact.name]
            if not is_excused and seen.facts.get(fact.name, wanted) != wanted:
                return False
        return _has_dice(seen, position)


def _has_dice(seen: Seen, position: Position) -> bool:
    """Whether the dice are as in a position, in whatever order they were rolled."""
    if not position.dice:
        return True
    if all(die.blank for die in position.dice):
        return not any(die.held or die.frozen for die in seen.dice)
    is_frozen = all(die.frozen for die in seen.dice) or not any(d.frozen for d in position.dice)
    return is_frozen and _faces(seen.dice) == _faces(position.dice)


def _faces(dice: Sequence[tuple[int, bool, bool, bool]]) -> list[tuple[int, bool]]:
    return sorted((face, held) for face, held, _, _ in dice)
