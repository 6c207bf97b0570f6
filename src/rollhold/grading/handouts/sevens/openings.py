"""The calls that lead to the positions that most of Sevens's cases start from."""

from rollhold.grading.handouts.sevens.numbers import passing

NO_PAIR = "rollDice 111111"
ONE_PAIR = "rollDice 161111; hold 16"
TWO_PAIRS = f"{ONE_PAIR}; rollDice 2544; hold 25"
THIRD_ROLL = f"{TWO_PAIRS}; rollDice 34"
SECOND_UP = passing(["222222"])  # player 1 has 12
BOTH_SCORED = passing(["222222", "333333"])  # player 1 has 12 and player 2 has 18
ALL_HELD = "rollDice 112233; hold 112233"  # and all frozen, as there is no pair
# Between them, these hold each die and leave each die free.
HELD_IN_TURN = [f"rollDice {roll}; hold 34" for roll in ("341122", "113422", "112234")]

# The checks that must pass for a turn to get from one roll to the next.
ROLLING = "roll-unheld three-rolls finds-pair valid-hand num-held refused-roll"
