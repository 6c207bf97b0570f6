"""Examines a student's window, by clicking it with no screen."""

from collections.abc import Sequence
from typing import NamedTuple

from rollhold.errors import RollholdError
from rollhold.grading.examining.examiner import Examiner
from rollhold.grading.examining.game import NeedsScreen, StudentGame
from rollhold.grading.examining.trials import FEW_CALLS, Setup, Trial, Trials
from rollhold.grading.examining.verdicts import Verdict, Verdicts, blocked_by
from rollhold.grading.handouts.calls import NEW, OPEN, Call, write_script
from rollhold.grading.handouts.handout import (
    Case,
    Control,
    Role,
    Window,
    checks_in,
    position_after,
    requirements_in,
)
from rollhold.grading.handouts.seen import PASSED, Event, Finding, Outcome
from rollhold.grading.results import Result, Status
from rollhold.grading.running.program import Step

MAX_CONTROLS = 30


class WindowResults(NamedTuple):
    results: list[Result]
    title: str | None = None  # None if the window did not open


def all_of(window: Window, status: Status, detail: str) -> WindowResults:
    """Give every check of a window the same result."""
    return WindowResults([Result(check, status, detail) for check in checks_in(window.sections)])


def open_for_replay(game: StudentGame, window: Window) -> None:
    """Open a student's window and find its controls, or raise an error that says why not."""
    try:
        faults = [result for result in Examiner(game).results() if not result.is_good]
        opened = WindowExaminer(game, window, faults).open()
    except NeedsScreen as why:
        raise RollholdError(f"The window cannot be played without a screen: {why}.") from None
    if not _is_open(opened):
        raise RollholdError(f"The window does not open: it {opened.error}.")


