"""The students' files, used as a student would use them."""

import os
import random
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from rollhold.grading.assignment.reading import read_settings
from rollhold.grading.assignment.settings import names_in
from rollhold.grading.assignment.unit_tests import unit_tests
from rollhold.grading.running.compiler import HOST_SOURCES
from tests.grading.homework import JUNIT, do_homework, edit_settings, javac, needs_junit, run_tests
from tests.grading.mutants import mutants
from tests.grading.students import bad, changed, grade, readings_of, solution
from tests.support import in_the_sweep

pytestmark = pytest.mark.slow

FOLDER = Path("project/handout")
SAMPLE = 4  # wrong changes to each solution. ROLLHOLD_MUTANTS=all tries every one
every_class = pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=needs_junit if "java" in name else ())
        for name in ("Pig.java", "pig.py", "Sevens.java", "sevens.py")
    ],
)
needs_display = pytest.mark.skipif(
    not (
        os.environ.get("CI")
        or (all(map(shutil.which, ["xvfb-run", "xdotool"])) and find_spec("_tkinter"))
    ),
    reason="needs xvfb-run, xdotool and tkinter, which .ci/run installs",
)


@pytest.fixture
def project(name, rollhold):
    """The assignment whose solution is the file `name`."""
    game, _, ending = name.lower().partition(".")
    rollhold(f"assign {game} project --language {'java' if ending == 'java' else 'python'}")


def failed_by(name, text):
    """Run the students' test on a solution. Return what it said, and the tests that failed."""
    text = text.replace("from rollhold.classic import", "from GVdie import")
    (FOLDER / name).write_text(text, encoding="utf-8")
    return run_tests(FOLDER)


def headings(path):
    return re.findall(r"(?m)^    (?:public .*|def (?:__|[a-z])\w*\(.*)", path.read_text("utf-8"))


@every_class
@pytest.mark.parametrize(
    "is_changed", [*in_the_sweep(False), True], ids=["as the handout", "own target and names"]
)
def test_the_test_turns_green_and_the_work_gets_full_marks(name, is_changed, project, rollhold):
    if is_changed:
        own_class, *methods = names_in(read_settings(Path("project")).handout)
        names = {method: f'"m{number}x"' for number, method in enumerate(methods)}
        edit_settings(target=55, hold_at=17, **names, **{own_class: '"Contest"'})
        rollhold("assign project")
    said, failed = run_tests(FOLDER)
    assert len(failed) > 25 and re.search(r"\nAfter \w+\(\) rolls no dice: expected", said)
    skeleton = {path: headings(path) for path in FOLDER.glob(f"*{Path(name).suffix}")}

    game, _ = do_homework("project")
    assert headings(game) == skeleton[game]
    said, failed = run_tests(FOLDER)
    assert failed == [] and "skip" not in said
    (report,) = rollhold.json(f"check project {FOLDER}")["submissions"]
    assert report["score"] == report["out_of"] == (75 if name == "sevens.py" else 90)
    assert [note for note in report["notes"] if "title" not in note] == []


@pytest.mark.sweep
@every_class
def test_the_test_passes_every_fair_reading(name, project):
    readings = set(readings_of(name)) - {"packaged"}  # the project has no package
    # A win at once and a win by holding cannot be in one solution.
    for choice in ([], readings - {"zeroes"}, readings - {"waits", "ignores", "strict"}):
        text = solution(name, *choice).replace("private int ", "private static int ", 1)
        said, failed = failed_by(name, text)
        assert failed == [], said


@pytest.mark.sweep
@every_class
def test_the_test_fails_wrong_solutions_and_only_those_that_the_checker_fails(name, project):
    chosen = list(mutants(name))
    if os.environ.get("ROLLHOLD_MUTANTS") != "all":
        chosen = random.Random(2).sample(chosen, SAMPLE)
    tested = {test.check for test in unit_tests(read_settings(Path("project")))}
    reports = grade(name, *(mutant.text for mutant in chosen))
    for mutant, report in zip(chosen, reports, strict=True):
        if not report.problem:
            said, failed = failed_by(name, mutant.text)
            assert bad(report) if failed else tested.isdisjoint(bad(report)), (mutant.label, said)
    assert any(map(bad, reports))


@pytest.mark.parametrize(
    ("name", "old", "new", "why"),
    [
        ("pig.py", "< 20", "< 19", "expected that getComputerScore() is 23, but it is 19."),
        (
            "pig.py",
            "self.round = 0\n        self.player_up = False",
            "while True: pass",
            "did not end",
        ),
        ("pig.py", "while 0 < self.round < 20", "while 1 or 0", "rolled more dice than it should"),
        ("pig.py", "return self.round", "return input()", "raised EOFError at line 15 of pig.py"),
        ("pig.py", '"Round:", self.round', '"Round: 99 (no penalty)"', "the output has 18"),
        *(
            pytest.param("Pig.java", *rest, marks=[needs_junit, pytest.mark.sweep])
            for rest in [
                ('"Round: " + round', '"Round: 99 (no penalty)"', "the output has 18"),
                ("< 20", "< 19", "expected that getComputerScore() is 23, but it is 19."),
                ("d1.roll();", "while (round > -1) System.out.println();", "went on printing"),
                ("d1.roll();", "d1 = null; d1.roll();", "NullPointerException at line 24 of Pig"),
            ]
        ),
    ],
)
def test_the_test_never_hangs_and_says_what_went_wrong(name, old, new, why, project):
    said, failed = failed_by(name, changed(name, old, new))
    assert failed and why in said


