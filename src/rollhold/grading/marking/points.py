"""A teacher's own points: a small file with a line for each check that is to differ."""

import re
from difflib import get_close_matches
from itertools import groupby
from pathlib import Path

from rollhold.errors import RollholdError, quoted
from rollhold.grading.results import Check
from rollhold.system.files import decode

LEFT_OUT = ("off", "skip", "no", "false", "omit")
MOST_POINTS = 1000


def write_points(checks: list[Check]) -> str:
    lines = ["# Change a check's points, or put `off` to leave it out. Then use --points FILE."]
    for title, own in groupby(checks, key=lambda check: check.section):
        lines += ["", f"# {title}"]
        lines += [f"{f'{c.name} = {c.points:g}':<22}# {c.requirement}" for c in own]
    return "\n".join(lines)


def read_points(path: Path, checks: list[Check]) -> list[Check]:
    with path.open("rb") as file:
        text = decode(file.read(1_000_000))
    names, chosen = [check.name for check in checks], dict[str, float | None]()
    for number, line in enumerate(text.splitlines(), start=1):
        if not (line := line.partition("#")[0].strip().rstrip("\x1a,;").lower()):
            continue
        try:
            name, points = _read_line(line, names)
            if name in chosen:
                raise RollholdError(f"{name} is given twice.")
        except RollholdError as error:
            raise RollholdError(f"{path}, line {number}: {error}") from None
        chosen[name] = points
    given = [(check, chosen.get(check.name, check.points)) for check in checks]
    if not (
        kept := [check._replace(points=points) for check, points in given if points is not None]
    ):
        raise RollholdError(f"{path} leaves out every check.")
    return kept


def _read_line(line: str, names: list[str]) -> tuple[str, float | None]:
    found = re.fullmatch(
        r"""["']?([\w-]+)["']?\s*[\s=:,;]\s*["']?(\w+|\d*[.,]\d{1,2})["']?""", line
    )
    if not found:
        raise RollholdError(
            f"write a check and its points, such as `{names[0]} = 2`, not {quoted(line)}."
        )
    name, value = found[1].replace("_", "-"), found[2].replace(",", ".")
    if name not in names:
        near = get_close_matches(name, names, n=1)
        advice = f"Did you mean {near[0]}?" if near else "--list prints them all."
        if name.startswith("window-") and not any(each.startswith("window-") for each in names):
            advice = "The window's checks need --window."
        raise RollholdError(f"there is no check {quoted(name)}. {advice}")
    if value in LEFT_OUT:
        return name, None
    if not re.fullmatch(r"[0-9.]+", value) or float(value) > MOST_POINTS:
        raise RollholdError(
            f"points run from 0 to {MOST_POINTS:,}, or are `off`, unlike {quoted(value)}."
        )
    return name, float(value)
