"""The private helper methods of Sevens's Step 3."""

from rollhold.games.dice import read_faces
from rollhold.grading.handouts.expectations import (
    EveryDie,
    Is,
    MakesDice,
    Provided,
    Returns,
    Rolls,
)
from rollhold.grading.handouts.handout import Case, Requirement
from rollhold.grading.handouts.sevens.expectations import ShowsDice
from rollhold.grading.handouts.sevens.model import SCORE1
from rollhold.grading.handouts.sevens.numbers import SevensNumbers
from rollhold.grading.handouts.sevens.openings import (
    ALL_HELD,
    HELD_IN_TURN,
    NO_PAIR,
    ONE_PAIR,
    THIRD_ROLL,
    TWO_PAIRS,
)

DICE_ARE_RESET = MakesDice(0), EveryDie("held", False), EveryDie("frozen", False), EveryDie("blank")


def requirements(numbers: SevensNumbers) -> list[Requirement]:
    after = numbers.after
    # Each position, with the total of the dice that are not held.
    totals = {
        "rollDice 246622": 22,
        "rollDice 161111": 11,
        **dict.fromkeys(HELD_IN_TURN, 6),
        f"{TWO_PAIRS}; rollDice 46": 10,
        f"{THIRD_ROLL}; hold 34": 0,
    }
    wrong_number = ["rollDice 162534", "rollDice 162534; hold 124", "rollDice 161225; hold 1122"]
    three_pairs = "162534 2534 34"
    return [
        Requirement(
            "reset-dice",
            5,
            "resetDice makes every die blank, not held and not frozen.",
            [
                Case(after(ALL_HELD), method, *DICE_ARE_RESET)
                for method in ("resetDice", "passDice")
            ],
            caller="pass-rolls",
        ),
        Requirement(
            "dice-total",
            5,
            "getDiceTotal adds up the dice that are not held.",
            [
                *(Case(after(at), "getDiceTotal", Returns(total)) for at, total in totals.items()),
                *(
                    Case(after(at), "passDice", Is(SCORE1, total), needs="pass-score")
                    for at, total in totals.items()
                ),
                # Two pairs at once may both be free, or only one of them.
                Case(
                    after("rollDice 162534; hold 1625"),
                    "passDice",
                    Is(SCORE1, 7, 14),
                    needs="pass-score",
                ),
            ],
            caller="pass-score",
        ),
        Requirement(
            "num-held",
            3,
            "getNumHeld counts the held dice, so that too few or too many are refused.",
            [
                *(
                    Case(
                        after(f"rollDice 162534; hold {'162534'[:held]}"),
                        "getNumHeld",
                        Returns(held),
                    )
                    for held in range(7)
                ),
                *(
                    Case(after(calls), "isValidHand", Returns(False), needs="valid-hand")
                    for calls in wrong_number
                ),
                *(
                    Case(after(calls), "rollDice 222222", Rolls(0), needs="valid-hand")
                    for calls in wrong_number
                ),
            ],
            caller="valid-hand",
        ),
        Requirement(
            "freeze-dice",
            3,
            "freezeDice freezes all of the dice.",
            [
                Case(after(ONE_PAIR), "freezeDice", EveryDie("frozen")),
                Case(after("rollDice 161111"), "freezeDice", EveryDie("frozen")),
                Case(
                    numbers.unchecked(NO_PAIR),
                    "checkValidOptions",
                    EveryDie("frozen"),
                    needs="no-pair",
                ),
                Case(after(), NO_PAIR, EveryDie("frozen"), needs="no-pair"),
                Case(after(ONE_PAIR), "rollDice 2222", EveryDie("frozen"), needs="no-pair"),
            ],
            caller="no-pair",
        ),
        Requirement(
            "show-dice",
            4,
            "showDice prints the dice on one line, with an asterisk for each one held.",
            [
                Case(after("rollDice 162534"), "showDice", _shows("162534")),
                *(Case(after(calls), "showDice", _shows("1122")) for calls in HELD_IN_TURN),
                Case(after(), f"autoTurn {three_pairs}", _shows(three_pairs), needs="auto-hold"),
                # This one can pass although autoTurn holds no dice itself.
                Case(
                    after(ONE_PAIR),
                    "autoTurn 2222",
                    Provided(Rolls(4)),
                    _shows("2222"),
                    needs="auto-hold",
                ),
                Case(
                    after(),
                    f"autoGame 161111 2544 46 {numbers.to_the_end}",
                    _shows("161111 2544 46"),
                    needs="auto-hold auto-game",
                ),
            ],
            caller="auto-scores",
        ),
    ]


def _shows(rolls: str) -> ShowsDice:
    return ShowsDice([read_faces(roll) for roll in rolls.split()])
