"""Sevens's Step 4, which prevents players' errors, and Step 5, a game that plays itself."""

from collections.abc import Iterator

from rollhold.games.dice import Dice, Faces, random_faces
from rollhold.grading.handouts.calls import read_script, write_rolls
from rollhold.grading.handouts.expectations import GameEnd, Is, PlaysOut, Returns, Rolls
from rollhold.grading.handouts.handout import Case, Requirement
from rollhold.grading.handouts.messages import NamesWinner
from rollhold.grading.handouts.sevens.expectations import (
    HoldsPair,
    LeavesDiceFree,
    PrintsEachScore,
    PrintsSomeScore,
)
from rollhold.grading.handouts.sevens.model import FIRST_UP, SCORE1, SCORE2
from rollhold.grading.handouts.sevens.numbers import PAIR_IN_EACH_PLACE, SevensNumbers
from rollhold.grading.handouts.sevens.openings import (
    HELD_IN_TURN,
    NO_PAIR,
    ONE_PAIR,
    ROLLING,
    SECOND_UP,
    TWO_PAIRS,
)

_TURNS = f"{ROLLING} no-pair turn-over dice-total pass-score pass-switch pass-rolls reset-dice"
_RANDOM_GAMES = 4
# A held pair in each place, and then a roll whose dice make 7 only with one of the held ones.
_ONLY_WITH_HELD = [(roll, second) for roll in PAIR_IN_EACH_PLACE for second in ("1111", "6666")]


def preventing_errors(numbers: SevensNumbers) -> list[Requirement]:
    after, unchecked = numbers.after, numbers.unchecked
    # Each of these is the calls that lead up to a roll, and then the roll.
    with_pair = [
        *(("", f"rollDice {roll}") for roll in (*PAIR_IN_EACH_PLACE, "251111", "341111")),
        (ONE_PAIR, "rollDice 2544"),
    ]
    with_none = [
        *(("", f"rollDice {roll}") for roll in ("111111", "123123", "456456", "246622")),
        *((f"rollDice {roll}; hold 16", f"rollDice {second}") for roll, second in _ONLY_WITH_HELD),
    ]
    valid = ["", *HELD_IN_TURN, TWO_PAIRS]
    invalid = [
        *(f"rollDice 162534; hold {held}" for held in ("15", "26", "1625")),
        *(f"{ONE_PAIR}; rollDice 2534; hold {held}" for held in ("24", "35", "")),
        f"{ONE_PAIR}; rollDice 1246; hold 124",
    ]

    def looking(rolls: list[tuple[str, str]], is_over: bool) -> list[Case]:
        """Try each roll by checkValidOptions, and then by rollDice."""
        expected = [Returns(True)] if is_over else [Returns(False), LeavesDiceFree()]
        return [
            *(
                Case(unchecked(f"{before}; {roll}"), "checkValidOptions; turnOver", *expected)
                for before, roll in rolls
            ),
            *(
                Case(after(before), f"{roll}; turnOver", *expected, needs="roll-unheld valid-hand")
                for before, roll in rolls
            ),
        ]

    return [
        Requirement(
            "finds-pair",
            2,
            "checkValidOptions lets the turn go on for a pair in any of the 15 places.",
            looking(with_pair, is_over=False),
            caller="three-rolls",
        ),
        Requirement(
            "no-pair",
            3,
            "checkValidOptions ends the turn if no dice that are not held make 7.",
            [*looking(with_none, is_over=True), Case(after(NO_PAIR), "rollDice 222222", Rolls(0))],
            caller="three-rolls",
        ),
        Requirement(
            "valid-hand",
            3,
            "isValidHand allows two held dice that make 7, then four that make 14, and no others.",
            [
                *(Case(after(calls), "isValidHand", Returns(True)) for calls in valid),
                *(Case(after(calls), "isValidHand", Returns(False)) for calls in invalid),
                *(Case(after(calls), "rollDice 222222", Rolls(0)) for calls in invalid),
                Case(after(ONE_PAIR), "rollDice 2544", Rolls(4), needs="roll-unheld"),
                Case(after(TWO_PAIRS), "rollDice 46", Rolls(2), needs="roll-unheld"),
            ],
            caller="refused-roll",
        ),
        Requirement(
            "refused-roll",
            2,
            "With a hand that is not valid, rollDice rolls no dice and uses up no roll.",
            [
                Case(
                    after(before),
                    f"rollDice 222222; hold {pair}; rollDice {roll}; turnOver",
                    Rolls(len(roll)),
                    Returns(len(roll) == 2),
                    needs="roll-unheld three-rolls finds-pair valid-hand num-held",
                )
                for before, pair, roll in (
                    ("rollDice 161111", "16", "2544"),
                    (f"{ONE_PAIR}; rollDice 2544", "25", "66"),
                )
            ],
        ),
    ]


