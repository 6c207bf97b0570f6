"""A class of thirty that has most of what a teacher meets, for Sevens in either language."""

import io
import re
from datetime import datetime
from pathlib import Path

from tests.grading.courses import ON_TIME, Pupil, gradebook, named, zipped
from tests.grading.homework import do_homework

FIRST = ["Al", "Bo", "Cy", "Di", "Ed", "Zoë"]
LAST = ["Amber", "Blue", "Green", "O'Plum", "Red"]
PUPILS = [
    Pupil(first, last, 100 + 10 * row + column)
    for row, last in enumerate(LAST)
    for column, first in enumerate(FIRST)
]
ABSENT = Pupil("Jo", "White", 200)
LATE = datetime(2026, 11, 2, 10)
# What each slip changes, in Java and in Python.
SLIPS = {
    "field": (("private int rolls", "int rolls"), ("_rolls", "rolls")),
    "helper": (("private int sumOf", "public int sumOf"), ("_free", "free")),
    "comment": (("/** Counts the held dice. */", ""), ('"""Counts the held dice."""', "")),
    "number": ((">= LOSING_SCORE", ">= 77"), (">= LOSING_SCORE", ">= 77")),
    "target": ((">= LOSING_SCORE", "> LOSING_SCORE"), (">= LOSING_SCORE", "> LOSING_SCORE")),
    "turn": (("= !player1IsUp", "= true"), ("= not self._player1_is_up", "= True")),
    "syntax": (("rolls++;", "rolls++"), ("def passDice(self) -> None:", "def passDice(self)")),
    "words": (("Player 1 wins!", "Hurra, eins!"), ("Player 1 wins!", "Hurra, eins!")),
}
WHO_SLIPS = {
    1: "field comment",
    2: "turn helper",
    3: "syntax",
    5: "target comment",
    7: "comment",
    8: "words",
    10: "target field",
    13: "turn",
    16: "number helper",
    19: "target",
    23: "field",
    27: "comment number",
}
COPIES = (4, 11, 21)  # all the others have a line of their own


def cover_page(name):
    from matplotlib.figure import Figure

    figure, data = Figure((8.5, 11)), io.BytesIO()
    figure.text(0.5, 0.85, f"Sevens\n\nby {name}\n\n7 hours", ha="center", va="top", size=24)
    figure.savefig(data, format="pdf")
    return data.getvalue()


def messy_class(folder, system):
    """Return a download and a gradebook for an assignment's folder, whose handout it fills in."""
    game, window = do_homework(folder)
    is_java, texts = game.suffix == ".java", [p.read_text(encoding="utf-8") for p in (game, window)]
    download, times = {}, {}
    for at, pupil in enumerate(PUPILS):
        text = texts[0]
        for old, new in (SLIPS[slip][not is_java] for slip in WHO_SLIPS.get(at, "").split()):
            assert old in text
            text = text.replace(old, new)
        if at == COPIES[1]:
            text = re.sub(r"\b_?score(\d)", r"_total\1" if not is_java else r"total\1", text)
            text = text.replace("Player 1: ", "First player 1: ").replace("\n\n", "\n\n\n", 3)
        elif at not in COPIES:
            own = f"\n    private int luck = {at};" if is_java else f"\n    LUCK = {at}"
            text = re.sub(r"class Sevens ?[{:]", lambda found, own=own: found[0] + own, text)
        files = {game.name: text, window.name: texts[1].replace("by Red", f"by {pupil.first}")}
        if at in (6, 16):
            files[window.name] = texts[1].replace("by Red", "by YOUR NAME")
        if at in (0, 1, 9):
            files["cover.pdf"] = cover_page(pupil.name)
        if at == 20:
            files[f"{game.stem}_old{game.suffix}"] = text
        if at == 12:
            del files[window.name]
        if at == 14:
            given = {p.name: p.read_bytes() for p in Path(folder, "handout").iterdir()}
            files = {"project.zip": zipped(given | files | {"notes.txt": "<b>Sorry</b>, late"})}
        if at == 17:
            files = {"essay.docx": "PK"}
        times[pupil] = LATE if at in (9, 14) else ON_TIME
        sender = pupil._replace(first="Eddie", last="X") if at == 22 else pupil
        for number, (name, data) in enumerate(files.items()):
            is_late = times[pupil] == LATE
            download[named(system, sender, name, times[pupil], 10 * at + number, is_late)] = data
    download["rubric.txt"] = "Mine"
    book = gradebook(system, [*PUPILS, ABSENT], times=times).replace("Pig", "Sevens")
    return zipped(download), book
