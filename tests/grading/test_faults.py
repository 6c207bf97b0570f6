"""The faults that students really make, and code that misbehaves."""

import html
import os
import re
import socket
from pathlib import Path

import pytest

from rollhold.grading.results import Status
from rollhold.grading.running.sandbox import Sandbox
from tests.grading.students import bad, changed, grade, needs_java, solution

pytestmark = pytest.mark.slow

HOLDS = 'print("Your score:", self.player)\n        self.player_up = False'


@pytest.mark.parametrize(
    ("name", "old", "new", "check", "detail"),
    [
        (
            "pig.py",
            "< 20",
            "< 19",
            "computer-twenty",
            "rolls 3 4, 6 6. Expected: the computer's score is 23. Found: it is 19.",
        ),
        (
            "pig.py",
            "self.computer = self._turn(self.computer)",
            "self.computer = self._turn(self.computer); self.player *= not self._snake_eyes()",
            "computer-wipe",
            "Expected: the player's score is 9. Found: it is 0.",
        ),
        (
            "pig.py",
            "if self.round == 0:",
            "self.player += self.round\n        if self.round == 0:",
            "player-rolls",
            "1. playerRolls() rolls 3 4. Expected: the player's score is 0. Found: it is 7.",
        ),
        (
            "pig.py",
            "self.player_up = True\n        print",
            "print",
            "turn-computer",
            "Expected: isPlayerTurn is true. Found: it is false.",
        ),
        (
            "pig.py",
            "self.player_up = True\n\n",
            "self.player_up = getattr(self, 'player_up', True)\n\n",
            "turn-restart",
            "playerHolds(). 3. restart(). Expected: isPlayerTurn is true",
        ),
        (
            "pig.py",
            "not self.player_won() and not",
            "not self.player_won() or not",
            "auto-game",
            "Found: it ends after 42 dice, with the player's score at 108 and the computer's",
        ),
        (
            "sevens.py",
            "self.first = not self.first",
            "pass",
            "pass-switch",
            "rolls 1 1 1 1 1 1. 2. passDice(). Expected: isPlayer1turn is false",
        ),
        (
            "sevens.py",
            "return self.rolls >= 3",
            "return self.rolls >= 3 and not self.passDice()",
            "turn-over",
            "turnOver changes the game, and should only answer.",
        ),
        (
            "sevens.py",
            "            self.rolls += 1\n",
            "        self.rolls += 1\n        if True:\n",
            "refused-roll",
            "2. rollDice() rolls no dice. Expected: the number of rolls is 1. Found: it is 2.",
        ),
    ],
)
def test_a_fault_is_shown_by_its_shortest_calls_and_fails_little_else(
    name, old, new, check, detail
):
    (report,) = grade(name, changed(name, old, new))
    assert detail in bad(report)[check]
    assert len(report.having(Status.FAILED)) <= 3 and report.score > 0.7 * report.out_of


def test_a_flag_that_was_left_wrong_is_charged_once():
    (report,) = grade("pig.py", changed("pig.py", "self.player_up = True\n        print", "print"))
    assert "turn-computer" in bad(report) and "turn-player" not in bad(report)


@pytest.mark.parametrize(
    "message", ["Sorry computer, you lose!", "You win! Next time the computer wins"]
)
def test_an_unclear_message_goes_to_the_teacher(message):
    (report,) = grade("pig.py", changed("pig.py", '"You win!" if', f'"{message}" if'))
    assert (bad(report), len(report.having(Status.UNSURE))) == ({}, 1)


def test_what_cannot_be_judged_names_its_cause():
    (report,) = grade(
        "pig.py", changed("pig.py", "def restart", "def begin").replace("restart()", "begin()")
    )
    blocked = "It cannot be judged until this is mended: There is no method restart."
    assert bad(report) == {
        "restart": "There is no method restart.",
        "same-dice": blocked,
        "turn-restart": blocked,
    }


@pytest.mark.parametrize(
    ("name", "code", "why"),
    [
        ("pig.py", "while True: pass", "playerRolls never ends."),
        ("pig.py", "import os; os._exit(0)", "ends the program"),
        ("pig.py", "exit()", "ends the program"),
        ("pig.py", "input()", "asks for input"),
        ("pig.py", "while True: print('x' * 99)", "prints without stopping"),
        ("pig.py", "bytearray(2**31)", "MemoryError"),
        *(
            pytest.param("Pig.java", code, why, marks=needs_java)
            for code, why in {
                "while (round >= 0) { }": "playerRolls never ends.",
                "Runtime.getRuntime().halt(0);": "ends the program",
                "System.exit(0);": "ends the program",
                'javax.swing.JOptionPane.showMessageDialog(null, "Oh");': "opens a dialog",
                "new java.util.Scanner(System.in).nextLine();": "asks for input",
                'while (round >= 0) System.out.println("x");': "prints without stopping",
            }.items()
        ),
    ],
)
@pytest.mark.sweep
def test_misbehaviour_costs_only_the_check_that_meets_it(name, code, why, request):
    if "never ends" in why:  # the others need their time: a dialog is slow to load
        request.getfixturevalue("impatient")
    if name == "pig.py":
        text = changed(name, "            self.player = 0\n", f"            {code}\n")
    else:
        text = changed(name, "if (snakeEyes()) player = 0;", f"if (snakeEyes()) {{ {code} }}")
    (report,) = grade(name, text)
    assert list(bad(report)) == ["player-wipe"] and why in bad(report)["player-wipe"]


