"""The Sevens handout: its methods and their roles. The requirements are in the files beside it."""

from rollhold.games.sevens.rules import SevensRules
from rollhold.grading.handouts.calls import NEW, read_script
from rollhold.grading.handouts.handout import Handout, Method, Role
from rollhold.grading.handouts.seen import DiePlace
from rollhold.grading.handouts.sevens import helpers, step3, steps4and5, window
from rollhold.grading.handouts.sevens.model import FACTS
from rollhold.grading.handouts.sevens.numbers import SevensNumbers

METHODS = {
    "getScore1": Method(Role.QUESTION, "get-score1", int),
    "getScore2": Method(Role.QUESTION, "get-score2", int),
    "isPlayer1turn": Method(Role.QUESTION, "player1-turn", bool),
    "turnOver": Method(Role.QUESTION, "turn-over", bool),
    "gameOver": Method(Role.QUESTION, "game-over", bool),
    "getDie": Method(Role.QUESTION, "get-die", DiePlace),
    "resetDice": Method(Role.HELPER, "reset-dice"),
    "getDiceTotal": Method(Role.HELPER, "dice-total", int),
    "getNumHeld": Method(Role.HELPER, "num-held", int),
    "freezeDice": Method(Role.HELPER, "freeze-dice"),
    "showDice": Method(Role.HELPER, "show-dice"),
    "checkValidOptions": Method(Role.HELPER, "no-pair"),
    "isValidHand": Method(Role.HELPER, "valid-hand", bool),
    "rollDice": Method(Role.MOVE, "roll-unheld"),
    "passDice": Method(Role.MOVE, "pass-score"),
    "resetGame": Method(Role.RESET, "reset-game"),
    NEW: Method(Role.RESET, "constructor"),
    "autoHold": Method(Role.HELPER, "auto-hold"),
    "autoTurn": Method(Role.HELPER, "auto-game"),
    "autoGame": Method(Role.MOVE, "auto-game"),
}


def sevens_handout(target: int = SevensRules().target) -> Handout:
    """Return the handout for a game that is lost at `target`."""
    numbers = SevensNumbers(target)
    return Handout(
        game="sevens",
        target=target,
        constants=(target, target - 1, 3, 6, 7),
        dice=6,
        facts=FACTS,
        methods=METHODS,
        sections={
            "Constructors": step3.constructor(numbers),
            "Accessor methods": step3.accessors(numbers),
            "Private helper methods": helpers.requirements(numbers),
            "Mutator methods": step3.mutators(numbers),
            "Step 4: preventing player errors": steps4and5.preventing_errors(numbers),
            "Step 5: software testing": steps4and5.testing(numbers),
        },
        model=numbers.model,
        tour=read_script(
            "rollDice 161111; hold 16; rollDice 2544; passDice; "
            "rollDice 162222; passDice; rollDice 341111; passDice"
        ),
        spare_faces=(2,) * 12,
        for_a_person=(
            "Left for a person: coding style (10 points), the window (15), and the cover page."
        ),
        helpers_are_graded=True,
        window=window.window(numbers),
    )
