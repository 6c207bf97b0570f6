"""Does an assignment as a student would, and runs the test that it comes with."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from rollhold.grading import solutions
from rollhold.grading.assignment.languages import file_names
from rollhold.grading.assignment.reading import read_settings
from rollhold.grading.running.jdk import find_jdk
from tests.support import ROOT

JUNIT = [Path("/usr/share/java", jar) for jar in ("junit4.jar", "hamcrest-core.jar")]
needs_junit = pytest.mark.skipif(
    not ((JUNIT[0].exists() and shutil.which("javac")) or os.environ.get("CI")),
    reason="needs a JDK and JUnit 4",
)

# What goes into each gap of the Sevens window.
GAPS = {
    "java": {
        "2a": "private JLabel label2;\nprivate JButton roll2;\nprivate JButton pass2;",
        "2b": """
            label2 = makeLabel("Player 2: 0");
            roll2 = makeButton("Roll");
            pass2 = makeButton("Pass");
            place(label2, 3, 1, 3);
            place(roll2, 3, 2, 3);
            place(pass2, 3, 3, 3);""",
        "3": "roll2.setEnabled(false);\npass2.setEnabled(false);",
        "4": "disableAllButtons();\nroll1.setEnabled(true);\nshowScores();",
        "5": 'label2.setText("Player 2: " + game.getScore2());',
        "6a": "if (source == newGameItem) { newGame(); return; }",
        "6b": """
            if (source == roll2) { game.rollDice(); }
            if (source == pass1 || source == pass2) { game.passDice(); }""",
        "7": """
            if (game.gameOver()) {
                disableAllButtons();
                int winner = game.getScore1() < game.getScore2() ? 1 : 2;
                JOptionPane.showMessageDialog(this, "Player " + winner + " wins!");
            }""",
        "8": """
            disableAllButtons();
            (game.isPlayer1turn() ? roll1 : roll2).setEnabled(!game.turnOver());
            (game.isPlayer1turn() ? pass1 : pass2).setEnabled(!game.getDie(1).isBlank());""",
    },
    "python": {
        "2": """
            self.label2 = self.add_label("Player 2: 0", column=3, row=1)
            self.roll2 = self.add_button("Roll", self.roll_clicked, column=3, row=2)
            self.pass2 = self.add_button("Pass", self.pass_clicked, column=3, row=3)""",
        "3": "set_enabled(self.roll2, False)\nset_enabled(self.pass2, False)",
        "4": "self.disable_all_buttons()\nset_enabled(self.roll1, True)\nself.show_game()",
        "5": 'self.label2["text"] = f"Player 2: {self.game.getScore2()}"',
        "6a": 'menu.add_command(label="New Game", command=self.new_game)',
        "6b": "self.game.passDice()\nself.show_game()\nself.enable_buttons()",
        "7": """
            if self.game.gameOver():
                self.disable_all_buttons()
                self.announce(1 if self.game.getScore1() < self.game.getScore2() else 2)""",
        "8": """
            self.disable_all_buttons()
            is_first, has_rolled = self.game.isPlayer1turn(), not self.game.getDie(1).isBlank()
            set_enabled(self.roll1 if is_first else self.roll2, not self.game.turnOver())
            set_enabled(self.pass1 if is_first else self.pass2, has_rolled)""",
    },
}


def edit_settings(**values):
    """Give each of these keys in project/assignment.toml a new value, if the file has the key."""
    path = Path("project/assignment.toml")
    text = path.read_text(encoding="utf-8")
    for key, value in values.items():
        text = re.sub(rf"(?m)^(# )?{key} = .*", f"{key} = {value}", text, count=1)
    path.write_text(text, encoding="utf-8")


def do_homework(folder):
    """Write the class and fill the window's gaps, in `folder`/handout. Return the two files."""
    settings = read_settings(Path(folder))
    handout, language = settings.handout, settings.language
    game, window = (Path(folder, "handout", name) for name in file_names(handout, language)[:2])

    def renamed(text):
        return re.sub(r"[A-Za-z0-9]+", lambda word: handout.name_of(word[0]), text)

    def filled(gap):
        code = textwrap.dedent(GAPS[language].get(gap[2], "")).strip()
        return textwrap.indent(renamed(code), gap[1]) + "\n"

    name = f"{handout.game.title()}.java" if language == "java" else f"{handout.game}.py"
    answer = renamed((ROOT / "tests/grading/answers" / name).read_text(encoding="utf-8"))
    for constant, number in (("ING_SCORE", "target"), ("HOLD_AT", "hold_at")):
        answer = re.sub(rf"{constant} = \d+", f"{constant} = {handout.numbers.get(number)}", answer)
    game.write_text(answer, encoding="utf-8")

    # A gap is a comment. The last one also takes the place of the two lines that follow it.
    gap = r"( +)(?://|#) FIX ME (\d[ab]?):.*\n(?: +(?://|#).*\n)*(?:.*[(, ][tT]rue\);?\n)*"
    text = re.sub(gap, filled, window.read_text(encoding="utf-8"))
    window.write_text(text.replace("YOUR NAME", "Red"), encoding="utf-8")
    return game, window


def run_tests(folder):
    """Run the test in a student's folder. Return all that it said, and the tests that failed."""
    if test := next(Path(folder).glob("*Test.java"), None):
        here = test.parent.resolve()
        path = ["-cp", os.pathsep.join(map(str, [here, *JUNIT]))]
        # conftest.py makes this the compiler that is already running, which saves seconds.
        with solutions.started_compiler(find_jdk(), here) as compiler:
            assert compiler._javac([*path, "-Xprefer:source", here / test.name]) == ""
        quick = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
        command = ["java", *quick, *path, "org.junit.runner.JUnitCore", test.stem]
    else:
        command = [sys.executable, "-S", "-E", next(Path(folder).glob("test_*.py")).name]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=240)
    said = done.stdout + done.stderr
    failed = re.findall(r"(?m)^(?:\d+\)|FAIL:|ERROR:) test_?\d+_?(\w+)", said)
    assert bool(failed) == bool(done.returncode), said
    return said, failed


def javac(folder, *arguments):
    command = ["javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
