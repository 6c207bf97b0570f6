"""The calls and dice that a Pig solution is tried with."""

from collections.abc import Iterator

from rollhold.games.dice import Dice, random_faces
from rollhold.games.pig.simple_play import CLASSIC_HOLD
from rollhold.grading.handouts.calls import Call, Script, read_script

_SHORT = """
playerRolls 34; playerRolls 56; playerRolls 22; playerHolds
playerRolls 34; playerRolls 16
playerRolls 34; playerRolls 61
playerRolls 45; playerHolds; computerTurn 31; playerRolls 66; playerRolls 21
playerRolls 45; playerHolds; computerTurn 66 66; playerRolls 23; playerRolls 11
playerHolds; computerTurn 55 45 22
playerHolds; computerTurn 55 55
playerRolls 61; computerTurn 55 45 22
playerRolls 61; computerTurn 66 45
playerRolls 61; computerTurn 66 14
playerRolls 22; playerHolds; computerTurn 11
playerRolls 22; playerHolds; computerTurn 66 66; playerRolls 61; computerTurn 34 41
playerRolls 22; playerHolds; computerTurn 66 66; playerRolls 61; computerTurn 34 11
playerHolds; restart
playerRolls 61; restart
playerRolls 22; playerHolds; computerTurn 66 66; playerRolls 33; restart; playerRolls 45
playerTurn 55 55
playerTurn 55 45 22
playerTurn 66 66; computerTurn 61; playerTurn 66 15
playerTurn 66 66; computerTurn 61; playerTurn 66 51
playerTurn 66 66; computerTurn 66 66; playerTurn 34 11
"""
_LOST = "playerRolls 61; "
_PLAYER_96 = "playerRolls 66; playerRolls 66; playerHolds; computerTurn 61; " * 4
_COMPUTER_72 = f"{_LOST}computerTurn 66 66; " * 3
_COMPUTER_80 = f"{_LOST}computerTurn 55 55; " * 4
_PLAYER_95 = "playerRolls 66; " * 7 + "playerRolls 56; playerHolds; computerTurn 61; "
_PLAYER_WINS, _COMPUTER_WINS = "66 66 61 " * 4 + "66 66 ", "61 66 66 " * 5
_DRAWN_OUT = "61 " * 60  # so that the number of turns is like no score and no face
_LONG = f"""
{_PLAYER_95}playerRolls 22; playerHolds
{_PLAYER_96}playerRolls 22; playerHolds; playerRolls 22
{_PLAYER_96}playerRolls 66; playerHolds; restart; playerRolls 34; playerHolds
{_COMPUTER_72}{_LOST}computerTurn 55 45 44; {_LOST}computerTurn 22 66 66
{_COMPUTER_80}{_LOST}computerTurn 55 55; restart; {_LOST}computerTurn 66 66
{"playerTurn 55 55; computerTurn 61; " * 4}playerTurn 55 55
{"playerTurn 66 66; computerTurn 61; " * 4}playerTurn 22 66 66
autoGame {"66 " * 24}
autoGame {"55 " * 24}
autoGame {"61 55 55 " * 6}
autoGame {_DRAWN_OUT}{_PLAYER_WINS}; restart; autoGame {_DRAWN_OUT}{_COMPUTER_WINS}
playerRolls 66; playerHolds; computerTurn 66 66; playerRolls 66; autoGame {"55 " * 24}
playerRolls 66; playerHolds; autoGame {"55 " * 24}
autoGame {_DRAWN_OUT}{_COMPUTER_WINS}; autoGame {_DRAWN_OUT}{_PLAYER_WINS}
"""


def pig_scripts() -> Iterator[Script]:
    yield from map(read_script, (_SHORT.strip() + _LONG).splitlines())
    for seed in range(4):
        dice = Dice(random_faces(seed))
        yield tuple(_by_hand(dice))
        yield (Call("autoGame", tuple(dice.roll(2) for _ in range(400))),)


def _by_hand(dice: Dice) -> Iterator[Call]:
    """Some turns of a game in which the player rolls up to three times."""
    for _ in range(10):
        for _ in range(3):
            yield Call("playerRolls", (faces := dice.roll(2),))
            if 1 in faces:
                break
        else:
            yield Call("playerHolds")
        rolls = [dice.roll(2)]
        while 1 not in rolls[-1] and sum(map(sum, rolls)) < CLASSIC_HOLD:
            rolls.append(dice.roll(2))
        yield Call("computerTurn", tuple(rolls))
