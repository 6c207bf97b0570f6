"""`check` on a whole class, with a game's name."""

import csv
import json
from pathlib import Path

import pytest

from tests.grading.courses import GOOD, WRONG, zipped

pytestmark = pytest.mark.slow

BOT = "def roll_again(p):\n    return p.points < {}\n"


def test_every_student_gets_a_row_and_a_page_and_names_stay_text(rollhold, write, instant):
    names = {"=Ann_1": GOOD, "<b>Bo_2": WRONG}
    files = {f"{name}_assignsubmission_file/pig.py": text for name, text in names.items()}
    write("all.zip", zipped(files | {"index_3_assignsubmission_file/a.pdf": "%PDF", "x.txt": ""}))
    ran = rollhold("check pig all.zip --csv grades.csv --feedback pages")
    assert ran.status == 1 and "belong to nobody\n  x.txt" in ran.out
    text = Path("grades.csv").read_text(encoding="utf-8")
    rows = [(row[0], row[3], row[6]) for row in csv.reader(text.splitlines()[1:])]
    assert text[0] == "\ufeff"
    assert rows == [("<b>Bo", "88", "welcome"), ("'=Ann", "90", ""), ("index", "0", "")]
    pages = {path.name: path.read_text(encoding="utf-8") for path in Path("pages").iterdir()}
    assert sorted(pages) == ["Ann-1.html", "b-Bo-2.html", "index-3.html", "index.html"]
    assert "&lt;b&gt;Bo" in pages["index.html"] and not any(
        "<b>" in page for page in pages.values()
    )


def test_gradescope_and_a_teachers_own_points(rollhold, write):
    listed = rollhold("check pig --list").out
    write(
        "points.txt",
        listed.replace("welcome = 2", "Welcome: 0,5").replace("restart = 3", "restart = off", 1),
    )
    assert (
        rollhold(
            ["check", "pig", write("pig.py", WRONG), "--points", "points.txt", "--feedback", "out"]
        ).status
        == 1
    )
    results = json.loads(Path("out/results.json").read_text(encoding="utf-8"))
    assert (results["score"], sum(test["max_score"] for test in results["tests"])) == (85, 85.5)
    write("points.txt", "welcom = 1")
    assert "line 1: there is no check 'welcom'. Did you mean welcome?" in rollhold.refuses(
        "check pig pig.py --points points.txt"
    )


@pytest.fixture
def bots(write):
    helped = zipped({"bot.py": "from helper import N\n" + BOT.format("N"), "helper.py": "N = 23"})
    files = {"ann_1_1_a.zip": helped, "bo_2_2_bot.py.txt": BOT.format(9), "cy_3_3_bot.pdf": ""}
    return write("bots.zip", zipped(files | {"di_4_4_bot.py": BOT.format("1 / 0")}))


def test_bots_are_graded_by_their_exact_chance(bots, rollhold):
    ran = rollhold(f"check pig {bots} --bots --json --feedback pages")
    ann, bo, cy, di = json.loads(ran.out)["submissions"]
    assert ann["score"] == round(100 * ((0.4939561554 + 0.4554076891) / 2 - 0.3) / 0.19, 1)
    assert (bo["checks"][0]["detail"], cy["score"]) == ("Its exact chance is 38.38%.", 0)
    assert "bot.py, line 2: ZeroDivisionError" in di["checks"][0]["detail"]
    assert "it holds too early near the finish" in Path("pages/ann-1.html").read_text(
        encoding="utf-8"
    )


def test_match_takes_the_same_download(bots, rollhold):
    found = json.loads(rollhold(f"match pig --target 40 {bots} perfect --json").out)
    assert [each["player"] for each in found["ranking"]] == ["perfect", "ann", "bo"]
    assert [each["player"] for each in found["broken"]] == ["cy", "di"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("check pig", "Name what"),
        ("check pig absent.zip", "Cannot read"),
        ("check pig junk.zip", "not a zip"),
        ("check pig junk.zip --target 50", "handouts fix"),
        ("check pig junk.zip --gradebook junk.zip", "as a copy"),
        ("check pig junk.zip --gradebook junk.zip --csv a.csv", "not a gradebook"),
    ],
)
def test_bad_input(line, why, rollhold, write):
    write("junk.zip", "junk")
    assert why in rollhold.refuses(line)
