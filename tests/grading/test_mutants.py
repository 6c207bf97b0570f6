"""Small wrong changes, made mechanically. ROLLHOLD_MUTANTS=all tries every one."""

import os
import random
import re

import pytest

from rollhold.grading.marking.results import Status
from tests.grading.students import bad, every_solution, grade, solution
from tests.support import ROOT

pytestmark = pytest.mark.slow

SAMPLE = 28  # for each of the four solutions
SWAPS = [
    *((" >= ", " > "), (" < ", " <= "), (" == ", " != "), (" != ", " == "), (r" \+= ", " = ")),
    *(
        (r" \+ ", " - "),
        (" && ", " || "),
        (r" \|\| ", " && "),
        (" and ", " or "),
        (" or ", " and "),
    ),
    *((r"\btrue\b", "false"), (r"\bfalse\b", "true"), ("True", "False"), ("False", "True")),
    *(("d1", "d2"), ("score1", "score2"), (r"\bplayer\b", "computer"), (r"\bcomputer\b", "player")),
    (r"(?<![\w.])\d+\b", lambda number: str(int(number[0]) + 1)),
    (r"(?<![\w.])[1-9]\d*\b", lambda number: str(int(number[0]) - 1)),
]
# Changes that break no requirement, as the method and its changed line.
HARMLESS = (ROOT / "tests/grading/solutions/harmless.txt").read_text(encoding="utf-8")


def mutants(name):
    """Each change as a label, and the whole changed file."""
    lines, method = solution(name).splitlines(), ""
    for at, line in enumerate(lines):
        if found := re.search(r"^    (?:def|public|private)\b[^=(]*?(\w+)\(", line):
            method = found[1]
        code = re.sub(r'"[^"]*"', lambda text: "_" * len(text[0]), line)
        changes = [
            line[: found.start()] + (new(found) if callable(new) else new) + line[found.end() :]
            for old, new in SWAPS
            for found in re.finditer(old, code)
        ]
        if re.fullmatch(r" {8,}(self\.|die\.|print|System|[\w.]+(\(| \+?= )).*[^:{]", line):
            changes.append(re.match(" *", line)[0] + ("pass" if name.endswith("py") else ";"))
        for change in changes:
            is_gone = change.strip() in ("pass", ";")
            label = f"{name} {method}: {'without ' + line.strip() if is_gone else change.strip()}"
            yield label, "\n".join([*lines[:at], change, *lines[at + 1 :]])


@every_solution
def test_each_wrong_change_is_caught(name, monkeypatch):
    # Only being caught matters here, so a mutant is tried no further once it has shown a fault.
    try_script = Examiner._try
    monkeypatch.setattr(
        Examiner, "_try", lambda self, script: () if self._faults else try_script(self, script)
    )
    chosen, harmless = list(mutants(name)), set(HARMLESS.splitlines())
    if os.environ.get("ROLLHOLD_MUTANTS") != "all":
        wrong = [each for each in chosen if each[0] not in harmless]
        chosen = random.Random(1).sample(wrong, SAMPLE)
    original, *reports = grade(name, solution(name), *(text for _, text in chosen))
    assert bad(original) == {}
    outcomes = {label: report for (label, _), report in zip(chosen, reports, strict=True)}
    # A mutant that does not compile shows nothing about the checks, so it must be a rare one.
    refused = {label: report.problem for label, report in outcomes.items() if report.problem}
    assert len(refused) <= len(outcomes) / 10, refused
    assert all(re.search(r"\.java:\d+: error|SyntaxError", why) for why in refused.values()), (
        refused
    )
    passed = {label for label, report in outcomes.items() if not report.having(Status.FAILED)}
    assert "\n".join(sorted((passed - refused.keys()) ^ (harmless & outcomes.keys()))) == ""
