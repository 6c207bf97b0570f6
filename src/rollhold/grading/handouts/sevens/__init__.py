"""The Sevens handout. Its methods, requirements and students' files are in the files beside it."""

from functools import partial

from rollhold.games.sevens.rules import SevensRules
from rollhold.grading.handouts.calls import read_script
from rollhold.grading.handouts.handout import Handout
from rollhold.grading.handouts.sevens import helpers, step3, steps4and5, window
from rollhold.grading.handouts.sevens.methods import methods
from rollhold.grading.handouts.sevens.model import FACTS
from rollhold.grading.handouts.sevens.numbers import SevensNumbers
from rollhold.grading.handouts.sevens.sample import sample_output


def sevens_handout(target: int = SevensRules().target) -> Handout:
    """Return the handout for a game that is lost at `target`."""
    numbers = SevensNumbers(target)
    return Handout(
        game="sevens",
        numbers={"target": target},
        constants=(target, target - 1, 3, 6, 7),
        dice=6,
        facts=FACTS,
        methods=methods(target),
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
        sample_output=partial(sample_output, target),
        for_a_person=(
            "Left for a person: coding style (10 points), the window (15), and the cover page."
        ),
        helpers_are_graded=True,
        window=window.window(numbers),
    )
