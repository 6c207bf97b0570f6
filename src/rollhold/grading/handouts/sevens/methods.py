"""The methods that Sevens's students write, and what they are told about each."""

from rollhold.grading.handouts.calls import NEW
from rollhold.grading.handouts.handout import Method, Role
from rollhold.grading.handouts.seen import DiePlace

QUESTION, MOVE, RESET, HELPER = Role.QUESTION, Role.MOVE, Role.RESET, Role.HELPER


def methods(target: int) -> dict[str, Method]:
    """Return the methods, each before any that would call it."""
    return {
        "getScore1": Method(QUESTION, "get-score1", "Returns player 1's score.", int),
        "getScore2": Method(QUESTION, "get-score2", "Returns player 2's score.", int),
        "isPlayer1turn": Method(
            QUESTION, "player1-turn", "Returns whether player 1 is to play.", bool
        ),
        "turnOver": Method(
            QUESTION,
            "turn-over",
            "Returns whether the number of rolls in this turn has reached 3.",
            bool,
        ),
        "gameOver": Method(
            QUESTION, "game-over", f"Returns whether either score is {target} or more.", bool
        ),
        "getDie": Method(
            QUESTION, "get-die", "Returns one of the dice, by its number from 1 to 6.", DiePlace
        ),
        "resetDice": Method(
            HELPER, "reset-dice", "Makes every die blank, not held and not frozen."
        ),
        "getDiceTotal": Method(
            HELPER, "dice-total", "Returns the total of the dice that are not held.", int
        ),
        "getNumHeld": Method(HELPER, "num-held", "Returns how many dice are held.", int),
        "freezeDice": Method(HELPER, "freeze-dice", "Freezes all six dice."),
        "showDice": Method(
            HELPER,
            "show-dice",
            "Prints the six dice on one line, with an asterisk in place of each one that is held, "
            "like this: 5 * 1 1 * 4",
        ),
        "checkValidOptions": Method(
            HELPER,
            "no-pair",
            "Looks among the dice that are not held for two that make 7. If there are none, ends "
            "the turn: sets the number of rolls to 3, and calls freezeDice.",
        ),
        "isValidHand": Method(
            HELPER,
            "valid-hand",
            "Returns whether the held dice allow a roll. Before the first roll, none may be held. "
            "After one roll, two must be held that make 7. After two rolls, four must be held that "
            "make 14.",
            bool,
        ),
        "rollDice": Method(
            MOVE,
            "roll-unheld",
            "Rolls each die that is not held, and adds 1 to the number of rolls. Does nothing once "
            "the turn is over.",
        ),
        "passDice": Method(
            MOVE,
            "pass-score",
            "Ends a turn. Adds the dice that are not held to the score of whoever is playing, and "
            "makes it the other player's turn. Sets the number of rolls to 0, and resets the dice. "
            "It trusts the player, and does not check which dice are held.",
        ),
        "resetGame": Method(
            RESET,
            "reset-game",
            "Starts a new game with the same dice, and with player 1 to play. Sets both scores and "
            "the number of rolls to 0, and resets the dice.",
        ),
        NEW: Method(
            RESET,
            "constructor",
            "Makes six dice, and blanks them. Both scores and the number of rolls start at 0, and "
            "player 1 goes first.",
        ),
        "autoHold": Method(
            HELPER,
            "auto-hold",
            "Finds two dice that are not held and make 7, and holds just those two. If there are "
            "none, ends the turn by setting the number of rolls to 3.",
        ),
        "autoTurn": Method(
            HELPER,
            "auto-game",
            "Plays one whole turn. Until the turn is over, calls rollDice, showDice and autoHold, "
            "in that order. Then calls passDice.",
        ),
        "autoGame": Method(
            MOVE,
            "auto-game",
            "Calls autoTurn until the game is over. Before each turn, prints the score of whoever "
            "is to play. At the end, prints both scores and which player has won.",
        ),
    }
