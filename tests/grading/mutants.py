"""Small wrong changes to the right solutions, made mechanically."""

import re

from tests.grading.students import solution
from tests.support import ROOT

SWAPS = [
    *((" >= ", " > "), (" < ", " <= "), (" == ", " != "), (" != ", " == ")),
    *((r" \+= ", " = "), (r"(?<!_) \+ (?!_)", " - ")),
    *((" && ", " || "), (r" \|\| ", " && "), (" and ", " or "), (" or ", " and ")),
    *((r"\btrue\b", "false"), (r"\bfalse\b", "true"), ("True", "False"), ("False", "True")),
    *(("d1", "d2"), ("score1", "score2"), (r"\bplayer\b", "computer"), (r"\bcomputer\b", "player")),
    (r"(?<![\w.])\d+\b", lambda number: str(int(number[0]) + 1)),
    (r"(?<![\w.])[1-9]\d*\b", lambda number: str(int(number[0]) - 1)),
]
# In a window, the usual slip is to copy one player's line for the other.
WINDOW_SWAPS = [("(?<=roll|pass|abel|core)1", "2"), ("(?<=roll|pass|abel|core)2", "1")]
# Changes that break no requirement, by their labels.
_LISTED = (ROOT / "tests/grading/solutions/harmless.txt").read_text(encoding="utf-8")
HARMLESS = {line for line in _LISTED.splitlines() if line and not line.startswith("#")}


def mutants(name):
    """Yield each change to a solution, as a label and the whole changed file."""
    lines, method = solution(name).splitlines(), ""
    for at, line in enumerate(lines):
        if found := re.search(r"^    (?:def|public|private)\b[^=(]*?(\w+)\(", line):
            method = found[1]
        for change in _changes(name, line):
            is_gone = change.strip() in ("pass", ";")
            label = f"{name} {method}: {'without ' + line.strip() if is_gone else change.strip()}"
            yield label, "\n".join([*lines[:at], change, *lines[at + 1 :]])


def _changes(name, line):
    if re.match(r"    private \w+ \w+(,| = new J)", line):
        return  # a change to a field's name would not compile
    code = re.sub(r'"[^"]*"', lambda text: "_" * len(text[0]), line)
    swaps = SWAPS + WINDOW_SWAPS * ("GUI" in name)
    for old, new in swaps:
        for found in re.finditer(old, code):
            yield (
                line[: found.start()] + (new(found) if callable(new) else new) + line[found.end() :]
            )
    if re.fullmatch(r" {8,}(self\.|die\.|print|System|[\w.]+(\(| \+?= )).*[^:{]", line):
        yield re.match(" *", line)[0] + ("pass" if name.endswith("py") else ";")
