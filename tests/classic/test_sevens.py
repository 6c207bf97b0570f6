import pytest

from rollhold import SevensRules, new_game
from rollhold.classic import Sevens
from rollhold.games.dice import random_faces


def follow(game, script):
    """r rolls, p passes, a number holds that die, and a negative one releases it."""
    for word in script.split():
        if word in "rp":
            (game.rollDice if word == "r" else game.passDice)()
        else:
            game.getDie(abs(int(word))).setHeld(int(word) > 0)
    return game


def dice_of(game, method):
    return [getattr(game.getDie(number), method)() for number in range(1, 7)]


@pytest.mark.parametrize(
    ("dice", "script", "score"),
    [
        ("243315 5662 46", "r 2 3 r 1 6 r p", 10),
        ("246622", "r p", 22),
        ("245622 1111", "r 1 3 r p", 4),
        ("162534 2534 34", "r 1 2 r 3 4 r 5 6 p", 0),
        ("162534", "r 1 2 3 4 5 6 p", 14),
        ("166666", "r 1 2 3 4 5 6 p", 24),
        ("166666", "r 2 3 r p", 31),
        ("243315", "p", 18),
        ("243315", "2 3 p", 18),
        ("161234 5442", "r 1 2 r -1 -2 p", 15),
    ],
)
def test_a_turns_score(dice, script, score, capsys):
    game = follow(Sevens(dice=dice), script)
    assert (game.getScore1(), game.getScore2(), game.isPlayer1turn()) == (score, 0, False)
    assert dice_of(game, "isBlank") == [True] * 6
    assert not any(dice_of(game, "isHeld") + dice_of(game, "isFrozen"))
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "script", ["1", "r", "r 1", "r 1 2 3 6", "r 1 2 r -2 3 4 5", "r 1 2 r -2 3 6"]
)
def test_an_invalid_hand_does_not_roll(script):
    game = follow(Sevens(dice="161234 5442 66"), script)
    before = dice_of(game, "getValue"), dice_of(game, "isBlank")
    game.rollDice()
    assert (dice_of(game, "getValue"), dice_of(game, "isBlank")) == before


def test_dice_freeze_when_set_aside_and_after_a_roll_with_no_pair():
    game = follow(Sevens(dice="161234 5442 66"), "r 1 2 r")
    assert (dice_of(game, "isFrozen"), game.turnOver()) == ([True] * 2 + [False] * 4, False)
    game = follow(Sevens(dice="246622"), "r")
    assert (dice_of(game, "isFrozen"), game.turnOver()) == ([True] * 6, True)


def test_nothing_moves_after_the_end_until_a_reset():
    game = follow(Sevens(dice="246622", scores=(60, 3)), "r p r p")
    assert (game.gameOver(), game.getScore1(), game.getScore2()) == (True, 82, 3)
    game.resetGame()
    assert (game.gameOver(), game.getScore1(), game.isPlayer1turn()) == (False, 0, True)


def test_the_handouts_last_turns(capsys):
    game = Sevens(dice="224466 161616 1216 21 662422 323244 3242 22 265452 3322", scores=(30, 59))
    game.passDice()
    game.autoGame()
    turns = [
        "Player 2: 59\n1 6 1 6 1 6\n* * 1 2 1 6\n* * * 2 1 *",
        "Player 1: 54\n6 6 2 4 2 2",
        "Player 2: 62\n3 2 3 2 4 4\n* 3 2 4 * 2\n* * 2 * * 2",
        "Player 1: 76\n2 6 5 4 5 2\n* 3 * 3 2 2",
        "Game Over\nPlayer 1: 86\nPlayer 2: 66\nPlayer 2 wins\n",
    ]
    assert capsys.readouterr().out == "\n\n".join(turns)
    assert (game.getScore1(), game.getScore2()) == (86, 66)


def test_an_auto_game_goes_on_from_the_middle_of_a_turn():
    game = follow(Sevens(dice="243315 6666", scores=(60, 0)), "r 5")
    game.autoGame()
    assert game.getScore1() == 84


@pytest.mark.parametrize("seed", range(10))
def test_an_auto_game_is_the_game_that_the_table_plays(seed):
    game, table = Sevens(dice=random_faces(seed)), new_game(SevensRules(), seed=seed)
    game.autoGame()
    while table.winner is None:
        table.play(lambda position: True)
    assert (game.getScore1(), game.getScore2()) == table.scores
