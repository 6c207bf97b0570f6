"""A game that Rollhold does not ship: what works for it, and what is refused."""

import json
from dataclasses import dataclass

import pytest

from rollhold import RollholdError, solve
from rollhold.games.rules import Outcome
from tests.farkle import FarkleRules

pytestmark = pytest.mark.usefixtures("farkle")


def test_the_commands_agree_on_its_odds(rollhold):
    solved = rollhold.json("solve farkle")["first_player"]
    (pairing,) = rollhold.json("match farkle perfect perfect")["pairings"]
    assert pairing["first"] == pytest.approx(solved, abs=1e-12)
    assert rollhold.json("odds farkle --mine 0 --theirs 0")["roll"] == solved


def test_it_is_played_stored_and_reviewed(rollhold):
    line = "play farkle --terminal --target 8 --name Red --name Blue --dice '152 1 511'"
    assert "Red wins, 10 to 0!" in rollhold(line, typed="r\nr\nr\n").out
    assert [each["dice_left"] for each in rollhold.json("review")["decisions"]] == [1, 3]


def test_it_has_no_handout_but_its_bots_are_graded(rollhold, write):
    write("bot.py", "def roll_again(p):\n    return p.dice_left == 3\n")
    for command in ("check farkle bot.py", "check farkle --list", "auto farkle"):
        assert "Farkle has no handout" in rollhold.refuses(command)
    (report,) = json.loads(rollhold("check farkle bot.py --bots --json").out)["submissions"]
    assert report["problem"] is None
    assert report["score"] > 0


@pytest.mark.parametrize(
    ("on_a_one", "wins", "why"),
    [
        (Outcome(0, 3, adds=True), True, "for ever"),
        (Outcome(5, 3), True, "for ever"),
        (Outcome(1, 3, adds=True), False, "for ever"),
        (Outcome(1, 4, adds=True), True, "dice_left=4"),
        (Outcome(-1, 0), True, "points=-1"),
        (Outcome(2, 0, wipes=True), True, "wipes=True"),
        (Outcome(0, 1, wipes=True), True, "wipes=True"),
        (Outcome(1, 2, adds=True, pair_points=3), True, "different pairs"),
    ],
)
def test_a_game_that_breaks_a_promise_is_refused(on_a_one, wins, why):
    @dataclass(frozen=True)
    class Broken(FarkleRules):
        target_wins = wins

        def outcome(self, faces):
            return on_a_one if 1 in faces else super().outcome(faces)

    with pytest.raises(RollholdError, match=f"no exact odds.*{why}"):
        solve(Broken())
