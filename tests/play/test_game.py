import pytest

from rollhold import PigRules, RollholdError, SevensRules
from rollhold.app.setup import rematch, set_up
from tests.support import game_of


@pytest.mark.parametrize(
    "name", ["x" * 60, "李雷", "<b>x</b>", "\u0645\u06cc\u200c\u0631\u0648", "O'Neil"]
)
def test_names_of_any_script_are_kept(name):
    assert game_of(PigRules(), (name, "Blue")).names == (name, "Blue")


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("x" * 61, "at most 60"),
        (" ", "at least one"),
        ("a\nb", "printable"),
        ("\x1b[31m", "printable"),
        ("BLUE", "two names"),
    ],
)
def test_bad_names_are_refused(name, why):
    with pytest.raises(RollholdError, match=why):
        game_of(PigRules(), (name, "Blue"))


def test_pig_is_against_the_computer_and_sevens_for_two_people_unless_told():
    assert set_up(PigRules(), ["Ada"]).seats[1].computer == "classic"
    assert set_up(PigRules(), ["Ada", "Ben"]).seats[1].computer is None
    assert set_up(SevensRules(), ["Ada"]).names == ("Ada", "Player 2")
    assert set_up(SevensRules(), computer="Perfect").seats[1].computer == "perfect"


def test_a_rematch_swaps_who_starts_and_has_new_dice():
    game = set_up(PigRules(50), ["Ada"], "easy", (10, 0))
    again = rematch(game)
    assert (again.first, rematch(again).first) == (1, 0)
    assert (again.names, again.seats[1].computer, again.scores) == (game.names, "easy", (10, 0))
    assert again.stream != game.stream and again.id != game.id
