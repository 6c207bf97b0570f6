"""The Pig handout: its requirements, the scripts that try them, and their judge."""

from rollhold.grading.handouts.calls import read_script
from rollhold.grading.handouts.judge import Handout, Method
from rollhold.grading.handouts.pig.judge import PigJudge
from rollhold.grading.handouts.pig.scripts import pig_scripts
from rollhold.grading.marking.results import section

_ROLLING = "roll-both roll-adds"
_TURNS = "computer-one computer-twenty computer-wipe computer-resets player-turn player-turn-wipe"

CHECKS = [
    *section(
        "Step 3: the class Pig",
        ("constructor", 4, "The constructor starts both scores and the round score at 0."),
        ("two-dice", 2, "The constructor instantiates two dice of the GVdie class."),
        ("welcome", 2, "The constructor prints a welcome message."),
        ("get-round", 2, "getRoundScore returns the current round score."),
        ("get-player", 2, "getPlayerScore returns the player's score."),
        ("get-computer", 2, "getComputerScore returns the computer's score."),
        ("roll-both", 3, "rollDice rolls both dice, once each."),
        ("roll-one", 3, "If either value is 1, the round score becomes 0."),
        ("roll-adds", 3, "Otherwise the round score goes up by the new total."),
        ("print-round", 2, "rollDice prints the round score.", "roll-adds"),
        ("player-rolls", 2, "playerRolls is only the first half of a turn: it banks nothing."),
        ("print-lost", 1, "playerRolls prints the player's score if the round is over."),
        ("print-win", 2, "A message is printed if the player wins.", "player-won"),
        ("player-wipe", 3, "playerRolls sets the player's score to 0 on double 1s."),
        ("hold-banks", 3, "playerHolds updates the player's score."),
        ("hold-resets", 2, "playerHolds resets the round score to 0."),
        ("print-hold", 1, "playerHolds prints the player's score.", "hold-banks"),
        ("computer-one", 2, "computerTurn stops when a 1 is rolled.", "roll-both roll-one"),
        (
            "computer-twenty",
            3,
            "computerTurn rolls until the round score surpasses 19, and banks it.",
            _ROLLING,
        ),
        ("computer-wins", 1, "computerTurn can win the game.", "computer-twenty"),
        ("computer-wipe", 3, "computerTurn sets the computer's score to 0 on double 1s."),
        ("computer-resets", 1, "computerTurn resets the round score to 0."),
        ("print-computer", 1, "computerTurn prints the computer's score."),
        ("restart", 3, "restart resets all scores for a new game."),
        ("same-dice", 1, "restart does not instantiate new dice."),
        ("get-die", 2, "getDie returns the requested die, 1 or 2."),
        ("player-won", 2, "playerWon is true just when the player has 100 or more."),
        ("computer-won", 2, "computerWon is true just when the computer has 100 or more."),
    ),
    *section(
        "Step 4: software testing",
        (
            "player-turn",
            4,
            (
                "playerTurn rolls until a 1, a round over 19 or the win, "
                "updates the score, and resets the round."
            ),
            f"{_ROLLING} roll-one",
        ),
        ("player-turn-wipe", 1, "playerTurn sets the player's score to 0 on double 1s."),
        ("print-turn", 1, "playerTurn prints the player's score."),
        (
            "auto-game",
            3,
            "autoGame alternates the two sides' turns until one of them wins.",
            f"{_TURNS} player-won computer-won",
        ),
        ("auto-turns", 2, "autoGame reports the total number of turns."),
        ("auto-winner", 1, "autoGame reports who wins."),
        ("auto-reset", 2, "autoGame resets all values before it starts.", "auto-game restart"),
        (
            "whole-games",
            1,
            "autoGame follows the rules through whole games of random dice.",
            f"{_TURNS} auto-game player-won computer-won",
        ),
    ),
    *section(
        "Step 5: adapt for a GUI",
        ("turn-start", 3, "isPlayerTurn is true in a new game."),
        (
            "turn-player",
            5,
            "isPlayerTurn stays true until the player holds or rolls a 1.",
            "turn-start",
        ),
        ("turn-computer", 4, "isPlayerTurn is true again after the computer's turn.", "turn-start"),
        ("turn-restart", 3, "After restart, too, the game starts with the player.", "turn-start"),
    ),
]

PIG_HANDOUT = Handout(
    game="pig",
    dice=2,
    checks=CHECKS,
    methods={
        "getRoundScore": Method("get-round", int),
        "getPlayerScore": Method("get-player", int),
        "getComputerScore": Method("get-computer", int),
        "isPlayerTurn": Method("turn-start", bool),
        "playerWon": Method("player-won", bool),
        "computerWon": Method("computer-won", bool),
        "getDie": Method("get-die"),
        "playerRolls": Method("player-rolls"),
        "playerHolds": Method("hold-banks"),
        "computerTurn": Method("computer-twenty"),
        "restart": Method("restart"),
        "playerTurn": Method("player-turn"),
        "autoGame": Method("auto-game"),
    },
    judge=PigJudge,
    scripts=pig_scripts,
    getter_script=read_script(
        "playerRolls 34; playerHolds; computerTurn 66 66; playerRolls 66; playerRolls 61"
    ),
    for_a_person=(
        "Left for a person: names and style, the instance variables, and the window's title."
    ),
)
