"""Pig's Step 3: the class itself."""

from itertools import product

from rollhold.grading.handouts.calls import write_script
from rollhold.grading.handouts.expectations import (
    ACTS,
    ChangesNothing,
    GivesEachDie,
    Is,
    Keeps,
    MakesDice,
    Returns,
    Rolls,
    RollsFreeDice,
)
from rollhold.grading.handouts.handout import Case, Expectation, Fact, Position, Requirement
from rollhold.grading.handouts.messages import (
    AnnouncesWin,
    AnnouncesWinAgain,
    Prints,
    PrintsSomething,
)
from rollhold.grading.handouts.pig.common_cases import ROLLING, limit_cases, middle, winning_case
from rollhold.grading.handouts.pig.model import COMPUTER, PLAYER, ROUND
from rollhold.grading.handouts.pig.numbers import PigNumbers, making

WIPES = "playerRolls 11; computerTurn 11"  # some solutions go wrong only after these
ALL_ZERO = Is(PLAYER, 0), Is(COMPUTER, 0), Is(ROUND, 0)


def requirements(numbers: PigNumbers) -> list[Requirement]:
    return [
        *_constructor_and_getters(numbers),
        *_rolling(numbers),
        *_player(numbers),
        *_computer(numbers),
        *_the_rest(numbers),
    ]


def _constructor_and_getters(numbers: PigNumbers) -> list[Requirement]:
    start = numbers.at()

    def getter_cases(fact: Fact) -> list[Case]:
        return [
            Case(at, fact.getter, Returns(at.facts[fact.name]), ChangesNothing())
            for at in (start, middle(numbers))
        ]

    return [
        Requirement(
            "constructor",
            4,
            "The constructor starts both scores and the round score at 0.",
            [Case(start, "new", *ALL_ZERO)],
        ),
        Requirement(
            "two-dice",
            2,
            "The constructor instantiates two dice of the GVdie class.",
            [Case(start, "new", MakesDice(2))],
        ),
        Requirement(
            "welcome",
            2,
            "The constructor prints a welcome message.",
            [Case(start, "new", PrintsSomething())],
        ),
        Requirement(
            "get-round", 2, "getRoundScore returns the current round score.", getter_cases(ROUND)
        ),
        Requirement(
            "get-player", 2, "getPlayerScore returns the player's score.", getter_cases(PLAYER)
        ),
        Requirement(
            "get-computer",
            2,
            "getComputerScore returns the computer's score.",
            getter_cases(COMPUTER),
        ),
    ]


def _rolling(numbers: PigNumbers) -> list[Requirement]:
    at = numbers.at

    def rolling(
        name: str, points: int, text: str, *rolls: tuple[int, str, Expectation]
    ) -> Requirement:
        """Try each roll from its round score: by rollDice, and also by playerRolls."""
        cases = []
        for method, (round, faces, expected) in product(("rollDice", "playerRolls"), rolls):
            # Dice start on 3, so a double 3 gives the right total even if a solution rolls only one
            # die. That is why this case does not depend on the check roll-both.
            needs = "" if faces == "33" else "roll-both"
            cases.append(Case(at(round=round), f"{method} {faces}", expected, needs=needs))
        return Requirement(name, points, text, cases, caller="player-rolls")

    return [
        rolling(
            "roll-both",
            3,
            "rollDice rolls both dice, once each.",
            (0, "34", RollsFreeDice(2)),
            (7, "61", RollsFreeDice(2)),
        ),
        rolling(
            "roll-one",
            3,
            "If either value is 1, the round score becomes 0.",
            (7, "16", Is(ROUND, 0)),
            (7, "61", Is(ROUND, 0)),
        ),
        rolling(
            "roll-adds",
            3,
            "If neither value is 1, the round score goes up by their total.",
            (0, "33", Is(ROUND, 6)),
            (0, "25", Is(ROUND, 7)),
            (7, "62", Is(ROUND, 15)),
            (numbers.hold_at, "44", Is(ROUND, numbers.hold_at + 8)),
        ),
        rolling("print-round", 2, "rollDice prints the round score.", (7, "56", Prints(ROUND, 18))),
    ]


