"""Pig's Step 4, a game that plays itself, and Step 5, which prepares for a window."""

from rollhold.games.dice import Dice, random_faces
from rollhold.grading.handouts.calls import read_script, write_rolls
from rollhold.grading.handouts.expectations import ACTS, Is, Keeps, PlaysOut, Returns, Rolls
from rollhold.grading.handouts.handout import Case, Position, Requirement
from rollhold.grading.handouts.messages import NamesWinner, Prints, PrintsNumber, Side, Sides
from rollhold.grading.handouts.pig.common_cases import ROLLING, limit_cases, middle, winning_case
from rollhold.grading.handouts.pig.model import COMPUTER, PLAYER, PLAYER_UP, ROUND
from rollhold.grading.handouts.pig.numbers import Game, PigNumbers, making

_TURNS = (
    f"{ROLLING} computer-one computer-twenty computer-wins computer-wipe computer-resets "
    "player-turn player-turn-wipe player-won computer-won turn-player turn-computer"
)
_RANDOM_GAMES = 4


def testing(numbers: PigNumbers) -> list[Requirement]:
    return [*_player_turn(numbers), *_auto_game(numbers)]


def _player_turn(numbers: PigNumbers) -> list[Requirement]:
    at, limit = numbers.at, numbers.hold_at
    ahead, near = at(player=6, computer=numbers.plain_turn), at(player=numbers.target - 4)
    turn, stay = f"playerTurn {making(limit)} 66 66", Keeps(PLAYER, COMPUTER)
    wiped = Is(PLAYER, 0), Keeps(COMPUTER)
    return [
        Requirement(
            "player-turn",
            4,
            f"playerTurn rolls until a 1, a round of {limit} or the win, "
            "updates the score, and resets the round.",
            [
                *limit_cases(numbers, at(), "playerTurn", PLAYER),
                *limit_cases(numbers, ahead, "playerTurn", PLAYER),
                Case(at(), turn, ACTS, Is(ROUND, 0)),
                Case(ahead, "playerTurn 34 15 66 66", stay, Rolls(4), needs=ROLLING),
                Case(ahead, "playerTurn 21 66 66", stay, Rolls(2), needs=ROLLING),
                winning_case(numbers, near, "playerTurn", PLAYER, ROLLING),
            ],
        ),
        Requirement(
            "player-turn-wipe",
            1,
            "playerTurn sets the player's score to 0 on double 1s.",
            [
                Case(ahead, "playerTurn 11", *wiped),
                Case(ahead, "playerTurn 34 11", *wiped, needs=f"{ROLLING} player-turn"),
            ],
        ),
        Requirement(
            "print-turn",
            1,
            "playerTurn prints the player's score.",
            [
                Case(ahead, turn, Prints(PLAYER, 6 + limit)),
                Case(ahead, "playerTurn 41", Prints(PLAYER, 6)),
            ],
        ),
    ]


