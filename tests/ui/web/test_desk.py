"""The desk in Chromium. Its rules are tested without a browser, in tests/grading."""

import re
import subprocess
import threading
import urllib.error
import urllib.request
import zipfile
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from rollhold.app import term
from rollhold.ui.web.desk import DeskServer
from tests.grading.courses import BLUE, GREEN, RED, gradebook, grades_in, named, rows_of
from tests.grading.homework import edit_settings
from tests.grading.instant import InstantGrader
from tests.grading.messy import messy_class
from tests.grading.students import edited, needs_java
from tests.grading.teacher import CLASS, MARKS, UPLOAD, Teacher
from tests.support import ROLLHOLD, ROOT, running
from tests.ui.web.marker import Marker

pytestmark = pytest.mark.slow

KEEP_BUSY = """import(new URL("screen.js", document.querySelector("script").src))
  .then(({ inTurn }) => inTurn(() => new Promise((resolve) => (window.goOn = resolve))))"""
CLEAN = (ROOT / "tests/grading/answers/pig.py").read_text(encoding="utf-8")
SLOPPY = edited(CLEAN, "self._dice = ", "self.dice = self._dice = ").replace("_faces", "faces")
WORK = {
    named("moodle", RED, "pig.py"): SLOPPY,
    named("moodle", BLUE, "pig.py"): edited(CLEAN, "Welcome!", "<img src=x onerror=alert(1)>"),
    named("moodle", GREEN, "pig.py"): CLEAN,
    named("moodle", GREEN, "page.html"): "<script>alert(1)</script>",
}


@pytest.fixture
def teacher(rollhold, write, monkeypatch):
    monkeypatch.setattr(term, "SolutionGrader", InstantGrader)
    teacher = Teacher(rollhold, write)
    teacher.check(WORK, book=gradebook("moodle", CLASS))
    return teacher


@pytest.fixture
def serve(store):
    """Return a function that starts the desk of `project`, as the command does."""
    with ExitStack() as cleanup:

        def start():
            server = cleanup.enter_context(closing(DeskServer(Path("project"), store, 0)))
            stopping = threading.Event()

            def keep_up():
                while not stopping.is_set():
                    server.desk.keep_up()

            (thread := threading.Thread(target=keep_up)).start()
            cleanup.callback(thread.join)
            cleanup.callback(stopping.set)
            return server.link

        yield start


@pytest.fixture
def marker(browser):
    markers = []
    yield lambda link: markers.append(Marker(browser, link)) or markers[-1]
    for each in markers:
        each.context.close()
    assert [error for each in markers for error in each.errors] == []


def test_a_class_is_marked_in_a_few_keys_however_fast_they_come(teacher, serve, marker):
    tab = marker(serve())
    assert "Still to do" in tab.text("#to-do")
    tab.press("n a a a d")  # the second hint is out of sight, so one A only goes to it
    assert tab.student == "Bo Blue"
    assert tab.text("#students") == "The class 1 of 3 done Al Red 98 ✓ Bo Blue Zoë Green"
    tab.press("d d")
    assert tab.text("#to-do") == "Nothing is left to do"
    tab.press("u")
    with tab.page.expect_download() as saved:
        tab.click("gradebook.csv")
    assert grades_in(Path(saved.value.path())) == ["98", "98", "100"]

    tab.press("z")
    assert tab.student == "Zoë Green" and not UPLOAD.exists()


def test_a_comment_is_written_once_and_then_changes_for_all(teacher, serve, marker):
    tab = marker(serve())
    tab.press("n")
    tab.page.click("#file0-3")
    tab.type("Too <long> a name")
    tab.press("Tab 0 , 5 Enter")
    assert tab.grade == "99.5 of 100"
    assert "Too <long> a name" in tab.text("#file0-3 + .note")
    tab.press("ArrowRight g 1 2 Enter c t o Enter ArrowDown ArrowDown 7")
    assert tab.grade == "97 of 100" and tab.page.locator("#file0-12 + .remark").count() == 1

    tab.press("k e Tab")
    tab.type("x\n")
    assert "must be a number" in tab.text("dialog[open] .problem")
    tab.press("Backspace 2 Enter")
    assert tab.grade == "94 of 100"
    tab.press("x ArrowLeft c 2 Enter c")
    tab.type("2 dice are enough\n")
    assert (tab.student, tab.grade) == ("Al Red", "97 of 100")
    assert "2 dice are enough" in tab.text("#work")


