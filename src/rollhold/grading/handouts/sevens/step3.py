"""Sevens's Step 3: the constructor and the public methods. `helpers.py` has the rest."""

from rollhold.grading.handouts.expectations import (
    ACTS,
    ChangesNothing,
    EveryDie,
    GivesEachDie,
    Is,
    Keeps,
    MakesDice,
    Returns,
    Rolls,
    RollsFreeDice,
)
from rollhold.grading.handouts.handout import Case, Fact, Requirement
from rollhold.grading.handouts.messages import PrintsNoWords
from rollhold.grading.handouts.sevens.helpers import DICE_ARE_RESET
from rollhold.grading.handouts.sevens.model import FIRST_UP, SCORE1, SCORE2
from rollhold.grading.handouts.sevens.numbers import SevensNumbers, passing
from rollhold.grading.handouts.sevens.openings import (
    ALL_HELD,
    BOTH_SCORED,
    HELD_IN_TURN,
    NO_PAIR,
    ONE_PAIR,
    ROLLING,
    SECOND_UP,
    THIRD_ROLL,
    TWO_PAIRS,
)

# These calls go as they should only if the turn starts with no rolls made.
_WHOLE_TURN = "rollDice 161111; hold 16; rollDice 2544; turnOver"
_TURN_IS_FRESH = Rolls(10), Returns(False)
_QUESTIONS = "getScore1", "getScore2", "isPlayer1turn", "turnOver", "gameOver", "getDie(1)"


def constructor(numbers: SevensNumbers) -> list[Requirement]:
    start = numbers.after()
    return [
        Requirement(
            "constructor",
            3,
            "The constructor makes six dice, with scores of 0 and player 1 to go.",
            [
                Case(start, "new", MakesDice(6), Is(SCORE1, 0), Is(SCORE2, 0), Is(FIRST_UP, True)),
                Case(start, f"new; {_WHOLE_TURN}", Returns(False), needs=f"{ROLLING} reset-dice"),
                Case(start, "new; rollDice 161111", Rolls(6), needs=f"{ROLLING} reset-dice"),
            ],
        ),
        Requirement(
            "blank",
            2,
            "The constructor sets the dice faces to blank.",
            [Case(start, "new", EveryDie("blank"))],
        ),
    ]


def accessors(numbers: SevensNumbers) -> list[Requirement]:
    after, target = numbers.after, numbers.target

    def asking(method: str, calls: str, answer: int) -> Case:
        return Case(after(calls), method, ChangesNothing(), Returns(answer))

    def getter_cases(fact: Fact) -> list[Case]:
        moments = "", SECOND_UP, f"{BOTH_SCORED}{ONE_PAIR}"
        return [asking(fact.getter, calls, after(calls).facts[fact.name]) for calls in moments]

    each_die = "; ".join(f"getDie({number})" for number in range(1, 7))
    return [
        Requirement(
            "get-score1", 2, "getScore1 returns the first player's score.", getter_cases(SCORE1)
        ),
        Requirement(
            "get-score2", 2, "getScore2 returns the second player's score.", getter_cases(SCORE2)
        ),
        Requirement(
            "player1-turn",
            2,
            "isPlayer1turn is true on the first player's turn.",
            getter_cases(FIRST_UP),
        ),
        Requirement(
            "turn-over",
            3,
            "turnOver is true after three rolls, and changes nothing.",
            [
                asking("turnOver", "", False),
                asking("turnOver", ONE_PAIR, False),
                asking("turnOver", TWO_PAIRS, False),
                asking("turnOver", THIRD_ROLL, True),
            ],
        ),
        Requirement(
            "game-over",
            3,
            f"gameOver is true just when either score is at least {target}.",
            [
                asking("gameOver", passing(numbers.rolls_to(player, score)), score >= target)
                for score in (target, target - 1, target + 3)
                for player in (0, 1)
            ],
        ),
        Requirement(
            "get-die",
            3,
            "getDie returns the requested die, from 1 to 6.",
            [Case(after(ONE_PAIR), each_die, GivesEachDie(), ChangesNothing())],
        ),
    ]


