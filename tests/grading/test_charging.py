"""One fault is charged once, to the method that has it, and nothing passes unseen."""

import re

import pytest

from rollhold.grading.results import Status
from tests.grading.students import bad, changed, grade, needs_java, solution

pytestmark = pytest.mark.slow

HOLDS = 'self.player_up = False\n        print("Your score:", self.player)'


def emptied(text, *methods):
    """Return a solution in Python with these methods doing nothing."""
    for method in methods:
        text = re.sub(rf"(def {method}\(self\):\n)( {{8}}.*\n)+", r"\1        pass\n", text)
    return text


def failed(name, text):
    """Return each failed check with its method, having made sure that all were judged."""
    (report,) = grade(name, text)
    assert report.having(Status.BLOCKED) == []
    return {result.check.name: result.method for result in report.having(Status.FAILED)}


def test_an_error_in_a_message_loses_only_the_checks_that_print_it():
    text = solution("pig.py").replace('"Your score:", self.player', '"Your score: " + self.player')
    assert set(failed("pig.py", text)) == {"print-lost", "print-hold", "print-turn"}


@pytest.mark.parametrize(
    ("name", "old", "new", "charged"),
    [
        (
            "pig.py",
            HOLDS,
            f"{HOLDS}; self.computer_turn()",
            {"print-hold": "playerHolds", "turn-player": "playerHolds"},
        ),
        ("sevens.py", "self.rolls >= 3", "self.rolls > 3", {"turn-over": "turnOver"}),
        ("sevens.py", "self.first = not self.first", "pass", {"pass-switch": "passDice"}),
        ("sevens.py", " and self._is_valid_hand():", ":", {"refused-roll": "rollDice"}),
        (
            "sevens.py",
            "self.first = True\n        self._",
            "self.first = False\n        self._",
            {"constructor": "new"},
        ),
        ("sevens.py", "range(6)", "range(5)", {"constructor": "new"}),
    ],
)
@pytest.mark.sweep
def test_a_slip_is_charged_to_its_own_method_alone(name, old, new, charged):
    assert failed(name, changed(name, old, new)) == charged


def test_banking_in_the_wrong_method_is_one_failure_with_true_numbers():
    text = changed("pig.py", "self.player += self.round\n        self.round = 0", "self.round = 0")
    banks = "self.player += self.d1.getValue() + self.d2.getValue() if self.round else 0"
    text = text.replace("if self.round == 0:", f"{banks}\n        if self.round == 0:")
    text = text.replace("self.player + self.round >= GOAL", "self.player >= GOAL")
    (report,) = grade("pig.py", text.replace("    self.player += self.round\n        ", ""))
    assert bad(report) == {
        "player-rolls": (
            "playerRolls leaves the player's score wrong. In a new game: "
            "1. playerRolls() rolls 3 4. Expected: the player's score is 0. Found: it is 7."
        )
    }


def test_an_empty_method_passes_none_of_its_checks():
    text = solution("pig.py").replace("self.restart()", "self.begin()")
    begin = "    def begin(self):\n        self.player = self.computer = self.round = 0\n"
    text = emptied(text, "player_holds", "restart") + f"\n{begin}        self.player_up = True\n"
    (report,) = grade("pig.py", text)
    of_holding = ["hold-banks", "hold-resets", "print-hold", "turn-player"]
    assert set(bad(report)) == {*of_holding, "restart", "same-dice", "turn-restart"}


def test_rolling_until_a_1_passes_neither_check_of_the_players_roll():
    loop = """def player_rolls(self):
        while True:
            self._roll_dice()
            if self.round == 0:
                break
            self.player += self.d1.getValue() + self.d2.getValue()
        print("Your score:", self.player)
        self.player_up = False

    def unused(self):"""
    (report,) = grade("pig.py", changed("pig.py", "def player_rolls(self):", loop))
    assert {"player-rolls", "player-wipe"} <= {r.check.name for r in report.having(Status.FAILED)}


def test_a_round_that_the_computer_keeps_does_not_spoil_the_players_win():
    text = solution("pig.py", "waits").replace("self.round = 0\n        return", "return")
    text = text.replace(
        "self.player = self._turn(self.player)",
        "self.round = 0; self.player = self._turn(self.player); self.round = 0",
    )
    text = text.replace('        if self.player_won(): print("You win!")\n', "")
    late = 'def player_rolls(self):\n        if self.player_won(): return print("You win!")'
    assert failed("pig.py", text.replace("def player_rolls(self):", late)) == {
        "computer-resets": "computerTurn"
    }


def test_another_limit_costs_nothing_once_its_checks_are_off(rollhold, write):
    write("points.txt", "computer-twenty off\nplayer-turn off\n")
    write("pig.py", changed("pig.py", "< 20", "< 25"))
    assert "83 of 83" in rollhold("check pig pig.py --points points.txt").out


def test_a_position_that_we_set_never_fails_a_solution_with_a_flag_for_the_win():
    text = changed("pig.py", "return self.player >= GOAL", "return self.won")
    for old, new in {
        'print("You win!")': 'self.won = True; print("You win!")',
        "_turn(self.player)": "_turn(self.player); self.won = self.player >= GOAL",
        "def restart(self):": "def restart(self):\n        self.won = False",
        "self.player += self.round\n        self.round = 0": "self.round = 0",  # the one fault
    }.items():
        assert old in text
        text = text.replace(old, new, 1)
    (report,) = grade("pig.py", text)
    assert {result.method for result in report.having(Status.FAILED)} == {"playerHolds"}


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("pig.py", "0 < self.round < 20 and", "self.round >= 0 or"),
        pytest.param("Pig.java", "round != 0 &&", "round != 0 ||", marks=needs_java),
    ],
)
def test_what_follows_a_loop_that_rolls_for_ever_is_still_judged(name, old, new):
    (report,) = grade(name, changed(name, old, new))
    assert "never ends, or rolls far too many dice" in bad(report)["computer-one"]
    assert {"computer-resets", "print-computer", "turn-computer"}.isdisjoint(bad(report))
    assert report.score >= 75


@pytest.mark.parametrize(
    "counter",
    [
        {
            "self.rolls = 0": "self.left = 3",
            "self.rolls = 3": "self.left = 0",
            "self.rolls += 1": "self.left -= 1",
            "self.rolls": "(3 - self.left)",
        },
        {
            "self.rolls = 0": "self.next = 1",
            "self.rolls = 3": "self.next = 4",
            "self.rolls += 1": "self.next += 1",
            "self.rolls": "(self.next - 1)",
        },
    ],
    ids=["down", "from 1"],
)
def test_rolls_may_be_counted_in_other_ways(counter):
    text = changed("sevens.py", "not self.first\n        self.rolls = 0", "not self.first")
    for old, new in counter.items():
        text = text.replace(old, new)
    assert failed("sevens.py", text) == {"pass-rolls": "passDice"}


def test_a_caller_is_not_blamed_for_a_flag_that_a_faulty_method_leaves_wrong():
    text = changed("pig.py", "return self.computer >= GOAL", "return self.lost")
    text = text.replace("self.d1 = GVdie()", "self.d1 = GVdie(); self.lost = False")
    text = text.replace(
        "_turn(self.computer)", "_turn(self.computer); self.lost = self.computer >= GOAL"
    )
    (report,) = grade("pig.py", text)  # restart leaves the flag as it is
    assert {result.method for result in report.having(Status.FAILED)} == {"restart"}
