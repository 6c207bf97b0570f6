"""Whose work is this? Each layout of a download, and those that must be refused."""

import io
import tarfile
from datetime import datetime
from pathlib import Path

import pytest

from rollhold.errors import RollholdError
from rollhold.grading.downloads.layouts import read_download
from rollhold.grading.downloads.roster import Person, Roster
from rollhold.grading.downloads.submissions import Layout
from rollhold.grading.downloads.times import read_time
from rollhold.grading.handouts.catalogue import handout_for
from rollhold.grading.solutions import SolutionGrader
from tests.grading.courses import BLUE, GOOD, GREEN, ON_TIME, RED, WRONG, named, zipped
from tests.grading.students import WINDOW, changed, needs_java, solution

LATER = datetime(2026, 10, 30, 13, 5)


def download_of(files, **options):
    if isinstance(files, list):
        files = {name: GOOD * name.endswith(".py") for name in files}
    Path("class.zip").write_bytes(zipped(files))
    is_solution = SolutionGrader(handout_for("pig")).is_solution
    return read_download(Path("class.zip"), is_solution, **options)


def sorted_out(files):
    _, submissions, strays = download_of(files)
    return {
        (each.sender.name, each.sender.id, each.late): {
            file.full_name: file.refusal or file.text for file in each.files if not file.is_folder
        }
        for each in submissions
    }, [file.full_name for file in strays]


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text.encode())
            archive.addfile(entry, io.BytesIO(text.encode()))
    return data.getvalue()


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
            ("anon x7Yz", "x7Yz", True): {"pig.py.txt": GOOD},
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


def test_blackboard_keeps_the_latest_of_each_file():
    files = {
        "Lab_3_j_doe_attempt_2026-10-01-09-00-00_pig.py": WRONG,
        "Lab_3_j_doe_attempt_2026-10-01-09-00-00_gui.py": "old",
        "Lab_3_j_doe_attempt_2026-10-03-09-00-00_pig.py": GOOD,
        "Lab_3_j_doe_attempt_2026-10-03-09-00-00.txt": "Name: Jane Doe (j_doe)\r\n",
        "Lab_3_ray_attempt_2026-10-01-10-00-00.txt": "Comments: thanks to Jane (j_doe)",
    }
    janes = {"pig.py": GOOD, "gui.py": "old"}
    assert sorted_out(files) == (
        {("Jane Doe", "j_doe", False): janes, ("ray", "ray", False): {}},
        [],
    )
    jane = download_of(files).submissions[0]
    assert jane.time == datetime(2026, 10, 3, 9)


def test_a_canvas_quiz_has_a_row_for_each():
    names = [named("quiz", pupil, "pig.py", upload=pupil.number) for pupil in (RED, BLUE, GREEN)]
    found = download_of(names)
    assert [(each.name, each.id) for each, *_ in found.submissions] == [
        ("blue_bo", "12"),
        ("green_zoë", "13"),
        ("red_al", "11"),
    ]


def test_brightspace_has_one_row_for_two_attempts():
    files = {
        named("brightspace", RED, "pig.py", LATER): GOOD,
        named("brightspace", RED, "pig.py", ON_TIME): WRONG,
        named("brightspace", BLUE, "pig.py").replace("/", " - "): GOOD,
        "index.html": "",
    }
    found = {("Al Red", "11", False): {"pig.py": GOOD}, ("Bo Blue", "12", False): {"pig.py": GOOD}}
    assert sorted_out(files) == (found, [])
    assert download_of(files).submissions[0].time == LATER


