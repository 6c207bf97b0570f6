"""Whole classes, as course systems pack them."""

import csv
import io
import json
import zipfile
from pathlib import Path

import pytest

from rollhold.grading.downloads.submissions import read_download
from rollhold.grading.handouts.catalogue import handout_for
from rollhold.grading.solutions import SolutionGrader
from tests.grading.students import changed, solution

pytestmark = pytest.mark.slow

GOOD, WRONG = solution("pig.py"), changed("pig.py", "Welcome to Pig!", "")
BOT = "def roll_again(p):\n    return p.points < {}\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def sorted_out(files, **options):
    Path("class.zip").write_bytes(zipped(files))
    download = read_download(
        Path("class.zip"), SolutionGrader(handout_for("pig")).is_solution, **options
    )
    return {
        (each.student, each.id, each.late): {
            "/".join(file.path): file.refusal or file.text
            for file in each.files
            if not file.is_folder
        }
        for each in download.submissions
    }, download.strays


def test_canvas():
    files = {
        "doejane_LATE_11_501_pig.py": "first",
        "doejane_LATE_11_777_pig (1)-1.py": GOOD,
        "o'neil-ray_12_502_work_2_3.zip": zipped({"src/pig.py": GOOD, "__MACOSX/._pig.py": ""}),
        "LATE_anon_x7Yz_503_pig.py.txt": GOOD,
        "roeann_14_text.html": "sorry",
        "notes.txt": "",
    }
    assert sorted_out(files) == (
        {
            ("anon x7Yz", "x7Yz", True): {"pig.py": GOOD},
            ("doejane", "11", True): {"pig.py": GOOD},
            ("o'neil-ray", "12", False): {"work_2_3.zip/src/pig.py": GOOD},
            ("roeann", "14", False): {"text.html": "sorry"},
        },
        ["notes.txt"],
    )


def test_moodle_with_two_students_of_one_name():
    files = {
        "Zoë Li_12_assignsubmission_file_/pig.py": GOOD,
        "Zoë Li_13_assignsubmission_file/pig.py": WRONG,
        "Al_14_assignsubmission_file_my_pig.py": GOOD,
        "Al_14_assignsubmission_onlinetext/onlinetext.html": "hi",
    }
    assert sorted_out(files)[0] == {
        ("Al", "14", False): {"my_pig.py": GOOD, "onlinetext.html": "hi"},
        ("Zoë Li", "12", False): {"pig.py": GOOD},
        ("Zoë Li", "13", False): {"pig.py": WRONG},
    }


def test_blackboard():
    files = {
        "Lab_3_j_doe_attempt_2026-10-01-09-00-00_old.py": WRONG,
        "Lab_3_j_doe_attempt_2026-10-03-09-00-00_pig.py": GOOD,
        "Lab_3_j_doe_attempt_2026-10-03-09-00-00.txt": "Name: Jane Doe (j_doe)\r\n",
        "Lab_3_ray_attempt_2026-10-01-10-00-00.txt": "",
    }
    found = sorted_out(files, due="2026-10-02-23-59-59")
    assert found == ({("Jane Doe", "j_doe", True): {"pig.py": GOOD}, ("ray", "ray", False): {}}, [])


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["all/Ann/pig.py", "all/Bo/a/pig.py", "all/Cy/essay.pdf", "all/Di/"], "Ann Bo Cy Di"),
        (["Ann/pig.py", "Bo/essay.pdf"], "Ann Bo"),
        (["one/Ann/pig.py", "one/Bo/pig.py", "two/Cy/pig.py", "two/Di/pig.py"], "Ann Bo Cy Di"),
        (["Ann/v1/pig.py", "Ann/v2/pig.py", "Bo/pig_10_30_final.py"], "Ann Bo"),
        (["cis_162_01_fall/ann_1_1_pig.py", "cis_162_01_fall/bo_2_2_pig.py"], "ann bo"),
        (["pig_1001/pig.py", "pig_1002/pig.py"], "pig_1001 pig_1002"),
        (["ann.py", "bo.py"], "ann bo"),
        (["pig.py", "pig copy.py", "IMG_2026_1201_1.jpg"], "class"),
        (["src/pig.py", "screenshots/a.png", "test/a.txt"], "class"),
    ],
)
def test_folders_are_one_student_or_a_class(names, students):
    found = sorted_out({name: GOOD * name.endswith(".py") for name in names})[0]
    assert [student for student, *_ in found] == students.split()


