"""Puts a script into words that a student can follow."""

from itertools import accumulate, groupby

from rollhold.games.dice import read_faces
from rollhold.games.words import listed
from rollhold.grading.examining.trials import Trial
from rollhold.grading.handouts.calls import HOLD, NEW, OPEN, REPLACE, SET, Call, Script
from rollhold.grading.handouts.expectations import Rolls
from rollhold.grading.handouts.handout import Handout

_MAX_ROLLS_SHOWN = 6


def script_of(trial: Trial) -> Script:
    """Return all the steps of a trial, for `--replay`. Every replay begins with a new game."""
    replaced = [Call(REPLACE, arguments=trial.setup.replaced)] if trial.setup.replaced else []
    calls = (_without_spare_rolls(call, trial) for call in trial.case.calls if call.name != NEW)
    return *replaced, *trial.setup.script, *calls


def _without_spare_rolls(call: Call, trial: Trial) -> Call:
    """Leave out the rolls that neither a right solution nor the student's gets as far as."""
    right = [n for each in trial.case.expected if isinstance(each, Rolls) for n in each.allowed]
    if not (right and trial.event) or trial.hangs:
        return call
    used = max(*right, len(trial.event.rolled))
    before = accumulate(map(len, call.rolls), initial=0)  # the dice that come before each roll
    return call._replace(rolls=call.rolls[: max(1, sum(dice < used for dice in before))])


def in_words(script: Script, handout: Handout) -> str:
    """Tell a script as the start of a sentence: "After playerRolls rolls 5 and 5; playerHolds"."""
    given, steps = list[str](), list[str]()
    for call, repeats in groupby(script):
        if call.name == REPLACE:
            methods = "game class" if Call(OPEN) in script else listed(call.arguments)
            given.append(f"a right {methods} in place of yours")
        elif call.name == SET:
            given += [_setting(setting, handout) for setting in call.arguments]
        elif call.name != OPEN:
            steps.append(_times(_step(call, handout), len(list(repeats))))
    parts = []
    if given:
        parts.append(f"with {listed(given)}")
    elif len(steps) <= 1:
        parts.append("in a new game")
    if steps:
        parts.append(f"after {'; '.join(steps)}")
    words = ", ".join(parts)
    return words[0].upper() + words[1:]


def _setting(setting: str, handout: Handout) -> str:
    name, _, value = setting.partition("=")
    if fact := next((fact for fact in handout.facts if fact.name == name), None):
        return fact.when_false or f"{fact.words} at {value}"
    return f"the dice showing {' '.join(map(str, read_faces(value)))}" if value else "all frozen"


def _step(call: Call, handout: Handout) -> str:
    if call.name == HOLD:
        return f"holding {listed(call.faces) if call.faces else 'nothing'}"
    control = handout.window.controls.get(call.name) if handout.window else None
    name = f"a click on {control.words}" if control else call.signature
    runs = [(listed(faces), len(list(same))) for faces, same in groupby(call.rolls)]
    told = [_times(faces, times) for faces, times in runs[:_MAX_ROLLS_SHOWN]]
    rolls = ", then ".join(told) + (", and so on" if len(runs) > _MAX_ROLLS_SHOWN else "")
    return f"{name} rolls {rolls}" if rolls else name


def _times(words: str, times: int) -> str:
    return f"{words} ({times} times)" if times > 1 else words