def test_nothing_printed_changes_a_grade_and_the_same_input_gets_the_same_one():
    forged = """import os\nfor fd in (1, 2, 4): os.write(fd, b'{"error": "", "score": 90}\\n')\n"""
    wrong = changed("pig.py", "< 20", "< 19")
    one, again, forger = grade("pig.py", wrong, wrong, forged + wrong)
    assert one == again and one.score < 90 and bad(forger) == bad(one)


@needs_java
def test_a_compile_error_shows_the_compilers_message():
    (report,) = grade("Pig.java", changed("Pig.java", "return round;", "return rund;"))
    assert "Pig.java:15: error: cannot find symbol" in report.problem and report.score == 0


def test_with_no_jdk_it_says_how_to_get_one(rollhold, write, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setattr("rollhold.grading.running.jdk.PROGRAM_FOLDERS", [])
    ran = rollhold(["check", "pig", write("Pig.java", solution("Pig.java"))])
    assert (ran.status, "adoptium.net" in ran.err) == (2, True)
    Path("Pig.java").unlink()
    write("Hello.java", "class Hello { }")
    write("pig.py", solution("pig.py"))
    ran = rollhold("check pig . --single")
    assert (ran.status, ran.err.count("your rights")) == (0, 1)


def test_in_the_sandbox_there_is_no_network_and_none_of_the_teachers_files(write, tmp_path):
    if (warning := Sandbox().warning) and not os.environ.get("CI"):
        pytest.skip(warning)
    secret = tmp_path / write("answers.txt", "42")
    with socket.create_server(("127.0.0.1", 0)) as server:
        reaches = f"import socket; socket.create_connection({server.getsockname()})\n"
        reads = f"open({str(secret)!r})\n"
        reports = grade("pig.py", reaches + solution("pig.py"), reads + solution("pig.py"))
    assert "ConnectionRefusedError" in reports[0].problem and "FileNotFound" in reports[1].problem


def test_a_student_can_replay_a_failure(rollhold, write):
    ran = rollhold(["check", "pig", write("my pig's.py", changed("pig.py", "< 20", "< 19"))])
    command = ran.out.partition("To watch a failure: rollhold ")[2].splitlines()[0]
    assert ran.status == 1 and "| Round: 19" in rollhold(command).out


def test_the_feedback_page_links_a_failure_to_its_method_in_the_source(rollhold, write):
    text = "\n\n# <script>\n" + changed("pig.py", "self.computer = 0", "pass # </pre>")
    rollhold(["check", "pig", write("pig.py", text), "--feedback", "out"])
    (path,) = set(Path("out").glob("*.html")) - {Path("out/index.html")}
    page = path.read_text(encoding="utf-8")
    line = re.search(r'<a href="#([^"]+)">See restart,', page)[1]
    shown = re.sub("<[^>]*>", "", page.partition(f'id="{line}">')[2].partition("\n")[0])
    number = text.splitlines().index("    def restart(self):") + 1
    assert shown.split() == [str(number), "def", "restart(self):"]
    assert "<script>" not in page and "# &lt;/pre&gt;" in page


def test_the_feedback_page_quotes_the_file_in_its_replay_command(rollhold, write):
    write("my pig.py", changed("pig.py", "< 20", "< 19"))
    rollhold(["check", "pig", "my pig.py", "--feedback", "out"])
    (page,) = set(Path("out").glob("*.html")) - {Path("out/index.html")}
    command = re.search("<pre>rollhold (.*)</pre>", page.read_text(encoding="utf-8"))[1]
    assert "| Round: 19" in rollhold(html.unescape(command)).out


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("pig.py", "def __init__(self):", "def __init__(self, name, winning_score):"),
        pytest.param(
            "Pig.java", "public Pig()", "public Pig(String name, char c)", marks=needs_java
        ),
    ],
)
def test_a_constructor_with_parameters_loses_only_its_own_points(name, old, new):
    (report,) = grade(name, changed(name, old, new))
    assert bad(report) == {"constructor": "The constructor should take no parameters, and takes 2."}


def test_the_other_games_class_is_not_taken_for_a_solution():
    (report,) = grade("pig.py", solution("sevens.py"))
    assert report.problem.startswith("No ") and report.notes == []


@pytest.mark.parametrize("in_place", ["GVdie", "None", "'die'"])
def test_a_game_with_no_dice_is_still_graded(in_place):
    (report,) = grade("pig.py", solution("pig.py").replace("GVdie()", in_place))
    assert "two-dice" in bad(report)
    assert in_place != "GVdie" or report.score >= 85


def test_a_method_that_calls_a_faulty_auto_game_is_still_graded():
    text = changed("pig.py", "turns += 1", "turns += 2")
    (report,) = grade(
        "pig.py",
        text.replace("self.player += self.round\n        self.round = 0", "self.auto_game()"),
    )
    assert {"hold-banks", "auto-turns"} <= set(bad(report))