def test_a_bad_entry_is_refused_and_its_student_keeps_a_row():
    bomb = zipped({f"{number}.txt": bytes(9 * 2**20) for number in range(12)})
    files = {
        "Ann/../../x.py": "",
        "Bo/a.zip": bomb,
        "Cy/a.zip": "junk",
        "Di/big.py": bytes(11 * 2**20),
    }
    found = sorted_out(files)[0]
    assert [(student, *own.values()) for (student, *_), own in found.items()] == [
        ("Ann", "it would escape its folder"),
        ("Bo", "it unpacks to more than 100 MiB"),
        ("Cy", "it is damaged, locked or packed in an unusual way"),
        ("Di", "it is larger than 10 MiB"),
    ]


def test_every_student_gets_a_row_and_a_page_and_names_stay_text(rollhold, write):
    names = {"=Ann_1": GOOD, "<b>Bo_2": WRONG}
    files = {f"{name}_assignsubmission_file/pig.py": text for name, text in names.items()}
    write("all.zip", zipped(files | {"index_3_assignsubmission_file/a.pdf": "%PDF", "x.txt": ""}))
    ran = rollhold("check pig all.zip --csv grades.csv --feedback pages")
    assert ran.status == 1 and "belong to nobody\nx.txt" in ran.out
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


@pytest.mark.parametrize(
    ("name", "encoding", "book"),
    [
        (
            "doezo_12_5_pig.py",
            "utf-8",
            (
                "Student,ID,SIS User ID,Section,Essay (1),Pig (2)\n    Points "
                'Possible,,,,5,100\n"Doe, Zoë",12,7,A,4,{}\n"Roe, Al",7,12,A,3,\n'
            ),
        ),
        (
            "Zoë_12_assignsubmission_file/pig.py",
            "utf-8-sig",
            (
                "Identifier,Full name,Status,Grade,Maximum Grade,Last modified "
                "(grade)\r\nParticipant 12,Zoë,Submitted,{},100.00,-\r\nParticipant "
                "1,Al,,,100.00,-\r\n"
            ),
        ),
        (
            "Zoë_12_assignsubmission_file/pig.py",
            "cp1252",
            "ID;Name;Bewertung;Bestwertung\r\nTeilnehmer/in12;Zoë;{};100,00\r\nTeilnehmer/in2;Al;;100,00\r\n",
        ),
        (
            "Pig_zdoe_attempt_2026-10-01-09-00-00_pig.py",
            "utf-16",
            '"Last Name"\t"Username"\t"Pig [Total Pts: 100 Score] |123"\r\n"Zoë"\t"zdoe"\t"{}"\r\n',
        ),
    ],
    ids=["Canvas", "Moodle", "Moodle in German", "Blackboard"],
)
def test_a_gradebook_is_filled_in_and_otherwise_unchanged(name, encoding, book, rollhold, write):
    write("all.zip", zipped({name: GOOD}))
    write("export.csv", book.format("").encode(encoding))
    assert "--gradebook" in rollhold.refuses("check pig all.zip --csv export.csv")
    assert rollhold("check pig all.zip --gradebook export.csv --csv filled.csv").status == 0
    assert Path("filled.csv").read_bytes() == book.format("90").encode(encoding)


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
    assert "Where it loses most" in Path("pages/ann-1.html").read_text(encoding="utf-8")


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
