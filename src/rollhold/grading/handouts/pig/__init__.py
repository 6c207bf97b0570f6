"""The Pig handout. Its methods, requirements and students' files are in the files beside this."""

from functools import partial

from rollhold.games.pig.rules import PigRules
from rollhold.games.pig.simple_play import CLASSIC_HOLD
from rollhold.grading.handouts.calls import read_script
from rollhold.grading.handouts.handout import Handout
from rollhold.grading.handouts.pig import step3, steps4and5
from rollhold.grading.handouts.pig.methods import methods
from rollhold.grading.handouts.pig.model import FACTS
from rollhold.grading.handouts.pig.numbers import MOST, PigNumbers, making
from rollhold.grading.handouts.pig.sample import sample_output


def pig_handout(target: int = PigRules().target, hold_at: int = CLASSIC_HOLD) -> Handout:
    """Return the handout for a game to `target`, in which the computer holds at `hold_at`."""
    numbers = PigNumbers(target, hold_at)
    return Handout(
        game="pig",
        numbers={"target": target, "hold_at": hold_at},
        constants=(target, target - 1, hold_at, hold_at - 1),
        dice=2,
        facts=FACTS,
        methods=methods(target, hold_at),
        sections={
            "Step 3: the class Pig": step3.requirements(numbers),
            "Step 4: software testing": steps4and5.testing(numbers),
            "Step 5: adapt for a GUI": steps4and5.for_a_gui(numbers),
        },
        model=numbers.model,
        tour=read_script(
            "playerRolls 34; playerRolls 22; playerHolds; "
            f"computerTurn {making(numbers.plain_turn)}; playerRolls 23; playerRolls 61"
        ),
        spare_faces=(6, 1) * 3 + (6, 6) * (target // MOST + 1),  # the 6s for a turn that no 1 ends
        sample_output=partial(sample_output, target, hold_at),
        for_a_person=(
            "Left for a person: names and style, the instance variables, and the window's title."
        ),
    )
