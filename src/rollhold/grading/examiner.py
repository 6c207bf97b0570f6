"""Runs a handout's scripts on one solution, and makes a result of each check."""

from collections.abc import Iterator
from functools import partial

from rollhold.errors import RollholdError, quoted
from rollhold.grading.handouts.calls import NEW, Call, Script, in_words, shrink, write_script
from rollhold.grading.handouts.judge import Finding, Handout, Seen, shown
from rollhold.grading.marking.results import Check, Result, Status
from rollhold.grading.running.program import Program, Stopped


class Examiner:
    def __init__(self, program: Program, handout: Handout) -> None:
        self._program, self._handout = program, handout
        self._met: set[str] = set()
        self._faults: dict[str, tuple[Script, str]] = {}
        self._doubts: dict[str, tuple[Script, str]] = {}
        self._settled: set[str] = set()  # faults that are not to be shrunk or replaced
        self._deadly: set[str] = set()  # calls that stop the host, so are not made again

    def results(self) -> list[Result]:
        self.choose_getters()
        if wanted := self._program.constructor_parameters:
            fault = f"The constructor should take no parameters, and takes {wanted}."
            self._faults["constructor"] = (), fault
            self._settled.add("constructor")
        for script in self._handout.scripts():
            for calls, finding in self._try(script):
                self._note(calls, finding)
        for name, got in self._program.wrong_types.items():
            self._fail_method(name, f"{name} gave {got}.")
        if "getDie" in self._program.watched:
            self._met.add("get-die")
        return [self._result(check) for check in self._handout.checks]

    def choose_getters(self) -> None:
        """Watch only the getters that work and change nothing. Any other would spoil all checks."""
        program = self._program
        for name, method in self._handout.methods.items():
            if name not in program.names:
                self._fail_method(name, f"There is no method {name}.")
            elif method.returns or name == "getDie":
                if fault := self._getter_fault(name):
                    self._fail_method(name, fault)
                else:
                    program.watched.append(name)

    def _getter_fault(self, name: str) -> str:
        program, trusted, script = self._program, self._program.watched, self._handout.getter_script
        seen = None
        for made, call in enumerate((Call(NEW), *script)):
            if not program.can_do(call) or call.name in self._deadly:
                break
            try:
                seen = program.do(call, seen).after
            except Stopped:
                self._deadly.add(call.name)
                break
            program.watched = [*trusted, name]
            try:
                once, twice = program.look(), program.look()
            except Stopped as stop:
                return f"{in_words(script[:made])}, {name}: {stop}."
            finally:
                program.watched = trusted
            if once != twice or program.look() != seen:
                return (
                    f"{in_words(script[:made])}, {name}: it should change nothing, "
                    f"and changed the game."
                )
        return ""

    def _fail_method(self, name: str, fault: str) -> None:
        check = self._handout.methods[name].check
        if check not in self._settled:
            self._faults[check] = (), fault
            self._settled.add(check)

    def _try(self, script: Script) -> Iterator[tuple[Script, Finding]]:
        """Each finding, with the calls that led to it."""
        judge, seen = self._handout.judge(), Seen({}, (), 0)
        for made, call in enumerate((Call(NEW), *script)):
            check = judge.check_for(call, seen)
            kind = f"{call.name} {check}"
            if kind in self._deadly or not self._program.can_do(call):
                return
            try:
                event = self._program.do(call, seen)
                error = event.error
            except Stopped as stop:
                error = str(stop)
                self._deadly.add(kind)
            if error:
                yield from [(script[:made], Finding(check, error))] if check else []
                return
            judge.follow(event, check)
            yield from ((script[:made], finding) for finding in judge.findings)
            judge.findings.clear()
            seen = event.after
            if len(seen.dice) < self._handout.dice:
                return  # with dice that are not ours, nothing more would be repeatable

    def _note(self, calls: Script, finding: Finding) -> None:
        check = finding.check
        self._met.add(check)
        if finding.doubt:
            self._doubts.setdefault(check, (calls, finding.doubt))
        known = self._faults.get(check)
        if (
            finding.fault
            and check not in self._settled
            and (not known or len(calls) < len(known[0]))
        ):
            self._faults[check] = calls, finding.fault

    def _result(self, check: Check) -> Result:
        name = check.name
        cause = next((need for need in check.needs if need in self._faults), None)
        if name in self._settled:
            return Result(check, Status.FAILED, self._faults[name][1])
        if name in self._faults and not cause:
            calls = shrink(self._faults[name][0], partial(self._shows, name))
            return Result(check, Status.FAILED, _sentence(*self._faults[name]), write_script(calls))
        if name in self._faults or name not in self._met:
            cause = self._root_of(cause or self._likely_cause(check))
            return Result(check, Status.BLOCKED, f"It cannot be judged until {cause} passes.")
        if name in self._doubts:
            return Result(check, Status.UNSURE, _sentence(*self._doubts[name]))
        return Result(check, Status.PASSED)

    def _shows(self, check: str, script: Script) -> bool:
        """Whether these calls show the fault too. If so, they are the ones to report."""
        for calls, finding in self._try(script):
            if finding.check == check and finding.fault and calls == script:
                self._faults[check] = calls, finding.fault
                return True
        return False

    def _likely_cause(self, check: Check) -> str:
        """A method that is missing or unsound, or else the nearest fault in the handout's order."""
        order = [each.name for each in self._handout.checks]
        here = order.index(check.name)
        return min(
            self._faults,
            key=lambda name: (
                name not in self._settled,
                order.index(name) > here,
                abs(order.index(name) - here),
            ),
            default="every other check",
        )

    def _root_of(self, name: str) -> str:
        needs = next((each.needs for each in self._handout.checks if each.name == name), ())
        deeper = next((need for need in needs if need in self._faults), None)
        return self._root_of(deeper) if deeper and name not in self._settled else name


def _sentence(calls: Script, what: str) -> str:
    return f"{in_words(calls)}: {what}."


def replay(program: Program, handout: Handout, script: Script) -> Iterator[str]:
    """What a student's class does with some calls, as lines to show."""
    Examiner(program, handout).choose_getters()
    seen = None
    for call in (Call(NEW), *script):
        if not program.can_do(call) or call.name in (*program.watched, "getDie"):
            raise RollholdError(
                f"{quoted(call.name)} is no method that makes a move in this class."
            )
        yield f"> {write_script((call,))}"
        try:
            event = program.do(call, seen)
        except Stopped as stop:
            yield f"  {stop}"
            return
        seen, error = event.after, event.error.replace("than it should", "than were given")
        yield from (f"  | {line}" for line in event.printed.splitlines()[:200])
        dice = " ".join("-" if die.blank else f"{die.face}{'*' * die.held}" for die in seen.dice)
        values = (f"{name} {shown(value)}" for name, value in seen.values.items())
        yield f"  {', '.join([f'dice {dice}', *values, *filter(None, [error])])}"
