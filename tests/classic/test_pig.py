import pytest

from rollhold import PigRules, new_game
from rollhold.classic import Pig
from rollhold.games import simple_play_for
from rollhold.games.dice import random_faces


@pytest.mark.parametrize(
    ("dice", "scores", "end"),
    [("66 34 22", (0, 0), (0, 23)), ("11", (30, 25), (30, 0)), ("22", (0, 96), (0, 100))],
)
def test_the_computers_turn(dice, scores, end):
    game = Pig(dice=dice, scores=scores)
    game.computerTurn()
    assert (game.getPlayerScore(), game.getComputerScore()) == end
    assert (game.getRoundScore(), game.isPlayerTurn()) == (0, True)
    assert game.computerWon() == (end[1] == 100)


def test_a_winning_roll_is_banked_once_and_stays_readable(capsys):
    game = Pig(dice="66" * 9)
    for _ in range(9):
        assert not game.playerWon()
        game.playerRolls()
    assert (game.getPlayerScore(), game.getRoundScore(), game.playerWon()) == (108, 108, True)
    assert capsys.readouterr().out.endswith("----- Player score: 108\nYou won!\n")
    game.playerHolds()
    assert (game.getPlayerScore(), game.getRoundScore()) == (108, 0)
    assert "won" not in capsys.readouterr().out


def test_the_lines_of_two_turns(capsys):
    game = Pig(dice="34 61")
    game.playerRolls()
    game.playerHolds()
    assert not game.isPlayerTurn()
    game.computerTurn()
    assert capsys.readouterr().out.splitlines()[1:] == [
        "die1: 3  die2: 4",
        "Round Score: 7",
        "----- Player score: 7",
        "die1: 6  die2: 1",
        "Round Score: 0",
        "----- Computer score: 0",
    ]


def test_it_does_what_it_is_told_in_any_order():
    game = Pig(dice="13 55 " + "66" * 600)
    game.playerHolds()
    game.playerRolls()
    game.playerRolls()
    assert (game.getRoundScore(), game.isPlayerTurn()) == (10, False)
    for _ in range(300):
        game.computerTurn()
    assert game.getComputerScore() == 108 + 295 * 24


def test_running_out_mid_turn_keeps_the_earlier_rolls():
    game = Pig(dice="34 5")
    with pytest.raises(ValueError, match="ran out"):
        game.playerTurn()
    assert (game.getRoundScore(), game.getDie(1).getValue()) == (7, 3)


def test_restart_keeps_the_dice():
    game = Pig(dice="55", scores=(5, 6))
    dice = game.getDie(1), game.getDie(2)
    game.playerRolls()
    game.restart()
    assert (game.getPlayerScore(), game.getComputerScore(), game.getRoundScore()) == (0, 0, 0)
    assert (game.getDie(1), game.getDie(2)) == dice


@pytest.mark.parametrize("seed", range(10))
def test_an_auto_game_is_the_game_that_the_table_plays(seed, capsys):
    game, table = Pig(dice=random_faces(seed), scores=(50, 50)), new_game(PigRules(), seed=seed)
    game.autoGame()
    while table.winner is None:
        table.play(simple_play_for(table.rules).classic)
    assert (game.getPlayerScore(), game.getComputerScore()) == table.scores
    assert capsys.readouterr().out.splitlines()[-2:] == [
        ["You won!", "Computer won!"][table.winner],
        f"Total turns: {sum(step.ends_turn for step in table.steps)}",
    ]