def _auto_game(numbers: PigNumbers) -> list[Requirement]:
    start, turn = numbers.at(), f"{making(numbers.plain_turn)} "
    enough, both_score = numbers.enough_turns, numbers.whole_game
    exactly = f"{making(numbers.hold_at)} " * 2 * enough
    # Many lost turns come first. That makes the number of turns differ from the scores and dice
    # that are printed, so that none of those can be mistaken for it.
    player_wins = "61 " * 40 + f"{turn}61 " * enough
    computer_wins = f"61 {player_wins}"
    player = Side("the player", "you|player|human|user", PLAYER)
    sides = Sides((player, Side("the computer", "computer|cpu", COMPUTER)), numbers.target, True)

    def games(rolls: str) -> list[Game]:
        return numbers.games(read_script(f"autoGame {rolls}")[0].rolls)

    def plays(position: Position, rolls: str, needs: str, first: str = "") -> Case:
        ends = PlaysOut((PLAYER, COMPUTER), [game.end for game in games(rolls)])
        return Case(position, f"autoGame {rolls}", ends, needs=f"{_TURNS} {needs}", first=first)

    def counts(rolls: str, first: str = "") -> Case:
        """The total may count each side's turns, or rounds of both."""
        turns = games(rolls)[0].turns
        total = PrintsNumber("the number of turns", turns, (turns + 1) // 2)
        needs = f"{_TURNS} auto-game restart auto-reset" if first else f"{_TURNS} auto-game"
        return Case(start, f"autoGame {rolls}", total, needs=needs, first=first)

    def names(winner: int, rolls: str, other_rolls: str) -> Case:
        control = Case(start, f"autoGame {other_rolls}")
        winner_named = NamesWinner(sides, winner)
        return Case(start, f"autoGame {rolls}", winner_named, needs="auto-game", control=control)

    return [
        Requirement(
            "auto-game",
            3,
            "autoGame alternates the two sides' turns until one of them wins.",
            [plays(start, rolls, "") for rolls in (both_score, exactly, f"61 {exactly}")],
        ),
        Requirement(
            "auto-turns",
            2,
            "autoGame reports the total number of turns.",
            [
                counts(player_wins),
                counts(computer_wins),
                counts(player_wins, first=f"autoGame {both_score}; restart"),
            ],
        ),
        Requirement(
            "auto-winner",
            1,
            "autoGame reports who wins.",
            [names(0, player_wins, computer_wins), names(1, computer_wins, player_wins)],
        ),
        Requirement(
            "auto-reset",
            2,
            "autoGame resets all values before it starts.",
            [
                plays(position, both_score, "auto-game restart turn-restart", first)
                for position, first in (
                    (middle(numbers), ""),
                    (numbers.at(player=9, computer_up=True), ""),
                    (numbers.computer_won(numbers.target), ""),
                    (numbers.player_won(numbers.target), ""),
                    (start, f"autoGame {both_score}"),
                )
            ],
        ),
        Requirement(
            "whole-games",
            1,
            "autoGame follows the rules through whole games of random dice.",
            [
                plays(start, f"{_random_rolls(seed)} {both_score}", "auto-game")
                for seed in range(_RANDOM_GAMES)
            ],
        ),
    ]


def _random_rolls(seed: int) -> str:
    dice = Dice(random_faces(seed))
    return write_rolls(*(dice.roll(2) for _ in range(100)))


def for_a_gui(numbers: PigNumbers) -> list[Requirement]:
    start, mid, waiting = numbers.at(), middle(numbers), numbers.at(player=9, computer_up=True)
    turn = f"{making(numbers.plain_turn)} 66 66"
    player_up, computer_up = Is(PLAYER_UP, True), Is(PLAYER_UP, False)
    return [
        Requirement(
            "turn-start",
            3,
            "isPlayerTurn says whose turn it is, and is true in a new game.",
            [
                Case(start, "new", player_up),
                Case(start, "isPlayerTurn", Returns(True)),
                Case(waiting, "isPlayerTurn", Returns(False), needs="turn-player"),
            ],
        ),
        Requirement(
            "turn-player",
            5,
            "isPlayerTurn stays true until the player holds or rolls a 1.",
            [
                Case(start, "playerRolls 34", player_up, needs=ROLLING),
                Case(numbers.at(round=7), "playerHolds", Rolls(0), computer_up),
                Case(start, "playerRolls 61", computer_up, needs=ROLLING),
                Case(mid, "playerRolls 16", computer_up, needs=ROLLING),
                Case(mid, "playerRolls 11", computer_up, needs=f"{ROLLING} player-wipe"),
                Case(start, f"playerTurn {turn}", computer_up, needs="player-turn"),
                Case(start, "playerTurn 61", computer_up, needs="player-turn"),
            ],
        ),
        Requirement(
            "turn-computer",
            4,
            "isPlayerTurn is true again after the computer's turn.",
            [
                Case(waiting, f"computerTurn {turn}", player_up),
                Case(waiting, "computerTurn 61", player_up),
                Case(waiting, "computerTurn 11", player_up, needs="computer-wipe"),
            ],
        ),
        Requirement(
            "turn-restart",
            3,
            "After restart, too, the game starts with the player.",
            [Case(waiting, "restart", player_up), Case(mid, "restart", player_up)],
        ),
    ]
