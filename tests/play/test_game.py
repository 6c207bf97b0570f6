import pytest

from rollhold import PigRules, RollholdError, SevensRules
from rollhold.app.setup import rematch, set_up
from rollhold.play.game import LiveGame
from rollhold.play.narration import what_now
from rollhold.play.table import Table
from rollhold.records.reading import read_record
from rollhold.records.writing import write_record
from tests.support import game_of, random_game, scripted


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
    assert set_up(SevensRules(), computers=["Perfect"]).seats[1].computer == "perfect"


def test_a_rematch_swaps_who_starts_and_has_new_dice():
    game = set_up(PigRules(50), ["Ada"], ["easy"], scores=(10, 0))
    table = Table(LiveGame(game))
    live = rematch(table)
    again = live.game
    assert (again.first, rematch(Table(live)).game.first) == (1, 0)
    assert (again.names, again.seats[1].computer, again.scores) == (game.names, "easy", (10, 0))
    assert live.stream != table.live.stream and again.id != game.id


@pytest.mark.parametrize(
    "name",
    ["Ada\U0001fa77", "Ada\U0001faff", "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e007f"],
    ids=["pink heart", "not yet assigned", "flag"],
)
def test_a_name_does_not_depend_on_the_version_of_unicode(name):
    assert set_up(PigRules(), [name]).names[0] == name


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u2800", "\u115f\ufe0f"])
def test_a_blank_name_cannot_be_chosen_but_a_stored_one_opens(name):
    with pytest.raises(RollholdError, match="can be seen"):
        set_up(PigRules(), [name])
    assert read_record(write_record(random_game(PigRules(), 1, names=(name, "B")))).names[0] == name


def test_a_name_in_hebrew_is_fenced_off_from_its_sentence():
    table = Table(scripted(PigRules(), "34", names=("דנה", "Blue")))
    assert what_now(table) == "\u200eדנה\u200e to play: roll."