@pytest.mark.parametrize(
    ("names", "students"),
    [
        ("all/Ann/pig.py all/Bo/a/pig.py all/Cy/essay.pdf all/Di/", "Ann Bo Cy Di"),
        ("Ann/pig.py Bo/essay.pdf", "Ann Bo"),
        ("LabA/Ann/pig.py LabA/Bo/pig.py LabB/Cy/pig.py LabB/Di/pig.py", "Ann Bo Cy Di"),
        ("Ann/v1/pig.py Ann/v2/pig.py Bo/pig_10_30_final.py", "Ann Bo"),
        ("Red/draft/pig.py Red/final/pig.py Blue/pig.py", "Blue Red"),
        ("sec1/Red/pig.py sec1/Blue/pig.pdf sec2/Cy/pig.py sec2/Di/pig.py", "Blue Cy Di Red"),
        ("sec1/Red/pig.py sec1/Blue/pig.pdf sec2/Cy/pig.py Di/pig.py", "Blue Cy Di Red"),
        ("sec1/red.py sec1/blue.py sec2/cy.py", "blue cy red"),
        ("sec1/Red/pig.py sec2/Red/pig.py", "sec1/Red sec2/Red"),
        ("Group1/pig.py Group2/src/pig.py", "Group1 Group2"),
        ("cis_162_01_fall/ann_1_1_pig.py cis_162_01_fall/bo_2_2_pig.py", "1 2"),
        ("pig_2026_10_red.py pig_2026_10_blue.py", "pig_2026_10_blue pig_2026_10_red"),
        ("pig_2026_10_red.py pig_2026_11_blue.py", "pig_2026_10_red pig_2026_11_blue"),
        ("red_2026_10_pig.py blue_2026_11_pig.py", "blue_2026_11_pig red_2026_10_pig"),
        ("pig_1001/pig.py pig_1002/pig.py", "pig_1001 pig_1002"),
        ("Bin/pig.py Red/pig.py", "Bin Red"),
        ("Page/pig.py Smith/pig.py", "Page Smith"),
        ("RedPig/pig.py test/pig.py", "class"),
        ("Work/pig.py Smith/pig.py", "Smith Work"),
        ("Revision_1/pig.py Revision_2/pig.py", "class"),
        ("Al/Revision_1/pig.py Al/Revision_2_Late/pig.py Bo/Revision_1/pig.py", "Al Bo"),
        ("Bin/essay.pdf Red/pig.py Blue/pig.py docs/a.pdf", "Bin Blue Red"),
        ("ann.py bo.py Cy/pig.py", "ann bo Cy"),
        ("pig1.py pig2.py", "pig1 pig2"),
        ("Red/pig.py Blue.rar", "Blue Red"),
        ("pig.py pig_copy.py IMG_2026_1201_1.jpg", "class"),
        ("src/pig.py screenshots/a.png test/a.txt bin/a.class", "class"),
        ("backup/pig.py Project3/src/pig.py", "class"),
    ],
)
def test_folders_are_one_student_or_a_class(names, students):
    assert [each.sender.id for each in download_of(names.split()).submissions] == students.split()


@pytest.mark.parametrize(
    ("names", "readings"),
    [
        (
            "Red/x/pig.py Red/y/pig.py Blue/pig.py",
            {"folders": "Blue, Red", "sections": "Blue, x, y"},
        ),
        (
            "hall/Al/pig.py hall/Bo/a.pdf loft/Cy/pig.py loft/Di/a.pdf",
            {"folders": "hall, loft", "sections": "Al, Bo, Cy, Di"},
        ),
        (
            "lab_26_10_red.py lab_26_11_blue.py",
            {"canvas": "lab", "folders": "lab_26_10_red, lab_26_11_blue"},
        ),
        ("al_1_5_pig.py Bo_2_assignsubmission_file/pig.py", {"moodle": "Bo", "canvas": "al"}),
    ],
)
def test_two_readings_are_both_shown_and_the_option_settles_it(names, readings):
    with pytest.raises(RollholdError) as refusal:
        download_of(names.split())
    for layout, students in readings.items():
        (line,) = [
            line for line in str(refusal.value).splitlines() if f"--layout {layout}:" in line
        ]
        found = download_of(names.split(), layout=Layout(layout)).submissions
        assert line.endswith(f": {students}")
        assert ", ".join(each.sender.name for each in found) == students


@pytest.mark.parametrize(("people", "layout"), [("Red Blue", "folders"), ("x y", "sections")])
def test_a_roster_settles_it_too(people, layout):
    roster = Roster([Person(row, name) for row, name in enumerate(people.split())])
    names = ["Red/x/pig.py", "Red/y/pig.py", "Blue/z/pig.py"]
    assert download_of(names, roster=roster).layout == layout


def test_with_a_file_for_each_nobody_gets_a_classmates_file():
    files = {
        "red.py": f"import tools\n{GOOD}",
        "blue.py": f"{GOOD}# green",
        "green.py": "?",
        "tools.py": "?",
    }
    found, strays = sorted_out(files | {"red.pdf": "", "Blue_cover.pdf": ""})
    assert list(map(sorted, found.values())) == [
        ["Blue_cover.pdf", "blue.py"],
        ["red.pdf", "red.py", "tools.py"],
    ]
    assert strays == ["green.py", "tools.py"]