def test_a_tab_that_had_to_wait_selects_the_points_as_any_other_does(teacher, serve, marker):
    tab = marker(serve())
    tab.press("n g 3 Enter c q q Tab 0 , 5 Enter")
    tab.click("Edit", "#file0-3 + .note")
    tab.page.evaluate(KEEP_BUSY)
    for key in ("Tab", "2", "Enter"):
        tab.page.keyboard.press(key)
    tab.page.evaluate("goOn()")
    tab.settle()
    assert tab.grade == "98 of 100"


def test_a_failure_is_overruled_and_the_sum_follows_each_field(teacher, serve, marker):
    tab = marker(serve())
    tab.click("Bo Blue", "#faults")
    tab.press("p 1 Enter")
    assert "a reason" in tab.text("dialog[open] .problem")
    tab.press("Tab")
    tab.type("It is a greeting\n")
    assert tab.grade == "99 of 100" and "It is a greeting" in tab.text("#welcome")
    tab.press("v l 1 Enter")
    assert tab.grade == "74 of 100"
    tab.page.get_by_label("Waive the penalty for lateness").click()
    tab.press("s")
    tab.type("Well done, 2 days early")
    tab.click("Al Red", "#students")  # leaving the field saves it
    tab.press("ArrowRight d")
    assert teacher.check()["Bo Blue"] == 94
    assert rows_of(MARKS)[1]["comment"] == "Well done, 2 days early"


def test_what_is_clicked_is_drawn_again(teacher, serve, marker):
    tab = marker(serve())
    tab.click("Al Red", "#students")
    hints = tab.page.locator(".note.open").count()
    tab.click("Accept", ".note.open")
    assert tab.page.locator(".note.open").count() == hints - 1


def test_code_is_mended_in_place_and_checked_at_once(teacher, serve, marker):
    broken = edited(CLEAN, "def restart(self) -> None:", "def restart(self)")
    teacher.check({named("moodle", RED, "pig.py"): broken})
    tab = marker(serve())
    tab.press("n d")
    assert tab.student == "Al Red" and "still open" in tab.text("#message")
    assert "expected ':'" in tab.text(".line:has-text('def restart') + .note")
    tab.press("m : Control+Enter")
    tab.sees("#grade", "50 of 100")


def test_two_tabs_a_reload_and_the_back_button(teacher, serve, marker):
    link = serve()
    one, other = marker(link), marker(link)
    one.press("n")
    other.press("n s")
    other.type("Half a sent")
    one.press("2 s x Escape")
    other.sees("#grade", "99 of 100")
    other.type("ence")
    other.press("Escape 1")
    one.sees("#grade", "97 of 100")
    one.press("s End .")
    one.page.reload()
    one.sees("#mark-comment", "Half a sentence.")
    assert (one.student, one.grade) == ("Al Red", "97 of 100")
    one.press("d")
    one.page.go_back()
    one.sees("h1", "Al Red")

    teacher.mark("11", adjustment="-7")  # and a spreadsheet is a third
    other.sees("#grade", "90 of 100")


def test_a_tab_goes_on_after_a_kill(rollhold, write, marker):
    Teacher(rollhold, write).check(WORK)

    def start(port):
        line = [*ROLLHOLD, "mark", "project", "--no-browser", "--port", str(port)]
        return running(line, stdout=subprocess.PIPE)

    with start(0) as process:
        tab = marker(link := process.stdout.readline().split()[-1])
        tab.press("n 1 d 2")
        process.kill()
    tab.sees("#message", "has stopped")
    tab.press("d")
    with start(re.search(r":(\d+)/", link)[1]) as process:
        assert process.stdout.readline().split()[-1] == link
        tab.page.wait_for_selector("#message:empty", state="attached")
        assert (tab.student, tab.grade) == ("Bo Blue", "99 of 100")
        assert "Al Red 98 ✓" in tab.text("#students") and "1 of 3" in tab.text("#class")


