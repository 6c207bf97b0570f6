"""Turns the trials of each requirement's cases into its result."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from rollhold.grading.examining.failures import failure_of, script_of
from rollhold.grading.examining.game import StudentGame
from rollhold.grading.examining.trials import Trial
from rollhold.grading.handouts.calls import NEW, write_script
from rollhold.grading.handouts.handout import Case
from rollhold.grading.handouts.seen import Finding, Outcome
from rollhold.grading.results import Check, Result, Status


class Verdict(NamedTuple):
    """How one requirement came out."""

    outcome: Outcome
    method: str = ""  # the one that has the fault
    trial: Trial | None = None  # the one that decided
    fault: str = ""  # for one that no trial shows, such as a missing method
    cause: str = ""  # the failed check that is in the way, if that is known


class Verdicts:
    """Judges requirements by their cases. `judge` tries one case."""

    def __init__(
        self,
        game: StudentGame,
        cases: Mapping[str, Sequence[Case]],
        judge: Callable[[Case], Trial],
        settled: Mapping[str, Verdict],
    ) -> None:
        self._game, self._cases, self._judge = game, cases, cache(judge)
        self._verdicts = dict(settled)
        self._under_way: set[str] = set()
        for name in cases:
            self._verdict(name)
        self._charge_errors()

    def result(self, check: Check, shorten: Callable[[Trial], Trial]) -> Result:
        """Return one check's result. `shorten` may find a shorter way to show a failure."""
        outcome, method, trial, fault, cause = self._verdicts[check.name]
        if outcome is Outcome.PASSED:
            return Result(check, Status.PASSED)
        if outcome in (Outcome.EXCUSED, Outcome.UNSEEN):
            why = self._why_blocked(cause or self._likely_cause(trial), shorten)
            return Result(check, Status.BLOCKED, why)
        status = Status.FAILED if outcome is Outcome.FAILED else Status.UNSURE
        if not trial:
            return Result(check, status, fault, method=method)
        failure = failure_of(trial := shorten(trial), self._game)
        replay = (write_script(script_of(trial)) or NEW) if status is Status.FAILED else ""
        detail = " ".join(failure.lines())
        return Result(check, status, detail, replay, method=trial.case.method, failure=failure)

    def _why_blocked(self, cause: str, shorten: Callable[[Trial], Trial]) -> str:
        """Give the fault that is in the way. Its check may be off, so its name would not do."""
        if not cause:
            return "It cannot be judged until the class's other faults are mended."
        _, _, trial, fault, _ = self._verdicts[cause]
        return blocked_by(failure_of(shorten(trial), self._game).lead if trial else fault)

    def _verdict(self, name: str) -> Verdict:
        if name not in self._verdicts and name in self._cases and name not in self._under_way:
            self._under_way.add(name)  # two requirements may each need the other
            self._verdicts[name] = self._decide(self._cases[name])
        return self._verdicts.get(name, Verdict(Outcome.PASSED))

    def _decide(self, cases: Sequence[Case]) -> Verdict:
        """Fail at the first case that fails. Otherwise, take the worst of those that apply."""
        verdicts, excused = list[Verdict](), list[Verdict]()
        for case in cases:
            trial = self._judge(case)
            verdict = Verdict(trial.finding.outcome, case.method, trial)
            if cause := self._excuse(case, trial):
                excused.append(Verdict(Outcome.EXCUSED, cause=cause))
            elif trial.is_failed:
                return verdict
            else:
                (excused if verdict.outcome is Outcome.EXCUSED else verdicts).append(verdict)
        fallback = max(excused, key=lambda each: bool(each.cause), default=Verdict(Outcome.UNSEEN))
        return max(verdicts, key=lambda each: each.outcome, default=fallback)

    def _excuse(self, case: Case, trial: Trial) -> str:
        """Return a check that has been charged for what went wrong in a trial, if there is one."""
        if not (trial.is_failed or trial.hangs):
            return ""
        for name in case.needs:
            need = self._verdict(name)
            if need.outcome is Outcome.FAILED and need.method not in trial.replaced:
                return name
            if need.cause:
                return need.cause
        for name, each in self._verdicts.items():
            is_same_hang = each.method == case.method and each.trial and each.trial.hangs
            if trial.hangs and each.outcome is Outcome.FAILED and is_same_hang:
                return name
        return ""

    def _charge_errors(self) -> None:
        """Fail a requirement for each error that came after all of a call's work was done."""
        failed = [each for each in self._verdicts.values() if each.outcome is Outcome.FAILED]
        charged = {each.trial.error for each in failed if each.trial}
        for name, cases in self._cases.items():
            if self._verdicts[name].outcome > Outcome.DOUBTFUL:
                continue
            for case in cases:
                trial = self._judge(case)
                if trial.error and trial.error not in charged and not trial.is_failed:
                    charged.add(trial.error)
                    trial = trial._replace(finding=Finding(Outcome.FAILED, trial.error))
                    self._verdicts[name] = Verdict(Outcome.FAILED, case.method, trial)
                    break

    def _likely_cause(self, trial: Trial | None) -> str:
        """Return the failed check that has most likely kept a trial from being judged."""
        called = {call.name for call in script_of(trial)} if trial else set()
        was_played = bool(trial and trial.event)

        def suspicion(name: str) -> tuple[bool, bool]:
            verdict = self._verdicts[name]
            stops_play = not verdict.trial or verdict.trial.hangs  # it is missing, or never ends
            return stops_play and not was_played, verdict.method in called

        failed = [name for name, each in self._verdicts.items() if each.outcome is Outcome.FAILED]
        return max(failed, key=suspicion, default="")


def blocked_by(fault: str) -> str:
    return f"It cannot be judged until this is mended: {fault}"
