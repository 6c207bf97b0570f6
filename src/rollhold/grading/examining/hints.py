"""Begins the teacher's reading: finds what the handouts ask of a student's style.

A hint costs nothing. It only offers the deduction of the same name.
"""

import re
from collections.abc import Iterator, Sequence

from rollhold.games.words import listed
from rollhold.grading.handouts.catalogue import handout_for
from rollhold.grading.handouts.handout import Handout
from rollhold.grading.listings import Hint, Listing, Style
from rollhold.grading.running.names import public_methods_among
from rollhold.grading.running.outline import Outline, Part, PartKind

MOST_NAMED = 5  # in one hint
_ALWAYS_PUBLIC = ("<init>", "main", "toString", "equals", "hashCode")
_COMMENT = {True: re.compile(r"//|/\*|\*/"), False: re.compile("#")}  # by whether it is Java
_OLD_TITLE = re.compile(r"""\s*\w.*["'].*YOUR NAME""")  # in a statement, and not in a comment


def hints_for(
    handout: Handout, class_name: str, files: Sequence[tuple[Listing, Outline]]
) -> list[Hint]:
    """Return a hint for each kind of fault in a solution's class and window, in that order.

    A hint stands at the first fault of its kind, and names the others.
    """
    found: dict[Style, list[tuple[Listing, int, str]]] = {}
    (listing, outline), *others = files
    window_text = "".join(other.text for other, _ in others)
    for style, part in _in_the_class(handout, class_name, outline, window_text):
        found.setdefault(style, []).append((listing, part.line, part.name))
    for listing, outline in files:
        for style, line, name in _in_any_file(handout, listing, outline.parts):
            found.setdefault(style, []).append((listing, line, name))
    return [_hint(style, places) for style, places in found.items()]


def kept_from_the_handout(handout: Handout, outlines: Sequence[Outline]) -> list[str]:
    """Say which of the handout's own names and target a solution has, in place of the teacher's."""
    parts = [part for outline in outlines for part in outline.parts]
    names = {part.name for part in parts if part.kind in (PartKind.CLASS, PartKind.METHOD)}
    numbers = {part.name for part in parts if part.kind is PartKind.NUMBER}

    def has(target: int) -> bool:
        return not numbers.isdisjoint([str(target), str(target - 1)])

    kept = [usual for usual, own in handout.renamed.items() if usual in names and own not in names]
    usual_target = handout_for(handout.game).target
    if has(usual_target) and not has(handout.target):
        kept.append(f"the target {usual_target}")
    return kept


def _in_the_class(
    handout: Handout, class_name: str, outline: Outline, window_text: str
) -> Iterator[tuple[Style, Part]]:
    """Yield the faults that only the game's class can have."""
    asked_for = public_methods_among(handout, outline.classes[class_name]).values()
    targets = str(handout.target), str(handout.target - 1)
    for part in outline.parts:
        if part.owner != class_name:
            continue
        if part.kind is PartKind.FIELD and not (part.is_private or part.is_constant):
            yield Style.OPEN_FIELD, part
        elif part.kind is PartKind.METHOD and not part.is_private:
            is_used_outside = f".{part.name}(" in window_text
            if not (part.name in (*asked_for, *_ALWAYS_PUBLIC) or is_used_outside):
                yield Style.OPEN_HELPER, part
        elif part.is_compared and part.name in targets:
            yield Style.BARE_TARGET, part._replace(name=f"{part.name} at line {part.line}")


def _in_any_file(
    handout: Handout, listing: Listing, parts: Sequence[Part]
) -> Iterator[tuple[Style, int, str]]:
    lines = listing.lines
    for part in parts:
        if part.kind is PartKind.METHOD and not _has_comment(part, lines, listing.is_java):
            is_constructor = part.name in ("<init>", "__init__")
            yield Style.NO_COMMENT, part.line, "the constructor" if is_constructor else part.name
        is_given = part.name in handout.renamed.values()
        if not (is_given or _follows_convention(part, listing.is_java)):
            yield Style.BAD_NAME, part.line, part.name
    for number, line in enumerate(lines, start=1):
        if _OLD_TITLE.match(line):
            yield Style.OLD_TITLE, number, ""


def _has_comment(method: Part, lines: Sequence[str], is_java: bool) -> bool:
    """Whether a method has a comment just above it, beside its heading, or as its first line."""
    above = (line.strip() for line in reversed(lines[: method.line - 1]))
    last = next((line for line in above if line and not line.startswith("@")), "")
    below = (line.strip() for line in lines[method.line :])
    first = next((line for line in below if line not in ("", "{")), "")
    comment, heading = _COMMENT[is_java], lines[method.line - 1]
    return method.is_documented or bool(
        comment.match(last)
        or last.endswith("*/")
        or comment.search(heading)
        or comment.match(first)
    )


def _follows_convention(part: Part, is_java: bool) -> bool:
    """Whether a name is as its language asks. The handouts have camelCase in Python too."""
    name = part.name.strip("_")
    if part.kind is PartKind.NUMBER or not name.isidentifier() or name == "serialVersionUID":
        return True
    if part.kind is PartKind.CLASS:
        return not name[0].islower() and "_" not in name
    if name.isupper() and part.kind is not PartKind.METHOD:
        return part.is_constant
    return not name[0].isupper() and not (is_java and "_" in name)


def _hint(style: Style, places: Sequence[tuple[Listing, int, str]]) -> Hint:
    names = list(dict.fromkeys(name for _, _, name in places if name))
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} more"]
    listing, line, _ = places[0]
    return Hint(style, listing.path, line, listed(names) if names else "")