class WindowExaminer:
    """Plays a window. If the game's class has faults, the model stands in for its methods."""

    def __init__(self, game: StudentGame, window: Window, faults: Sequence[Result]) -> None:
        self._game, self._window, self._faults = game, window, faults
        self._constructor_is_faulty = any(fault.method == NEW for fault in faults)
        self._replaced: tuple[str, ...] = ()
        self._controls = 0  # how many the window has
        self._unsure: dict[int, str] = {}  # the names given to controls that were disabled
        self._trials = Trials(game)

    def results(self) -> WindowResults:
        try:
            opened = self.open()
            if not (opened.after.screen and _is_open(opened)):
                return self._unopened(opened.error)
            title = opened.after.screen.title
            cases = {each.name: each.cases for each in requirements_in(self._window.sections)}
            missing = self._missing_controls(has_crashed=bool(opened.error))
            verdicts = Verdicts(self._game, cases, self._trial, missing)
        except NeedsScreen as error:
            why = f"It cannot be played without a screen, so please try it yourself: {error}."
            return all_of(self._window, Status.BLOCKED, why)
        checks = checks_in(self._window.sections)
        return WindowResults([verdicts.result(check, self._shortest) for check in checks], title)

    def open(self) -> Event:
        """Open the window and find its controls. Return how the opening went."""
        game = self._game
        game.controls = {}
        if self._faults and game.can_replace:
            self._replaced = tuple(filter(self._is_in_doubt, game.names))
        if self._constructor_is_faulty:
            game.opening = Step("open", game.new_game_with(()))
        if (opened := self._opened()).error and not opened.hangs:
            game.opening = game.opening._replace(verb="force")
            opened = self._opened()
        if screen := opened.after.screen:
            self._controls = min(screen.controls, MAX_CONTROLS)
            for name in self._window.controls:
                self._find(name)
        return opened

    def _opened(self) -> Event:
        return self._game.play((Call(NEW),), self._replaced)[0]

    def _is_in_doubt(self, name: str) -> bool:
        """Whether a fault of the class may show in a method. A sound question can be left alone."""
        role, check, *_ = self._game.handout.methods[name]
        is_faulty = any(fault.check.name == check for fault in self._faults)
        return role is not Role.QUESTION or is_faulty or self._constructor_is_faulty

    def _find(self, name: str) -> None:
        """Find a control by what it does. Of several that do it, take one that is enabled.

        A disabled one may be the other player's, so it is given up if it proves to be.
        """
        found, sign = self._game.controls, self._window.controls[name].sign
        assert found is not None
        disabled = []
        for number in [*self._unused_controls(), *self._unsure]:
            found[name] = number
            trial = Trials(self._game).trial(sign, self._setup(sign))
            del found[name]
            if trial.finding != PASSED or not (trial.event and trial.event.before.screen):
                continue
            if trial.event.before.screen.enabled.get(name):
                found[name] = number
                if mistaken := self._unsure.pop(number, None):
                    del found[mistaken]
                    self._find(mistaken)
                return
            if number not in self._unsure:
                disabled.append(number)
        if disabled:
            found[name], self._unsure[disabled[0]] = disabled[0], name

    def _setup(self, case: Case) -> Setup:
        """Reach a case's position by clicks. Where a control is missing, call its method."""
        clicks = [
            call
            if self._game.can_do(call)
            else call._replace(name=self._window.controls[call.name].does)
            for call in self._window.as_clicks(case.position.routes[0])
        ]
        return Setup(tuple(clicks) if case.method != NEW else (), self._replaced)

    def _trial(self, case: Case) -> Trial:
        setup = self._setup(case)
        if not self._game.can_do(case.calls[0]):
            if self._has_playable_sibling(case):
                return Trial(case, Finding(Outcome.EXCUSED), setup)
            return self._round_a_dead_control(case, setup)
        control = self._trial(case.control).event if case.control else None
        trial = self._trials.trial(case, setup, control)
        if not trial.is_failed:
            return _as_told(trial)
        could_be_the_class = self._faults and (
            not self._replaced or not self._trials.is_certain(trial)
        )
        if not self._trials.reaches(case, setup):
            # Another fault has led the clicks astray. A pass from the right position still counts.
            placed = setup._replace(script=self._trials.placing(case.position))
            if (trial := self._trials.trial(case, placed, control)).finding == PASSED:
                return trial
        elif not could_be_the_class:
            return _as_told(trial)
        return Trial(case, Finding(Outcome.UNSEEN), setup)

    def _has_playable_sibling(self, case: Case) -> bool:
        """Whether a case's requirement can be judged by other cases, whose controls work."""
        own = next((r.cases for r in requirements_in(self._window.sections) if case in r.cases), ())
        return any(self._game.can_do(other.calls[0]) for other in own)

    def _round_a_dead_control(self, case: Case, setup: Setup) -> Trial:
        """Call a dead control's method, and then click one that brings the window up to date.

        The dead one itself often does. What is right after that counts, and what is wrong does not.
        """
        found, (click,) = self._game.controls, case.calls
        assert found is not None
        call = click._replace(name=self._window.controls[click.name].does)
        helped = Case(case.position, click.name, *case.expected, first=write_script((call,)))
        trial = Trial(case, Finding(Outcome.EXCUSED), setup)
        for number in self._unused_controls():
            found[click.name] = number
            tried = Trials(self._game).trial(helped, setup)
            del found[click.name]
            if (event := tried.event) and event.after.screen != event.before.screen:
                return (
                    tried
                    if tried.finding == PASSED
                    else trial._replace(finding=Finding(Outcome.UNSEEN))
                )
        return trial

    def _unused_controls(self) -> list[int]:
        return sorted(set(range(self._controls)) - set((self._game.controls or {}).values()))

    def _shortest(self, trial: Trial) -> Trial:
        """Show the same fault with the fields set and one click, if a route is long."""
        case, handout, route = trial.case, self._game.handout, trial.case.position.routes[0]
        if len(route) <= FEW_CALLS or not trial.event:
            return trial
        before = position_after(handout.model(), handout.facts, route[:-1])
        setup = Setup((*self._trials.placing(before), self._setup(case).script[-1]), self._replaced)
        shorter = self._trials.trial(case, setup, trial.event.control)
        return _as_told(shorter) if shorter.finding == trial.finding else trial

    def _missing_controls(self, has_crashed: bool) -> dict[str, Verdict]:
        """Fail the requirement that asks for each control that was not found.

        A crash on opening may be why. The first requirement is then left to be charged for that.
        """
        faults, requirements = {}, list(requirements_in(self._window.sections))
        is_sure = not has_crashed and (self._replaced or not self._faults)
        for name, control in reversed(list(self._window.controls.items())):
            owner = next(each for each in requirements if control.sign in each.cases)
            if name in (self._game.controls or ()) or (has_crashed and owner is requirements[0]):
                continue
            failed = Verdict(Outcome.FAILED, name, fault=self._why_missing(control))
            faults[owner.name] = failed if is_sure else Verdict(Outcome.UNSEEN)
        return faults

    def _why_missing(self, control: Control) -> str:
        method = self._game.handout.name_of(control.does)
        needs = f"must be in the window, have a listener, and call {method}"
        working = [self._window.controls[name].does for name in self._game.controls or ()]
        if control.does in working:  # either player's does the same, so we cannot be sure whose
            return (
                f"Only one button calls {method}, so {control.words} seems not to work. "
                f"Each player's {needs}."
            )
        return f"No button or menu item does the work of {control.words}. It {needs}."

    def _unopened(self, error: str) -> WindowResults:
        first, *others = checks_in(self._window.sections)
        fault = f"The window does not open: it {error}."
        blocked = (Result(check, Status.BLOCKED, blocked_by(fault)) for check in others)
        return WindowResults([Result(first, Status.FAILED, fault), *blocked])


def _is_open(opened: Event) -> bool:
    """Whether there is a window to play, even if something went wrong as it opened."""
    return not opened.error or bool(opened.after.screen and opened.after.screen.controls)


def _as_told(trial: Trial) -> Trial:
    """Make a trial's setup say that it opens the window."""
    return trial._replace(setup=trial.setup._replace(script=(Call(OPEN), *trial.setup.script)))