def test_a_bad_entry_is_refused_and_its_student_keeps_a_row():
    bomb = zipped({f"{number}.txt": bytes(9 * 2**20) for number in range(12)})
    files = {
        "Ann/../../x.py": "",
        "Bo/a.zip": bomb,
        "Cy/a.zip": "junk",
        "Di/big.py": bytes(11 * 2**20),
        "Ed/a.tar.gz": tarred({"a.txt": "0" * 101 * 2**20}),
        "Flo/a.7z": "7z",
    }
    found = sorted_out(files)[0]
    assert [(student, *own.values()) for (student, *_), own in found.items()] == [
        ("Ann", "it would escape its folder"),
        ("Bo", "it unpacks to more than 100 MiB"),
        ("Cy", "it is damaged, locked or packed in an unusual way"),
        ("Di", "it is larger than 10 MiB"),
        ("Ed", "it is larger than 10 MiB"),
        ("Flo", "Rollhold cannot open .rar or .7z files. Unpack it yourself, or ask for a zip"),
    ]


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Thursday, 24 September 2026, 9:26 PM", "2026-09-24 21:26"),
        ("Thursday, September 24, 2026, 12:05\u202fAM", "2026-09-24 00:05"),
        ("Sep 24, 2026 1226 PM", "2026-09-24 12:26"),
        ("Dienstag, 3. März 2026, 21:26", "2026-03-03 21:26"),
        ("mardi 28 juillet 2026, 09:26", "2026-07-28 09:26"),
        ("martes, 1 de diciembre de 2026, 21:26", "2026-12-01 21:26"),
        ("tiistai, 3. marraskuuta 2026, 21.26", None),
        ("04/05/2026 21:26", None),
        ("-", None),
    ],
)
def test_times(text, time):
    assert read_time(text) == (time and datetime.fromisoformat(time))


JAVA, BAD_JAVA = solution("Pig.java"), changed("Pig.java", "Welcome to Pig!", "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "warning"),
    [
        ({"red_1_5_pig.py": WRONG, "red_1_6_pig_fixed.py": GOOD}, "pig.py may be a solution too"),
        ({"red_1_5_pig.py": WRONG, "red_1_6_pig.zip": zipped({"a/pig.py": GOOD})}, "pig.py may be"),
        ({"red_1_5_pig.py": GOOD, "red_1_6_pig_old.py": WRONG}, "pig_old.py may be"),
        ({"draft/pig.py": WRONG, "final/pig.py": GOOD}, "draft/pig.py may be"),
        ({"Revision 1/pig.py": WRONG, "Revision 2 - Late/pig.py": GOOD}, "Revision 1/pig.py may"),
        ({"v2/pig.py": WRONG, "v10/pig.py": GOOD}, "v2/pig.py may be"),
        ({"red_1_5_work.tar.gz": tarred({"./work/pig.py": GOOD})}, ""),
        ({"red_1_5_pig.txt": GOOD, "red_1_6_notes.txt": "My class Pig is done."}, ""),
        *(
            pytest.param(*each, marks=needs_java)
            for each in [
                ({"backup/Pig.java": BAD_JAVA, "Project3/src/Pig.java": JAVA}, "backup/Pig.java"),
                ({"red.py": GOOD, "red.java": JAVA}, "may be a solution too"),
                ({"red_1_5_p.jar": zipped({"Pig.java": JAVA, "Pig.class": ""})}, ""),
                ({"red_1_5_Pig.txt": JAVA}, ""),
            ]
        ),
    ],
)
def test_the_right_file_is_graded(files, warning, rollhold, write, instant):
    found = rollhold.json(f"check pig {write('all.zip', zipped(files))}")
    assert [each["score"] for each in found["submissions"]] == [90]
    assert [warning in each["text"] for each in found["to_do"]] == [True] * bool(warning)


@needs_java
@pytest.mark.slow
def test_a_last_attempt_with_only_the_window_keeps_the_earlier_class(rollhold, write):
    files = {
        named("blackboard", RED, "Sevens.java"): solution("Sevens.java"),
        named("blackboard", RED, WINDOW): "public class SevensGUI extends JFrame {",
        named("blackboard", RED, WINDOW, LATER): solution(WINDOW),
    }
    line = f"check sevens {write('all.zip', zipped(files))} --window --due '2026-10-30 13:04'"
    (report,) = rollhold.json(line)["submissions"]
    assert (report["score"], report["late"]) == (90, True)
    assert "The last upload did not have Sevens.java" in report["notes"][1]