def mutators(numbers: SevensNumbers) -> list[Requirement]:
    after, scores_stay = numbers.after, Keeps(SCORE1, SCORE2, FIRST_UP)
    lost = after(passing(numbers.rolls_to(0, numbers.target)))
    mid_turn = after(f"{BOTH_SCORED}{ONE_PAIR}")
    return [
        Requirement(
            "roll-unheld",
            3,
            "rollDice rolls each die that is not held, and changes no score.",
            [
                Case(after(), "rollDice 161111", RollsFreeDice(6), scores_stay),
                Case(after(SECOND_UP), NO_PAIR, RollsFreeDice(6), scores_stay),
                *(
                    Case(
                        after(calls),
                        "rollDice 2544",
                        RollsFreeDice(6),
                        scores_stay,
                        needs="valid-hand",
                    )
                    for calls in HELD_IN_TURN
                ),
                Case(
                    after(TWO_PAIRS),
                    "rollDice 46",
                    RollsFreeDice(6),
                    scores_stay,
                    needs="valid-hand",
                ),
            ],
        ),
        Requirement(
            "three-rolls",
            2,
            "rollDice counts its rolls, and ends the turn after three or when no pair is left.",
            [
                Case(after(THIRD_ROLL), "rollDice 22", Rolls(0)),
                Case(after(f"{THIRD_ROLL}; hold 34"), "rollDice", Keeps(SCORE1, FIRST_UP)),
                Case(
                    after(),
                    f"{THIRD_ROLL}; turnOver",
                    Rolls(12),
                    Returns(True),
                    needs="roll-unheld finds-pair valid-hand num-held",
                ),
            ],
        ),
        Requirement(
            "pass-score",
            2,
            "passDice adds the total to the score of the current player alone.",
            [
                Case(after(NO_PAIR), "passDice", Keeps(SCORE2), ACTS),
                Case(after(f"{SECOND_UP}{NO_PAIR}"), "passDice", Keeps(SCORE1), ACTS),
                Case(after(f"{BOTH_SCORED}{NO_PAIR}"), "passDice", Is(SCORE1, 18), Keeps(SCORE2)),
                Case(
                    after(f"{BOTH_SCORED}{SECOND_UP}{NO_PAIR}"),
                    "passDice",
                    Is(SCORE2, 24),
                    Keeps(SCORE1),
                ),
            ],
        ),
        Requirement(
            "pass-switch",
            2,
            "passDice switches players.",
            [
                Case(after(NO_PAIR), "passDice", Is(FIRST_UP, False)),
                Case(after(f"{SECOND_UP}{ONE_PAIR}"), "passDice", Is(FIRST_UP, True)),
            ],
        ),
        Requirement(
            "pass-rolls",
            2,
            "passDice resets the number of rolls, and invokes resetDice.",
            [
                Case(after(NO_PAIR), "passDice; turnOver", Returns(False)),
                Case(
                    after("rollDice 161111"),
                    f"passDice; {_WHOLE_TURN}",
                    *_TURN_IS_FRESH,
                    needs=f"{ROLLING} reset-dice",
                ),
            ],
        ),
        Requirement(
            "reset-game",
            3,
            "resetGame sets the scores and the rolls to 0, and resets the dice.",
            [
                Case(mid_turn, "resetGame", Is(SCORE1, 0), Is(SCORE2, 0)),
                Case(after(ALL_HELD), "resetGame", *DICE_ARE_RESET, needs="reset-dice"),
                Case(after(NO_PAIR), "resetGame; turnOver", Returns(False)),
                Case(lost, "resetGame; gameOver", Returns(False)),
                *(
                    Case(
                        position,
                        f"resetGame; {_WHOLE_TURN}",
                        *_TURN_IS_FRESH,
                        needs=f"{ROLLING} reset-dice",
                    )
                    for position in (mid_turn, lost)
                ),
            ],
        ),
        Requirement(
            "silent",
            1,
            "Nothing is printed, except by showDice and autoGame.",
            [
                *(
                    Case(at, call, PrintsNoWords())
                    for call in _QUESTIONS
                    for at in (mid_turn, lost)
                ),
                Case(after(), "new", PrintsNoWords(), ACTS),
                Case(after(), "rollDice 161111", PrintsNoWords(), ACTS),
                Case(after(), NO_PAIR, PrintsNoWords(), ACTS),
                Case(after("rollDice 161111"), "rollDice 222222", PrintsNoWords()),  # refused
                Case(after(NO_PAIR), "rollDice 222222", PrintsNoWords()),  # likewise
                Case(after(NO_PAIR), "passDice", PrintsNoWords(), ACTS),
                Case(after(f"{SECOND_UP}{ONE_PAIR}"), "passDice", PrintsNoWords(), ACTS),
                Case(after(BOTH_SCORED), "resetGame", PrintsNoWords(), ACTS),
            ],
        ),
    ]
