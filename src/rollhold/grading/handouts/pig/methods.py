"""The methods that Pig's students write, and what they are told about each."""

from rollhold.grading.handouts.calls import NEW
from rollhold.grading.handouts.handout import Method, Role
from rollhold.grading.handouts.seen import DiePlace

QUESTION, MOVE, RESET, HELPER = Role.QUESTION, Role.MOVE, Role.RESET, Role.HELPER


def methods(target: int, hold_at: int) -> dict[str, Method]:
    """Return the methods, each before any that would call it."""
    return {
        "getRoundScore": Method(QUESTION, "get-round", "Returns the round score.", int),
        "getPlayerScore": Method(QUESTION, "get-player", "Returns the player's score.", int),
        "getComputerScore": Method(QUESTION, "get-computer", "Returns the computer's score.", int),
        "isPlayerTurn": Method(
            QUESTION,
            "turn-start",
            "Returns whether the player is to play, and not the computer.",
            bool,
        ),
        "playerWon": Method(
            QUESTION, "player-won", f"Returns whether the player's score is {target} or more.", bool
        ),
        "computerWon": Method(
            QUESTION,
            "computer-won",
            f"Returns whether the computer's score is {target} or more.",
            bool,
        ),
        "getDie": Method(QUESTION, "get-die", "Returns die number 1 or die number 2.", DiePlace),
        "rollDice": Method(
            HELPER,
            "roll-both",
            "Rolls both dice, for either side. If one of them shows a 1, the round score becomes "
            "0. If not, their total is added to it. Then prints the round score.",
        ),
        "playerHolds": Method(
            MOVE,
            "hold-banks",
            "Ends the player's turn. Adds the round score to the player's score, sets the round "
            "score to 0, and prints the player's score.",
        ),
        "playerRolls": Method(
            MOVE,
            "player-rolls",
            "Rolls once for the player, by calling rollDice. A 1 ends the turn, and two 1s also "
            "set the player's score to 0. If the turn has ended, prints the player's score. If the "
            f"player's score and the round score together reach {target}, adds the round to the "
            "score at once, and prints that the player has won.",
        ),
        "computerTurn": Method(
            MOVE,
            "computer-twenty",
            "Plays the computer's whole turn. Calls rollDice until a 1 comes up, or the round "
            f"score is {hold_at} or more, or the round would take the computer to {target}. Then "
            "adds the round score to the computer's score, sets the round score to 0, and prints "
            "the computer's score. Two 1s set the computer's score to 0.",
        ),
        "restart": Method(
            RESET, "restart", "Starts a new game with the same two dice. All three scores become 0."
        ),
        NEW: Method(
            RESET,
            "constructor",
            "Makes the two dice, starts all three scores at 0, and prints a welcome message.",
        ),
        "playerTurn": Method(
            MOVE,
            "player-turn",
            "Plays the player's whole turn, by the same rules that computerTurn follows. It "
            "changes and prints the player's score.",
        ),
        "autoGame": Method(
            MOVE,
            "auto-game",
            "Starts a new game, and plays it to the end by calling playerTurn and computerTurn by "
            "turns. Then prints who won, and how many turns the two sides took in all.",
        ),
    }