@needs_junit
@pytest.mark.parametrize("name", ["Pig.java"])
@pytest.mark.sweep
def test_a_breakpoint_is_no_endless_loop_and_an_endless_loop_is_forgotten(
    name, project, write, every_jdk
):
    """BlueJ stops one thread at a breakpoint, and keeps static fields from one run to the next."""
    slips = """while (Boolean.getBoolean("loop")) { }
        if (System.clearProperty("pause") != null) {
            try { new ProcessBuilder("sleep", "3").start().getInputStream().read(); }
            catch (java.io.IOException e) { }
        }"""
    write(
        FOLDER / name,
        changed(name, "public void playerHolds() {", f"public void playerHolds() {{ {slips}"),
    )
    twice = """public class Twice { public static void main(String[] a) {
        for (String property : new String[] {"loop", "pause"}) {
            System.setProperty(property, "true");
            var failures = org.junit.runner.JUnitCore.runClasses(PigTest.class).getFailures();
            System.out.println(failures.isEmpty() ? "green" : failures.get(0).getMessage());
            System.clearProperty(property);
        } } }"""
    java = ["-cp", os.pathsep.join([".", *map(str, JUNIT)])]
    javac(FOLDER, *java, Path(write(FOLDER / "Twice.java", twice)).name)
    said = subprocess.check_output(["java", *java, "Twice"], cwd=FOLDER, encoding="utf-8")
    assert "playerHolds() did not end" in said and said.splitlines()[-1] == "green"


@pytest.mark.parametrize("name", ["pig.py"])
def test_the_first_test_names_the_call_that_trips_the_others(name, project):
    slip = changed(name, "self.round = 0\n        self.player_up = False", "self.player_up = False")
    said, failed = failed_by(name, slip)
    assert failed[0] == "a_few_turns"
    assert "rolls 22; playerHolds(): expected that getRoundScore() is 0, but it is 11." in said


@pytest.mark.parametrize("name", ["sevens.py"])
def test_a_step_can_turn_green_before_the_next_is_begun(name, project):
    text = do_homework("project")[0].read_text(encoding="utf-8")
    text = text.replace(" and self._isValidHand()", "").replace("self._checkValidOptions()", "")
    text = text[: text.index("    def _checkValid")] + text[text.index("    def _free(") :]
    said, failed = failed_by(name, text + "\n    def autoGame(self): pass")
    assert failed[0] == "no_pair", said


@every_class
@pytest.mark.sweep
def test_the_files_are_clean_code(name, project):
    assert all(path.read_bytes().isascii() for path in FOLDER.glob(f"*{Path(name).suffix}"))
    lines = (
        line
        for path in FOLDER.glob(f"*{Path(name).suffix}")
        for line in path.read_bytes().splitlines()
    )
    assert [line for line in lines if len(line) > 100] == []
    (test,) = FOLDER.glob("*[tT]est*")
    assert len(test.read_bytes().splitlines()) < 1200
    if name.endswith(".java"):
        class_path = os.pathsep.join(map(str, JUNIT))
        files = [path.name for path in FOLDER.glob("*.java")]
        javac(FOLDER, "-Xlint:all,-path", "-Werror", "--release", "11", "-cp", class_path, *files)
    else:
        ruff = ["ruff", "check", "--target-version=py39", "--line-length=100", "--select=E,F,W,B"]
        for tool in (ruff, ["mypy", "--strict", "--exclude=test_"]):
            done = subprocess.run(
                [sys.executable, "-m", *tool, "."], cwd=FOLDER, capture_output=True
            )
            assert done.returncode == 0, done.stdout.decode()


def test_the_checkers_die_has_every_method_of_the_students_die(rollhold):
    rollhold("assign pig project")
    ours, theirs = (
        {
            found
            for path in paths
            for found in re.findall(r"(?m)^    public .*?\w+\(", path.read_text("utf-8"))
        }
        for paths in (HOST_SOURCES.rglob("*[dD]ie.java"), [FOLDER / "GVdie.java"])
    )
    assert len(theirs) > 10 and theirs <= ours


@needs_display
@pytest.mark.parametrize("name", [pytest.param("Sevens.java", marks=needs_junit), "sevens.py"])
@pytest.mark.sweep
def test_a_real_click_holds_a_die_unless_it_is_frozen(name, project, write):
    """Two dice are clicked, of which the first is frozen. The program ends when one is held."""
    do_homework("project")
    if name.endswith(".java"):
        code = """public class Try { public static void main(String[] a) throws Exception {
            SevensGUI window = new SevensGUI();
            window.setTitle("Try"); window.pack(); window.setVisible(true);
            GVdie one = (GVdie) window.getContentPane().getComponent(0);
            GVdie two = (GVdie) window.getContentPane().getComponent(1);
            one.setFrozen(true); System.out.println();
            while (!two.isHeld()) Thread.sleep(20);
            System.exit(one.isHeld() ? 1 : 0); } }"""
        javac(FOLDER, Path(write(FOLDER / "Try.java", code)).name)
        program = ["java", "Try"]
    else:
        code = """import sevens_gui; window = sevens_gui.SevensGUI(); window.title("Try")
            one, two = (view.die for view in window.views[:2]); one.setFrozen(True)
            window.update(); print(flush=True)
            while not two.isHeld(): window.update()
            exit(one.isHeld())"""
        program = [sys.executable, "-c", re.sub(r"\n +", "\n", code)]
    script = """set -o pipefail; timeout 90 "$@" | {
        read; window=$(timeout 60 xdotool search --sync --onlyvisible --name '^Try$'); sleep 1
        for x in 60 150; do xdotool mousemove --sync --window $window $x 85 click 1; done; }"""
    subprocess.run(["xvfb-run", "-a", "bash", "-c", script, "-", *program], cwd=FOLDER, check=True)
