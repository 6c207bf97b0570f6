"""Students' windows, played with no screen."""

import re
from pathlib import Path

import pytest

from rollhold.grading.results import Status
from tests.grading.students import WINDOW, bad, changed, grade, grade_windows, needs_java, solution

pytestmark = [pytest.mark.slow, needs_java]

POP_UP = 'JOptionPane.showMessageDialog(frame, winner + " wins!");'
PIG_WINDOW = """import javax.swing.*;
public class PigGUI extends JFrame implements java.awt.event.ActionListener {
    private Pig game = new Pig();
    public void actionPerformed(java.awt.event.ActionEvent event) { game.playerRolls(); }
}"""


def test_a_right_window_makes_the_grade_90_and_its_title_is_given():
    (report,) = grade(WINDOW, solution(WINDOW))
    assert (report.score, report.out_of, report.window_title) == (90, 90, "Sevens, by a student")


@pytest.mark.parametrize(
    ("old", "new", "checks", "detail"),
    [
        (POP_UP, POP_UP * 2, "window-winner", "shows the same pop-up again"),
        (
            "if (game.gameOver())",
            "if (game.getScore1() > 77 || game.getScore2() > 77)",
            "window-winner",
            "Expected: a pop-up. Found: none is shown.",
        ),
        (
            "game.resetGame();",
            "game = new Sevens();",
            "window-new-game",
            "the game's 6 dice. Found: it shows none of them",
        ),
        ("frame.setVisible(true);", "", "window-roll", "The window is never made visible"),
    ],
)
def test_a_fault_of_the_window_fails_its_own_check(old, new, checks, detail):
    (report,) = grade(WINDOW, changed(WINDOW, old, new))
    assert list(bad(report)) == checks.split() and detail in bad(report)[checks]


def test_buttons_that_are_always_enabled_lose_just_the_challenge():
    (report,) = grade(WINDOW, solution(WINDOW).replace(".setEnabled(", ".setFocusable("))
    assert list(bad(report)) == ["window-waiting", "window-start", "window-over"]
    assert report.score == 85


def test_a_button_left_enabled_after_the_end_goes_to_the_teacher():
    (report,) = grade(WINDOW, changed(WINDOW, POP_UP, f"{POP_UP} roll2.setEnabled(true);"))
    (doubt,) = report.having(Status.UNSURE)
    assert report.score == 90
    assert doubt.detail == (
        "After a click on player 1's Pass, the window leaves player 2's Roll enabled after the "
        "game. With player 1's score at 51 and player 2's score at 12: 1. a click on player 1's "
        "Roll rolls 4 4 4 4 5 5. 2. a click on player 1's Pass. Expected: player 2's Roll is "
        "disabled. Found: it is enabled."
    )


@pytest.mark.sweep
def test_a_fault_of_the_class_is_not_charged_to_the_window():
    faults = {
        "turn-over": ("rolls >= 3", "rolls > 3"),
        "pass-switch": ("first = !first;", ""),
        "game-over": ("score1 >= 77", "score1 > 77"),
        "get-score2": ("return score2;", "return score1;"),
        "constructor": ("first = true;", ""),
        "reset-game": ("score2 = 0;", ""),
    }
    pairs = [(changed("Sevens.java", *fault), solution(WINDOW)) for fault in faults.values()]
    assert [list(bad(report)) for report in grade_windows(*pairs)] == [[name] for name in faults]


def test_a_fault_in_each_is_charged_to_each():
    game = changed("Sevens.java", "rolls >= 3", "rolls > 3")
    (report,) = grade_windows((game, changed(WINDOW, POP_UP, "")))
    assert list(bad(report)) == ["turn-over", "window-winner"]
    assert "With a right game class in place of yours" in bad(report)["window-winner"]


@pytest.mark.parametrize(
    ("game", "name", "text", "score"),
    [
        ("Sevens", WINDOW, changed(WINDOW, "isPlayer1turn", "isPlayer1Turn"), 75),
        ("Pig", "PigGUI.java", PIG_WINDOW.replace("playerRolls", "playerRoll"), 90),
    ],
    ids=["sevens", "pig"],
)
def test_a_window_that_does_not_compile_is_always_noted(game, name, text, score, rollhold, write):
    write(f"{game}.java", solution(f"{game}.java"))
    write(name, text)
    (report,) = rollhold.json(f"check {game.lower()} . --single")["submissions"]
    note = report["notes"][-1]
    assert report["score"] == score and re.match(
        rf"{name} does not compile with Java \S+ {name}:", note
    )


@pytest.mark.parametrize(
    ("name", "why"),
    [("Sevens.java", "No window was handed in."), ("sevens.py", "Only a window in Java can be")],
)
def test_with_no_window_to_play_the_class_keeps_its_points(name, why, rollhold, write):
    ran = rollhold(["check", "sevens", write(name, solution(name)), "--window"])
    assert "75 of 90" in ran.out and why in ran.out


def test_points_for_the_window_say_that_they_need_it(rollhold, write):
    write("points.txt", rollhold("check sevens --list --window").out)
    assert "need --window" in rollhold("check sevens --list --points points.txt").err


def test_pigs_window_is_not_graded(rollhold):
    ran = rollhold("check pig --list --window")
    assert ran.status == 2 and "given complete" in ran.err


def test_a_student_can_replay_a_failure_of_the_window(rollhold, write):
    write("Sevens.java", solution("Sevens.java"))
    write(WINDOW, changed(WINDOW, "pass.setEnabled(true);", ""))
    ran = rollhold("check sevens Sevens.java --window")
    command = ran.out.partition("To watch a failure: rollhold ")[2].splitlines()[0]
    assert rollhold(command).out.splitlines()[-2] == "  enabled: roll1, newGame"


def test_the_teacher_is_shown_each_title(rollhold, write):
    for student in ("ada", "bo"):
        write(f"class/{student}/Sevens.java", solution("Sevens.java"))
        write(f"class/{student}/{WINDOW}", changed(WINDOW, "a student", f"<b>{student}"))
    ran = rollhold("check sevens class --window --feedback out")
    assert "Sevens, by <b>ada" in ran.out and "Sevens, by <b>bo" in ran.out
    assert "Sevens, by &lt;b&gt;bo" in Path("out/index.html").read_text(encoding="utf-8")
