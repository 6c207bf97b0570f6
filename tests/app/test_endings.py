"""What a player is told before a pass that loses, and at the end of a larger game."""

import pytest

from rollhold.app.coach import Coach
from rollhold.app.opening import open_game
from rollhold.games import Action
from rollhold.play.game import LiveGame
from rollhold.play.narration import story
from rollhold.records.reading import read_record

THREE = "player 1: Red\nplayer 2: Blue\nplayer 3: Cy\n"


def sevens_at_70(store, rolls):
    return open_game(store, LiveGame(read_record(f"game: sevens\nscores: 70 0\nRed: {rolls} ...")))


def test_a_pass_that_loses_says_so_and_asks_first_if_a_roll_is_left(store):
    referee = sevens_at_70(store, "346666")
    referee.pick_pair()
    assert referee.view().seats[0].stop.label == "Pass: lose"
    assert not referee.move(Action.STOP)
    assert (
        referee.view().question.text == "That takes you to 94, and you lose. You still have a roll."
    )
    assert referee.move(Action.STOP, sure=True) and referee.table.winner == 1


def test_with_no_roll_left_it_does_not_ask(store):
    assert sevens_at_70(store, "666666").move(Action.STOP)


def test_the_terminals_prompt_says_that_a_pass_loses(rollhold):
    said = rollhold("play sevens --scores 70 0 --dice 346666 --terminal", "r\nq\n").out
    assert "lose" in said.rpartition("rolled")[2]


def test_a_hint_counts_the_same_points_as_the_button(store):
    referee = sevens_at_70(store, "341111")
    for place in referee.game.picked:
        referee.pick(place)
    assert referee.view().seats[0].stop.label == "Pass: lose"
    Coach(referee).ask_for_hint()
    assert referee.view().seats[0].stop.label == "Pass +4"


@pytest.mark.parametrize(
    ("record", "told"),
    [
        (
            f"game: pig\ntarget: 20\n{THREE}Red: 23 hold\nBlue: 66 51\nCy: 66 55",
            "The biggest round was Cy's 22. Blue had the worst luck, and lost 12 to one roll.",
        ),
        (
            f"game: sevens\ntarget: 20\n{THREE}"
            "Red: 666666 pass\nBlue: 341122 pass\nCy: 555555 pass",
            "The best turn was Blue's 6. Red had the worst luck, and was left with 36 and no pair.",
        ),
    ],
    ids=["pig", "sevens"],
)
def test_a_larger_game_ends_with_its_story(record, told):
    game = read_record(record)
    assert story(game, game.replay()) == [told]
