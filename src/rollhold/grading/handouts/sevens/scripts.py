"""The calls and dice that a Sevens solution is tried with."""

from collections.abc import Iterator
from itertools import chain, combinations, product

from rollhold.games.dice import Dice, Faces, random_faces
from rollhold.games.sevens.rules import pairs_among
from rollhold.grading.handouts.calls import HOLD, Call, Script, read_script
from rollhold.grading.handouts.sevens.auto_game import RULES

_TWO_PAIRS = "rollDice 161111; hold 16; rollDice 2544; hold 25; "
_SHORT = f"""
rollDice 111111; passDice; rollDice 246622; passDice
rollDice 123123; rollDice 222222
rollDice 161111; hold 16; passDice; rollDice 243315; hold 43; passDice; rollDice 111111
rollDice 161111; passDice
{_TWO_PAIRS}rollDice 46; passDice; rollDice 111111
{_TWO_PAIRS}rollDice 34; rollDice 22
{_TWO_PAIRS}rollDice 34; hold 34; passDice
rollDice 161111; rollDice 222222; hold 16; rollDice 2544; hold 25; rollDice 66
rollDice 161111; hold 16; rollDice 2544; rollDice 2222; hold 25; rollDice 66
rollDice 162534; hold 1; rollDice 22222
rollDice 162534; hold 124; rollDice 222
rollDice 162534; hold 1625; rollDice 22
rollDice 162534; hold 15; rollDice 2222
rollDice 162534; hold 26; rollDice 2222
rollDice 161111; hold 16; rollDice 2534; hold 24; rollDice 22
rollDice 161111; hold 16; rollDice 2534; hold 35; rollDice 22
rollDice 161111; hold 16; rollDice 1246; hold 124; rollDice 2
rollDice 161225; hold 1122; rollDice 22
rollDice 162534; hold 1625; passDice
rollDice 111111; passDice; rollDice 222222; passDice; resetGame
rollDice 161111; hold 16; resetGame; rollDice 111111
rollDice 111111; resetGame; rollDice 161111
"""
_PASS_6 = "rollDice 111111; passDice; "
# Turns that take one player to 70, and then on to 76 or 77.
_TO_70 = ["666666", "666655"]


def sevens_scripts() -> Iterator[Script]:
    yield from map(read_script, _SHORT.strip().splitlines())
    for roll in _pair_in_each_place():
        # The second roll pairs only with a die that is held.
        for second in ("1111", "6666"):
            yield read_script(f"rollDice {roll}; hold 16; rollDice {second}; passDice")
    for opening, last in product(("", _PASS_6), ("111111", "111112", "666666")):
        turns = f"{_PASS_6}".join(f"rollDice {roll}; passDice; " for roll in [*_TO_70, last])
        yield read_script(f"{opening}{turns}resetGame")
    yield from map(read_script, _auto_games())
    for seed in range(4):
        dice = Dice(random_faces(seed))
        yield tuple(chain.from_iterable(_by_hand(dice) for _ in range(12)))
        yield (Call("autoGame", tuple(chain.from_iterable(_auto_turn(dice) for _ in range(40)))),)


def _pair_in_each_place() -> Iterator[str]:
    for one, six in combinations(range(6), 2):
        yield "".join({one: "1", six: "6"}.get(place, "2") for place in range(6))


def _auto_games() -> Iterator[str]:
    first_loses = "666666 111111 666655 111111 111112"
    second_loses = "111111 666666 111111 666655 111111 111111 111111 111111"
    yield f"autoGame {first_loses}; resetGame; autoGame {second_loses}"
    yield f"autoGame 162534 2534 34 161111 2544 46 {first_loses} 666666 666666"
    for roll in _pair_in_each_place():
        yield f"autoGame {roll} 1111 {roll} 6666 {roll} 2544 11 {'666666 ' * 6}"


def _auto_turn(dice: Dice) -> Iterator[Faces]:
    left = RULES.dice
    while left:
        yield (faces := dice.roll(left))
        left = RULES.outcome(faces).dice_left


def _by_hand(dice: Dice) -> Iterator[Call]:
    for faces in _auto_turn(dice):
        yield Call("rollDice", (faces,))
        for one, two in pairs_among(faces, range(len(faces)))[-1:]:
            yield Call(HOLD, ((faces[one], faces[two]),))
    yield Call("passDice")