def test_a_wrong_cell_is_named_until_it_is_mended(teacher, serve, marker):
    tab = marker(serve())
    tab.press("n")
    teacher.mark("11", style="eleven")
    tab.sees("#message", "row 2 (Al Red): style must be a number")
    teacher.mark("11", style="7")
    tab.sees("#grade", "97 of 100")


def test_only_the_key_opens_the_desk_and_a_students_page_is_only_saved(teacher, serve, marker):
    tab = marker(link := serve())
    tab.click("Zoë Green", "#students")
    tab.click("page.html", "#others")
    assert "<script>alert(1)</script>" in tab.text("#file1")

    def fetch(address, **headers):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            return opener.open(urllib.request.Request(address, headers=headers))
        except urllib.error.HTTPError as error:
            return error

    student = re.search(r"student=\w+", tab.page.url)[0]
    headers = fetch(f"{link}file?{student}&file=page.html").headers
    assert headers["Content-Disposition"].startswith("attachment")
    assert fetch(f"{link}file?{student}&file=../../../marks.csv").status == 404
    assert fetch(f"{link[:-2]}x/screen").status == 403
    assert fetch(f"{link}screen", Origin="http://example.org").status == 403
    assert link.startswith("http://127.0.0.1:")


def test_each_screen_fits_and_is_accessible(teacher, serve, marker):
    tab = marker(serve())
    for keys in ("", "n a", "c m", "Escape ArrowRight j p", "Escape ?"):
        tab.press(keys)
        assert Axe().run(tab.page).response["violations"] == []
        assert tab.page.evaluate(
            "[...document.querySelectorAll('html, nav, main, aside')]"
            ".every((each) => each.scrollWidth <= each.clientWidth)"
        )


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("language", "system"), [pytest.param("java", "canvas", marks=needs_java), ("python", "moodle")]
)
def test_a_messy_class_of_thirty_by_keyboard(language, system, rollhold, write, serve, marker):
    rollhold(f"assign sevens project --language {language}")
    edit_settings(due='"2026-10-30 23:59"')
    download, book = messy_class("project", system)
    rollhold(f"check project {write('all.zip', download)} --gradebook {write('book.csv', book)}")
    tab, keys = marker(serve()), []
    tab.press("n")
    while tab.page.locator("#sum").count():
        assert len(keys) < 30
        before = tab.keys
        mark_by_keyboard(tab, ";" if language == "java" else ":")
        keys.append(tab.keys - before)
    assert sorted(keys)[15] == 1 and max(keys) < 10

    for _ in range(tab.page.locator("#to-do button").count()):
        tab.click("Seen", "#to-do")
    assert tab.text("#to-do") == "Nothing is left to do"
    tab.press("u")
    column = "Sevens (2)" if system == "canvas" else "Grade"
    grades = [row[column] for row in rows_of(UPLOAD / "gradebook.csv")][-31:]
    assert grades[:4] == ["100", "97", "97", "50"] and grades[9] == "70"
    assert all(grades[:30]) and not grades[30]
    assert len(zipfile.ZipFile(UPLOAD / "feedback.zip").namelist()) >= 29


def mark_by_keyboard(tab, missing_sign):
    """Accept each hint and settle all that is open, and go on to the next student."""

    def has(selector):
        return tab.page.locator(selector).count()

    if has("#owner"):
        tab.press("1")
    if has("#mending.open"):
        tab.press(f"m {missing_sign} Control+Enter")
        tab.sees("#top", "All passed")
    if has(".field.open"):
        tab.press("l 2 Enter")
    while has(".note.open"):
        tab.press("a")
    tab.press("d")