def _player(numbers: PigNumbers) -> list[Requirement]:
    at, target, mid = numbers.at, numbers.target, middle(numbers)
    near, after_wipes = at(player=target - 4), at(player=9, round=7, after=WIPES)
    scores_stay = ACTS, Keeps(PLAYER, COMPUTER)

    def winning(faces: str) -> Case:
        """The win may be announced at once, at the hold, or when the player next tries to roll."""
        roll, usual = f"playerRolls {faces}", Case(mid, f"playerRolls {faces}; playerHolds")
        late = Case(near, f"{roll}; playerHolds; {roll}", AnnouncesWin(), control=usual)
        held = Case(near, f"{roll}; playerHolds", AnnouncesWin(), control=usual, or_else=late)
        return Case(near, roll, AnnouncesWin(), control=usual, or_else=held, needs="hold-banks")

    return [
        Requirement(
            "player-rolls",
            2,
            "playerRolls calls rollDice, and adds nothing to the score unless that wins the game.",
            [
                Case(at(), "playerRolls 34", *scores_stay),
                Case(mid, "playerRolls 23", *scores_stay),
                Case(mid, "playerRolls 61", *scores_stay, needs="roll-one"),
                Case(mid, "playerRolls 12", *scores_stay, needs=ROLLING),
                Case(after_wipes, "playerRolls 21", *scores_stay, needs=ROLLING),
                Case(at(player=target - 5), "playerRolls 22", *scores_stay, needs=ROLLING),
                Case(near, "playerRolls 22", ACTS, Is(PLAYER, target - 4, target), needs=ROLLING),
                Case(near, "playerRolls 22", ACTS, Keeps(COMPUTER)),
            ],
        ),
        Requirement(
            "print-lost",
            1,
            "playerRolls prints the player's score if the round is over.",
            [
                Case(mid, f"playerRolls {ends}", Prints(PLAYER, 9), needs=ROLLING)
                for ends in (16, 61)
            ],
        ),
        Requirement(
            "print-win",
            2,
            "A message is printed if the player wins.",
            [winning("22"), winning("66")],
        ),
        Requirement(
            "player-wipe",
            3,
            "playerRolls sets the player's score to 0 on double 1s.",
            [
                Case(mid, "playerRolls 11", Is(PLAYER, 0), Keeps(COMPUTER)),
                Case(mid, "playerRolls 11", Is(ROUND, 0), needs="roll-one"),
            ],
        ),
        Requirement(
            "hold-banks",
            3,
            "playerHolds updates the player's score.",
            [
                Case(at(round=9), "playerHolds", Is(PLAYER, 9), Keeps(COMPUTER)),
                Case(mid, "playerHolds", Is(PLAYER, 16), Keeps(COMPUTER)),
                Case(after_wipes, "playerHolds", Is(PLAYER, 16)),
            ],
        ),
        Requirement(
            "hold-resets",
            2,
            "playerHolds resets the round score to 0.",
            [Case(mid, "playerHolds", Is(ROUND, 0))],
        ),
        Requirement(
            "print-hold",
            1,
            "playerHolds prints the player's score.",
            [Case(mid, "playerHolds", Prints(PLAYER, 16))],
        ),
    ]


