"""The slips of a first week are blamed on the right method, and told as they happened."""

import re
from pathlib import Path

import pytest

from rollhold.grading.results import Failure, Status, Step
from tests.grading.homework import do_homework
from tests.grading.students import (
    bad,
    blamed,
    changed,
    edited,
    grade,
    grade_windows,
    solution,
)
from tests.support import ROOT

pytestmark = pytest.mark.slow

SEVENS = (ROOT / "tests/grading/answers/Sevens.java").read_text(encoding="utf-8")
NO_CHALLENGE = "private void enableButtons() {", "private void enableButtons() { if (true) return;"
CHALLENGE = ["window-waiting", "window-start", "window-over"]


@pytest.fixture
def window(rollhold):
    """The window that is handed out, with its gaps filled."""
    rollhold("assign sevens project")
    return do_homework("project")[1].read_text(encoding="utf-8")


def failures(report):
    return {result.check.name: result.failure for result in report.having(Status.FAILED)}


def test_a_helper_class_may_have_the_name_of_one_of_ours(rollhold, write, every_jdk):
    names = [path.stem for path in (ROOT / "src").rglob("*.java") if path.stem != "GVdie"]
    for name in (names := [name for name in names if not re.match("J[A-Z]", name)]):
        write(f"{name}.java", f"public class {name} {{ static void help() {{ }} }}")
    calls = "".join(f"{name}.help();" for name in names)
    write(
        "PigLatest.java",
        changed("Pig.java", "d1.roll();", f"d1.roll(); {calls}")
        .replace("Pig(", "PigLatest(")
        .replace("class Pig", "class PigLatest"),
    )
    (report,) = rollhold.json("check pig . --single")["submissions"]
    assert {"Screen", "Host", "Json"} < set(names) and report["score"] == 90
    assert (
        report["notes"][0] == "The class PigLatest should be called Pig. It is used all the same."
    )


@pytest.mark.sweep
def test_a_main_in_the_style_of_java_25_opens_the_window(window, every_jdk):
    mains = ["static void main()", "void main()", "void main(String[] args)"]
    windows = [edited(window, "public static void main(String[] args)", main) for main in mains]
    reports = grade_windows(*((SEVENS, each) for each in windows))
    assert [(each.score, each.window_title) for each in reports] == [
        (90, "Game of Sevens, by Red")
    ] * 3


@pytest.mark.sweep
def test_a_slip_with_the_dice_is_not_charged_to_the_window(window, every_jdk):
    loop = "int i = 0; i < dice.length"
    slips = [
        (
            "GVdie[] dice = new GVdie[6];",
            "GVdie[] dice;",
            "public Sevens() {",
            "public Sevens() { GVdie[] dice = new GVdie[6];",
        ),
        ("public Sevens() {", "public Sevens() { GVdie[] dice = new GVdie[6];"),
        (loop, "int i = 1; i < dice.length"),
        (loop, "int i = 0; i < 5"),
        (loop, "int i = 0; i <= dice.length"),
        (
            "player1IsUp = true;",
            "player1IsUp = true; for (int i = 0; i < 6; i++) dice[i] = new GVdie();",
        ),
    ]
    *made, reset = grade_windows(*((edited(SEVENS, *slip), window) for slip in slips))
    for report in made:
        assert set(blamed(report).values()) == {"new"} and set(bad(report)) <= {
            "constructor",
            "blank",
        }
    assert blamed(reset) == {"reset-game": "resetGame"} and list(bad(reset)) == ["reset-game"]


def test_a_windows_fault_blames_no_method_and_names_a_dead_button(window, every_jdk):
    unfinished = edited(window, *NO_CHALLENGE)
    swapped, dead = grade_windows(
        (
            SEVENS,
            edited(
                unfinished, '"Player 2: " + game.getScore2()', '"Player 2: " + game.getScore1()'
            ),
        ),
        (SEVENS, edited(unfinished, "pass1 = makeButton(", "pass1 = new JButton(")),
    )
    assert list(blamed(swapped)) == ["window-scores", *CHALLENGE]
    assert {result.place.method for result in swapped.results if result.place} == {"the window"}
    assert "Only one button calls passDice" in dead.having(Status.FAILED)[0].detail


