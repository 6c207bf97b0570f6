"""The Sevens handout: its requirements, the scripts that try them, and their judge."""

from rollhold.grading.handouts.calls import read_script
from rollhold.grading.handouts.judge import Handout, Method
from rollhold.grading.handouts.sevens.judge import SevensJudge
from rollhold.grading.handouts.sevens.scripts import sevens_scripts
from rollhold.grading.marking.results import section

_TURNS = (
    "roll-unheld no-pair finds-pair valid-hand turn-over dice-total "
    "pass-score pass-switch pass-rolls reset-dice"
)

CHECKS = [
    *section(
        "Constructors",
        ("constructor", 3, "The constructor makes six dice, with scores of 0 and player 1 to go."),
        ("blank", 2, "The constructor sets the dice faces to blank."),
    ),
    *section(
        "Accessor methods",
        ("get-score1", 2, "getScore1 returns the first player's score."),
        ("get-score2", 2, "getScore2 returns the second player's score."),
        ("player1-turn", 2, "isPlayer1turn is true on the first player's turn."),
        ("turn-over", 3, "turnOver is true after three rolls, and changes nothing."),
        ("game-over", 3, "gameOver is true just when either score is at least 77."),
        ("get-die", 3, "getDie returns the requested die, from 1 to 6."),
    ),
    *section(
        "Private helper methods",
        ("reset-dice", 5, "resetDice makes all dice unselected, unfrozen and blank."),
        ("dice-total", 5, "getDiceTotal adds up the dice that are not held."),
        (
            "num-held",
            3,
            "getNumHeld counts the held dice, so that too few or too many are refused.",
        ),
        ("freeze-dice", 3, "freezeDice freezes all of the dice.", "no-pair"),
        (
            "show-dice",
            4,
            "showDice prints the dice on one line, with an asterisk for each one held.",
        ),
    ),
    *section(
        "Mutator methods",
        ("roll-unheld", 3, "rollDice rolls each die that is not held, and changes no score."),
        ("three-rolls", 2, "rollDice rolls at most three times in a turn."),
        ("pass-score", 2, "passDice adds to the score of the current player alone."),
        ("pass-switch", 2, "passDice switches players.", "player1-turn"),
        ("pass-rolls", 2, "passDice resets the number of rolls.", "turn-over"),
        (
            "reset-game",
            3,
            "resetGame sets the scores and the rolls to 0, and resets the dice.",
            "reset-dice turn-over",
        ),
        ("silent", 1, "Nothing is printed, except by showDice and autoGame."),
    ),
    *section(
        "Step 4: preventing player errors",
        (
            "finds-pair",
            2,
            "checkValidOptions lets the turn go on for a pair in any of the 15 places.",
            "turn-over",
        ),
        (
            "no-pair",
            3,
            "checkValidOptions ends the turn if no dice that are not held make 7.",
            "turn-over",
        ),
        (
            "valid-hand",
            3,
            "isValidHand allows two held dice that make 7, then four that make 14, and no others.",
            "num-held finds-pair",
        ),
        (
            "refused-roll",
            2,
            "With a hand that is not valid, rollDice uses up no roll.",
            "valid-hand finds-pair turn-over",
        ),
    ),
    *section(
        "Step 5: software testing",
        (
            "auto-hold",
            4,
            "autoHold holds one pair that makes 7, wherever it lies, and autoTurn rolls on.",
            f"auto-game {_TURNS}",
        ),
        (
            "auto-game",
            3,
            "autoGame alternates turns until the game is over.",
            f"game-over {_TURNS}",
        ),
        ("auto-scores", 1, "autoGame prints the player's score each turn."),
        ("auto-winner", 2, "autoGame prints which player won."),
    ),
]

SEVENS_HANDOUT = Handout(
    game="sevens",
    dice=6,
    checks=CHECKS,
    methods={
        "getScore1": Method("get-score1", int),
        "getScore2": Method("get-score2", int),
        "isPlayer1turn": Method("player1-turn", bool),
        "turnOver": Method("turn-over", bool),
        "gameOver": Method("game-over", bool),
        "getDie": Method("get-die"),
        "rollDice": Method("roll-unheld"),
        "passDice": Method("pass-score"),
        "resetGame": Method("reset-game"),
        "autoGame": Method("auto-game"),
    },
    judge=SevensJudge,
    scripts=sevens_scripts,
    getter_script=read_script(
        "rollDice 111111; passDice; rollDice 161111; hold 16; rollDice 6666; passDice; "
        + "rollDice 666666; passDice; " * 4
    ),
    for_a_person=(
        "Left for a person: coding style (10 points), the window (15), and the cover page."
    ),
)
