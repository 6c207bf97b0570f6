"""Examines one class: finds the methods that are at fault, and charges each fault once."""

from collections.abc import Iterator, Sequence

from rollhold.grading.examining.game import StudentGame
from rollhold.grading.examining.trials import Setup, Trial, Trials
from rollhold.grading.examining.verdicts import Verdict, Verdicts
from rollhold.grading.handouts.calls import HOLD, NEW, write_script
from rollhold.grading.handouts.expectations import Is, Rolls
from rollhold.grading.handouts.handout import (
    Case,
    Position,
    Requirement,
    Role,
    checks_in,
    position_after,
    requirements_in,
)
from rollhold.grading.handouts.seen import PASSED, Finding, Outcome
from rollhold.grading.results import Result


class Examiner:
    def __init__(self, game: StudentGame) -> None:
        self._game, self._handout, self._trials = game, game.handout, Trials(game)
        self._requirements = {each.name: each for each in requirements_in(self._handout.sections)}
        self._cases: dict[str, list[Case]] = {name: [] for name in self._requirements}
        self._uncharged: list[Case] = []
        # For each method, the faulty ones that are replaced when its own cases fail.
        self._replaced: dict[str, tuple[str, ...]] = {}

    def results(self) -> list[Result]:
        """Return the result of each of the handout's checks."""
        for requirement in self._requirements.values():
            self._share_out(requirement, requirement.cases)
        self._find_faulty_methods()
        verdicts = Verdicts(self._game, self._cases, self._final_trial, self._plain_faults())
        checks = checks_in(self._handout.sections)
        return [verdicts.result(check, self._plainest) for check in checks]

    def _plainest(self, trial: Trial) -> Trial:
        """Return the trial that shows a failure best: in few steps, and in the method that has it.

        A helper that no check judges may be written in another way, so its own cases are not
        charged. But if it fails one, and a right helper mends this failure, the fault is there.
        """
        for case in self._uncharged:
            replaced = (*trial.setup.replaced, case.method)
            if (
                trial.is_failed
                and self._game.can_do(case.calls[0])
                and self._best_trial(case).is_failed
            ):
                helped = self._trials.judge(trial.case, replaced)
                if helped.finding == PASSED and case.method in helped.replaced:
                    return self._trials.shortest(self._best_trial(case))
        return self._trials.shortest(trial)

    def _share_out(self, requirement: Requirement, cases: Sequence[Case]) -> None:
        """Give cases to a requirement. Those that call its helper indirectly go to the caller."""
        helper = self._helper_of(requirement)
        own = [case for case in cases if case.method == helper or not helper]
        for case in own:
            is_charged = helper or not self._is_helper(case.method)
            cases_here = self._cases[requirement.name] if is_charged else self._uncharged
            cases_here.append(case)
        if requirement.caller and (others := [case for case in cases if case not in own]):
            self._share_out(self._requirements[requirement.caller], others)

    def _helper_of(self, requirement: Requirement) -> str:
        """Return the private helper by which a requirement is judged, or "" if there is none."""
        methods = (case.method for case in requirement.cases if self._game.can_do(case.calls[0]))
        first = next(methods, "")
        if not (requirement.caller and first and self._is_helper(first)):
            return ""
        outside = (case for case in requirement.cases if case.method != first)
        is_graded = self._handout.helpers_are_graded
        return first if is_graded or not all(map(self._is_clean, outside)) else ""

    def _is_helper(self, method: str) -> bool:
        return self._handout.methods[method].role is Role.HELPER

    def _find_faulty_methods(self) -> None:
        """Suspect each method that fails a case. Clear it if it passes with the others replaced."""
        suspects = [method for method in self._handout.methods if not self._passes_all(method)]
        for case in list(self._unexplained_steps(suspects)):
            self._cases[self._handout.methods[case.method].check].append(case)
            suspects = [m for m in self._handout.methods if m in (*suspects, case.method)]
        for method in self._handout.methods:
            self._replaced[method] = tuple(each for each in suspects if each not in (method, NEW))
            if method in suspects and self._passes_all(method):
                suspects.remove(method)

    def _passes_all(self, method: str) -> bool:
        cases = (case for own in self._cases.values() for case in own if case.method == method)
        return all(map(self._is_clean, cases))

    def _is_clean(self, case: Case) -> bool:
        return self._best_trial(case).is_clean

    def _best_trial(self, case: Case) -> Trial:
        """Try a case on the class as it is. If that fails, try it with faulty methods replaced."""
        plain, replaced = self._trials.judge(case), self._replaced.get(case.method)
        if not replaced or (plain.is_clean and plain.finding.outcome <= Outcome.DOUBTFUL):
            return plain
        helped = self._trials.judge(case, replaced)
        if helped.replaced and not self._game.can_replace:
            return Trial(case, Finding(Outcome.UNSEEN), plain.setup)
        is_same = (helped.finding, helped.error) == (plain.finding, plain.error)
        return plain._replace(event=helped.event) if is_same else helped

    def _final_trial(self, case: Case) -> Trial:
        """Return a case's trial. A failure that our own meddling may have caused does not count."""
        trial = self._best_trial(case)
        if trial.is_failed and trial.replaced:
            # Our stand-in cannot do the faulty method's work on fields that we know nothing of.
            helped = self._trials.judge(case, self._replaced[case.method])
            if PASSED in self._trials.with_other_spares(helped):
                return Trial(case, Finding(Outcome.EXCUSED), trial.setup)
        if trial.is_failed and (trial.setup.is_placed or trial.setup.replaced):
            played = self._trials.trial(case, Setup(case.position.routes[-1]))
            is_real = case.position not in self._trials.missed and played.finding == trial.finding
            if not (is_real or self._trials.is_certain(trial)):
                return Trial(case, Finding(Outcome.UNSEEN), trial.setup)
        return trial

    def _unexplained_steps(self, suspects: Sequence[str]) -> Iterator[Case]:
        """Look for a fault that no case has shown, in the play that leads up to the cases.

        If that play missed its position although it calls no suspected method, one of its calls
        must be wrong. Yield a new case for the first such call.
        """
        innocent = set(self._game.names) - set(suspects)
        askers = {fact.getter for fact in self._handout.facts} | {NEW}
        if not askers.isdisjoint(suspects):
            return
        for position in list(self._trials.missed):
            route = position.routes[0]
            if position.left_open or any(call.name not in (*innocent, HOLD) for call in route):
                continue
            if case := next((c for c in self._steps(position) if not self._is_clean(c)), None):
                yield case
                return

    def _steps(self, position: Position) -> Iterator[Case]:
        """Yield a case for each call of a position's route, which expects what the model does."""
        handout, route = self._handout, position.routes[0]
        stops = [
            position_after(handout.model(), handout.facts, route[:at])
            for at in range(len(route) + 1)
        ]
        for before, call, after in zip(stops, route, stops[1:], strict=False):
            if call.name != HOLD:
                shown = (fact for fact in handout.facts if not fact.hidden_up_to)
                expected = [Is(fact, after.facts[fact.name]) for fact in shown]
                before = Position(before.facts, before.dice if position.dice else (), before.routes)
                yield Case(before, write_script((call,)), *expected, Rolls(len(call.faces)))

    def _plain_faults(self) -> dict[str, Verdict]:
        """Return the faults that need no case: missing methods, and a constructor's parameters."""
        methods, faults = self._handout.methods, {}
        for name in self._handout.public_methods:
            if name not in self._game.names:
                fault = f"There is no method {self._handout.name_of(name)}."
                faults[methods[name].check] = Verdict(Outcome.FAILED, name, fault=fault)
        if wanted := self._game.program.described.parameters:
            fault = f"The constructor should take no parameters, and takes {wanted}."
            faults[methods[NEW].check] = Verdict(Outcome.FAILED, NEW, fault=fault)
        return faults