def _computer(numbers: PigNumbers) -> list[Requirement]:
    at, limit = numbers.at, numbers.hold_at
    first, ahead = at(computer_up=True), at(player=9, computer=limit, computer_up=True)
    after_wipes = at(player=9, computer=limit, computer_up=True, after=WIPES)
    near = at(computer=numbers.computer_below(numbers.target - 3), computer_up=True)
    turn, stay = f"computerTurn {making(numbers.plain_turn)} 66 66", Keeps(COMPUTER, PLAYER)
    wiped, rolling_on = (Is(COMPUTER, 0), Keeps(PLAYER)), f"{ROLLING} computer-twenty"
    return [
        Requirement(
            "computer-one",
            2,
            "computerTurn stops when a 1 is rolled.",
            [
                Case(ahead, "computerTurn 16 66 66", stay, Rolls(2), needs=ROLLING),
                Case(after_wipes, "computerTurn 21 66 66", stay, Rolls(2), needs=ROLLING),
                Case(ahead, "computerTurn 34 61 66 66", stay, Rolls(4), needs=rolling_on),
            ],
        ),
        Requirement(
            "computer-twenty",
            3,
            f"computerTurn rolls until the round score is {limit} or more, and banks it.",
            [
                *limit_cases(numbers, first, "computerTurn", COMPUTER),
                *limit_cases(numbers, after_wipes, "computerTurn", COMPUTER),
            ],
        ),
        Requirement(
            "computer-wins",
            1,
            "computerTurn can win the game.",
            [winning_case(numbers, near, "computerTurn", COMPUTER, rolling_on)],
        ),
        Requirement(
            "computer-wipe",
            3,
            "computerTurn sets the computer's score to 0 on double 1s.",
            [
                Case(ahead, "computerTurn 11", *wiped),
                Case(ahead, "computerTurn 34 11", *wiped, needs=rolling_on),
            ],
        ),
        Requirement(
            "computer-resets",
            1,
            "computerTurn resets the round score to 0.",
            [Case(first, turn, ACTS, Is(ROUND, 0))],
        ),
        Requirement(
            "print-computer",
            1,
            "computerTurn prints the computer's score.",
            [
                Case(ahead, f"computerTurn {making(limit)} 66 66", Prints(COMPUTER, 2 * limit)),
                Case(ahead, "computerTurn 61", Prints(COMPUTER, limit)),
            ],
        ),
    ]


def _the_rest(numbers: PigNumbers) -> list[Requirement]:
    at, target, mid = numbers.at, numbers.target, middle(numbers)
    player_won = [numbers.player_won(score) for score in (target, target + 3)]
    computer_won = [numbers.computer_won(score) for score in (target, target + 3)]
    not_yet = [at(), at(player=target - 1), at(computer=numbers.computer_below(target))]

    def won_cases(method: str, has_won: list[Position], has_lost: Position) -> list[Case]:
        return [
            Case(position, method, Returns(position in has_won), ChangesNothing())
            for position in (*has_won, *not_yet, has_lost)
        ]

    def afresh(won: Position, first: str = "") -> list[Case]:
        """Return cases that show whether anything of a finished game outlives restart."""
        needs = f"turn-restart {ROLLING} hold-banks computer-twenty player-won print-win"
        to_win = "; ".join(f"playerRolls {roll}" for roll in making(target).split())
        turn = f"playerRolls 61; computerTurn {making(numbers.plain_turn)}"
        winning = Case(at(), f"{to_win}; playerHolds; playerRolls 22")
        return [
            Case(won, f"restart; {calls}", expected, needs=needs, first=first, control=control)
            for calls, expected, control in (
                ("playerRolls 34", Is(ROUND, 7), None),
                ("playerRolls 34; playerHolds", Is(PLAYER, 7), None),
                (turn, Is(COMPUTER, numbers.plain_turn), None),
                (write_script(winning.calls), AnnouncesWinAgain(), winning),
            )
        ]

    return [
        Requirement(
            "restart",
            3,
            "restart resets all scores for a new game.",
            [
                Case(mid, "restart", *ALL_ZERO),
                *afresh(player_won[0]),
                *afresh(computer_won[0]),
                *afresh(at(), first=f"autoGame {numbers.whole_game}"),
                Case(player_won[0], "restart; playerWon", Returns(False)),
                Case(computer_won[0], "restart; computerWon", Returns(False)),
            ],
        ),
        Requirement(
            "same-dice",
            1,
            "restart does not instantiate new dice.",
            [Case(mid, "restart", MakesDice(0), ACTS)],
        ),
        Requirement(
            "get-die",
            2,
            "getDie returns the requested die, 1 or 2.",
            [Case(at(round=7), "getDie(1); getDie(2)", GivesEachDie(), ChangesNothing())],
        ),
        Requirement(
            "player-won",
            2,
            f"playerWon is true just when the player has {target} or more.",
            won_cases("playerWon", player_won, computer_won[0]),
        ),
        Requirement(
            "computer-won",
            2,
            f"computerWon is true just when the computer has {target} or more.",
            won_cases("computerWon", computer_won, player_won[0]),
        ),
    ]