@pytest.mark.sweep
def test_a_dead_button_is_not_confused_with_the_other_players(window, every_jdk):
    dead = {"roll1": "1's Roll", "pass1": "1's Pass", "roll2": "2's Roll", "pass2": "2's Pass"}
    windows = [edited(window, f"{name} = makeButton(", f"{name} = new JButton(") for name in dead]
    reports = grade_windows(*((SEVENS, each) for each in windows))
    for report, words in zip(reports, dead.values(), strict=True):
        (failed,) = report.having(Status.FAILED)
        assert f"player {words} seems not to work" in failed.detail
        assert all(words in each.detail for each in report.having(Status.BLOCKED))


def test_a_window_that_hides_its_game_is_told_of_the_crash_and_not_of_its_buttons(
    window, every_jdk
):
    (report,) = grade_windows((SEVENS, edited(window, "game = new", "Sevens game = new")))
    (failed,) = report.having(Status.FAILED)
    assert failed.replay == "open" and "NullPointerException" in failed.detail
    assert all("NullPointerException" in each.detail for each in report.having(Status.BLOCKED))


def test_a_check_that_is_not_judged_names_a_fault_that_the_report_shows(impatient, every_jdk):
    (report,) = grade("Sevens.java", edited(SEVENS, "        passDice();\n", ""))
    causes = {each.detail.partition("mended: ")[2] for each in report.having(Status.BLOCKED)}
    assert causes == {failures(report)["auto-game"].lead}


@pytest.mark.sweep
def test_what_lies_behind_a_dead_button_or_a_crash_is_still_judged(window, every_jdk):
    reports = grade_windows(
        (SEVENS, edited(window, "game.passDice();", "")),
        (
            SEVENS,
            edited(
                window,
                "game.passDice();",
                "",
                'JOptionPane.showMessageDialog(this, "Player " +',
                "String.valueOf(",
            ),
        ),
        (SEVENS, edited(window, 'label2 = makeLabel("Player 2: 0");', "")),
    )
    assert [list(bad(report)) for report in reports] == [
        ["window-pass"],
        ["window-pass", "window-winner"],
        ["window-roll", "window-scores"],
    ]


def test_a_method_that_never_ends_is_named_even_if_its_checks_are_off(
    rollhold, write, impatient, every_jdk
):
    names = ["one", "twenty", "wins", "wipe", "resets"]
    write("points.txt", "".join(f"computer-{name} off\n" for name in names))
    loop = 'while (round < 20) System.out.println("The computer thinks it over.");'
    write("Pig.java", changed("Pig.java", "computer = turn(computer);", loop))
    said = rollhold("check pig Pig.java --points points.txt").out
    causes = set(re.findall("cannot be judged until (.*)", said))
    assert causes == {"this is mended: computerTurn never ends, and prints without stopping."}


@pytest.mark.sweep
def test_a_game_that_prints_no_scores_fails_although_its_turns_are_wrong_too(impatient, every_jdk):
    scores = r'System.out.println\(\w+ \? "Player 1: ".*'
    slips = [("showDice();", ""), ("        passDice();", "passDice(); passDice();")]
    texts = [
        edited(re.sub(scores, "", text), *slip)
        for text in (SEVENS, solution("Sevens.java"))
        for slip in slips
    ]
    texts.append(
        edited(
            re.sub(scores, "", solution("Sevens.java")), "die.setHeld(true)", "{ }", "{ };", "{ }"
        )
    )
    for report in grade("Sevens.java", *texts):
        assert "auto-scores" in failures(report), bad(report)


