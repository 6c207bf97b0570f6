"""Wrong versions of the right solutions, made mechanically: small changes, and beginners' slips."""

import random
import re
from typing import NamedTuple

from tests.grading.students import WINDOW, solution
from tests.support import ROOT

SWAPS = [
    *((" >= ", " > "), (" < ", " <= "), (" == ", " != "), (" != ", " == ")),
    *((r" \+= ", " = "), (r"(?<!_) \+ (?!_)", " - ")),
    *((" && ", " || "), (r" \|\| ", " && "), (" and ", " or "), (" or ", " and ")),
    *((r"\btrue\b", "false"), (r"\bfalse\b", "true"), ("True", "False"), ("False", "True")),
    *(("d1", "d2"), ("score1", "score2"), (r"\bplayer\b", "computer"), (r"\bcomputer\b", "player")),
    # These two, and the first two above, also put each loop one out.
    (r"(?<![\w.])\d+\b", lambda number: str(int(number[0]) + 1)),
    (r"(?<![\w.])[1-9]\d*\b", lambda number: str(int(number[0]) - 1)),
]
# In a window, the usual slip is to copy one player's line for the other.
WINDOW_SWAPS = [("(?<=roll|pass|abel|core)1", "2"), ("(?<=roll|pass|abel|core)2", "1")]
PLACEHOLDERS = {"void": "", "int": "return 0;", "boolean": "return false;"}
# Changes that break no requirement, by their labels.
_LISTED = (ROOT / "tests/grading/solutions/harmless.txt").read_text(encoding="utf-8")
HARMLESS = {line for line in _LISTED.splitlines() if line and not line.startswith("#")}
_HEADING = re.compile(r"^    (?:def|public|private)\b[^=(]*?(\w+)\(")


class Mutant(NamedTuple):
    name: str
    methods: tuple[str, ...]  # where its slips are
    what: str
    changes: dict[int, str]  # the new text of some lines

    @property
    def label(self):
        return f"{self.name} {' and '.join(self.methods)}: {self.what}"

    @property
    def text(self):
        lines = enumerate(solution(self.name).splitlines())
        return "\n".join(self.changes.get(at, line) for at, line in lines)


def mutants(name):
    """Yield each mutant of a solution that has one slip."""
    lines, method = solution(name).splitlines(), ""
    for at, line in enumerate(lines):
        if found := _HEADING.search(line):
            method = found[1]
            if changes := _unfinished(name, lines, at):
                yield Mutant(name, (method,), "unfinished", changes)
        for change in _changes(name, line):
            is_gone = change.strip() in ("pass", ";")
            what = f"without {line.strip()}" if is_gone else change.strip()
            yield Mutant(name, (method,), what, {at: change})


def pairs_of(singles, number):
    """Return some mutants that have two of these slips, in different methods."""
    rng, pairs = random.Random(3), []
    harmful = [each for each in singles if each.label not in HARMLESS]
    while len(pairs) < number:
        one, other = rng.sample(harmful, 2)
        if one.methods != other.methods:
            methods, what = one.methods + other.methods, f"{one.what} AND {other.what}"
            pairs.append(Mutant(one.name, methods, what, one.changes | other.changes))
    return pairs


def _changes(name, line):
    if re.match(r"    private \w+ \w+(,| = new J)", line):
        return  # a change to a field's name would not compile
    code = re.sub(r'"[^"]*"', lambda text: "_" * len(text[0]), line)
    for old, new in SWAPS + WINDOW_SWAPS if name == WINDOW else SWAPS:
        for found in re.finditer(old, code):
            swapped = new(found) if callable(new) else new
            yield line[: found.start()] + swapped + line[found.end() :]
    if re.fullmatch(r" {8,}(self\.|die\.|print|System|[\w.]+(\(| \+?= )).*[^:{]", line):
        yield re.match(" *", line)[0] + ("pass" if name.endswith("py") else ";")  # it is forgotten
    # A local hides the field that was meant.
    if name.endswith(".py") and re.match(r" {8,}self\.\w+ = ", line):
        yield line.replace("self.", "", 1)
    elif found := re.fullmatch(r"( {8,})\w+ = (\d+|true|false|new GVdie\(\));", line):
        yield f"{found[1]}var {line.strip()}"


def _unfinished(name, lines, start):
    """Return the changes that leave a method as it is in a skeleton."""
    heading = lines[start]
    if re.search(r"__init__|public \w+\(|main\(", heading):
        return {}  # with none of its fields there is no game, and each line has its own mutants
    if name.endswith(".py"):
        end = [*lines, ""].index("", start)
        return {start + 1: "        pass", **dict.fromkeys(range(start + 2, end), "")}
    *_, returns, _ = heading.partition("(")[0].split()
    end = start if heading.endswith("}") else lines.index("    }", start)
    stub = f"{heading.partition('{')[0]}{{ {PLACEHOLDERS.get(returns, 'return null;')} }}"
    return {start: stub, **dict.fromkeys(range(start + 1, end + 1), "")}