def testing(numbers: SevensNumbers) -> list[Requirement]:
    after, start, target = numbers.after, numbers.after(), numbers.target
    first_loses, second_loses = (" ".join(numbers.rolls_to(player, target)) for player in (0, 1))
    to_the_end = numbers.to_the_end

    def plays(rolls: str, needs: str = "") -> Case:
        """Either player may start, as autoGame may call resetGame."""
        used = numbers.rolls_used(read_script(f"autoGame {rolls}")[0].rolls)
        totals = numbers.turn_totals(used)
        scores = (totals[::2][-1], totals[1::2][-1])
        ends = [GameEnd(sum(map(len, used)), each) for each in (scores, scores[::-1])]
        played = PlaysOut((SCORE1, SCORE2), ends)
        return Case(start, f"autoGame {rolls}", played, needs=f"{_TURNS} game-over {needs}")

    def turn(rolls: str, points: int) -> Case:
        dice = len(rolls.replace(" ", ""))
        return Case(
            start, f"autoTurn {rolls}", Rolls(dice), Is(SCORE1, points), needs=f"{_TURNS} auto-game"
        )

    def names(winner: int, rolls: str, other_rolls: str) -> Case:
        named, control = NamesWinner(numbers.sides, winner), Case(start, f"autoGame {other_rolls}")
        return Case(start, f"autoGame {rolls}", named, needs=f"{_TURNS} auto-game", control=control)

    scoring = f"autoGame 222222 333333 {to_the_end}"
    totals = numbers.turn_totals(read_script(scoring)[0].rolls)
    return [
        Requirement(
            "auto-hold",
            4,
            "autoHold holds one pair that makes 7, wherever it lies, and autoTurn rolls on.",
            [
                *(
                    Case(after(f"rollDice {roll}"), "autoHold", HoldsPair())
                    for roll in (*PAIR_IN_EACH_PLACE, "162534", "161616")
                ),
                Case(after(f"{ONE_PAIR}; rollDice 2534"), "autoHold", HoldsPair()),
                *(
                    Case(
                        after(f"rollDice {roll}; hold 16; rollDice {second}"),
                        "autoHold",
                        HoldsPair(False),
                    )
                    for roll, second in _ONLY_WITH_HELD
                ),
                turn("162534 2534 34", 0),
                turn("161111 2544 46", 10),
                *(
                    turn(f"{roll} {second}", sum(map(int, second)))
                    for roll, second in _ONLY_WITH_HELD
                ),
                plays(f"162534 2534 34 161111 2544 46 {to_the_end}", "auto-game"),
                *(
                    plays(f"{roll} 1111 {roll} 6666 {roll} 2544 11 {to_the_end}", "auto-game")
                    for roll in PAIR_IN_EACH_PLACE
                ),
                *(
                    plays(f"{write_rolls(*_random_turns(numbers, seed))} {to_the_end}", "auto-game")
                    for seed in range(_RANDOM_GAMES)
                ),
            ],
            caller="auto-game",
        ),
        Requirement(
            "auto-game",
            3,
            "autoGame alternates turns until the game is over.",
            [
                plays(first_loses),
                plays(second_loses),
                plays(f"{' '.join(numbers.rolls_to(0, target - 1))} {to_the_end}"),
                Case(
                    start,
                    "autoTurn 111111",
                    Rolls(6),
                    Is(SCORE1, 6),
                    Is(FIRST_UP, False),
                    needs=_TURNS,
                ),
                Case(after(SECOND_UP), "autoTurn 111111", Is(SCORE2, 6), needs=_TURNS),
            ],
        ),
        Requirement(
            "auto-scores",
            1,
            "autoGame prints the player's score each turn, and shows each roll.",
            [
                Case(start, scoring, PrintsSomeScore()),
                Case(start, scoring, PrintsEachScore(totals), needs=f"{_TURNS} auto-game"),
            ],
        ),
        Requirement(
            "auto-winner",
            2,
            "autoGame prints which player won.",
            [
                names(1, first_loses, second_loses),
                names(0, second_loses, first_loses),
                names(0, " ".join(numbers.narrow_win()), first_loses),
            ],
        ),
    ]


def _random_turns(numbers: SevensNumbers, seed: int) -> Iterator[Faces]:
    """Yield the rolls of some turns that always roll on."""
    dice = Dice(random_faces(seed))
    for _ in range(20):
        left = 6
        while left:
            yield (faces := dice.roll(left))
            left = numbers.dice_left(faces)