def test_what_a_stand_in_prints_is_never_quoted(every_jdk):
    (report,) = grade("Pig.java", re.sub(r"System\.out\.println\(.*\);", ";", solution("Pig.java")))
    found = {name: failure.found for name, failure in failures(report).items()}
    assert found["print-lost"] == "it prints nothing" and '"' not in "".join(found.values())


@pytest.mark.sweep
def test_a_flag_that_outlives_restart_is_blamed_on_it(impatient, every_jdk):
    field = "private boolean playerUp;", "private boolean playerUp, won;"
    loop, wins = "while (!playerWon() && !computerWon()) {", 'System.out.println("You win!");'
    slips = [
        (loop, "while (!won) {", "turns += 1;", "turns += 1; won = playerWon() || computerWon();"),
        (wins, f"if (!won) {wins} won = true;"),
        (
            wins,
            f"{wins} won = true;",
            "public void computerTurn() {",
            "public void computerTurn() { if (won) return;",
        ),
        (
            wins,
            f"{wins} won = true;",
            "public void playerHolds() {",
            "public void playerHolds() { if (won) return;",
        ),
    ]
    reports = grade("Pig.java", *(changed("Pig.java", *field, *slip) for slip in slips))
    assert list(map(blamed, reports)) == [{"auto-reset": "autoGame"}, *[{"restart": "restart"}] * 3]


def test_a_question_that_prints_is_not_silent(every_jdk):
    prints = 'gameOver() { if (score1 >= 77) System.out.println("Game over");'
    (report,) = grade("Sevens.java", edited(SEVENS, "gameOver() {", prints))
    assert blamed(report) == {"silent": "gameOver"} and report.score == 74


def test_a_python_window_with_a_syntax_error_is_noted_and_has_the_penalty(real_teacher, write):
    write("Al/pig.py", solution("pig.py"))
    write("Al/pig_gui.py", "import tkinter\nclass PigGUI(tkinter.Tk)\n    pass")
    real_teacher.check(options="Al --student Al")
    real_teacher.mark(style="10")
    assert real_teacher.check() == {"Al": 50}
    said = real_teacher.rollhold("check pig Al").out
    assert re.search(r"pig_gui.py does not compile with Python 3.* line 2 SyntaxError", said)


def test_a_failure_stops_at_the_first_step_that_went_wrong(every_jdk):
    (report,) = grade("Sevens.java", edited(SEVENS, "rolls++;", ""))
    assert failures(report) == {
        "three-rolls": Failure(
            "rollDice does not update the number of rolls.",
            "In a new game:",
            [Step("rollDice() rolls", [(1, 6, 1, 1, 1, 1)])],
            "the number of rolls is 1",
            "it is 0",
        )
    }


def test_a_failure_is_short_lines_in_the_terminal_and_a_table_with_dice_on_the_page(
    rollhold, write
):
    write("pig.py", changed("pig.py", "< 20", "< 19"))
    assert (
        """
    computerTurn leaves the computer's score wrong.
    In a new game:
    1. playerRolls() rolls 6 1.
    2. computerTurn() rolls 3 4, 6 6.
    Expected: the computer's score is 23.
    Found: it is 19.
"""
        in rollhold("check pig pig.py --feedback out").out
    )
    (page,) = set(Path("out").glob("*.html")) - {Path("out/index.html")}
    table = page.read_text(encoding="utf-8").split('<table class="steps">')[1].split("</table>")[0]
    dice = re.findall(r'aria-label="(\d)".*?</title>(.*?)</svg>', table)
    assert [(int(face), pips.count("<circle")) for face, pips in dice] == [
        (n, n) for n in (6, 1, 3, 4, 6, 6)
    ]


def test_a_failure_links_to_its_methods_own_line_and_not_to_an_annotation(every_jdk):
    text = changed(
        "Pig.java",
        "    public void restart() {\n        player = 0;",
        "    @Deprecated\n    public void restart() {",
    )
    (failed,) = grade("Pig.java", text)[0].having(Status.FAILED)
    assert "void restart" in text.splitlines()[failed.place.line - 1]
