"""Turns a failed trial into what a student reads: what really happened, and what went wrong."""

from collections.abc import Iterator
from itertools import accumulate, chain, repeat

from rollhold.games.dice import Faces, read_faces
from rollhold.games.words import count, listed
from rollhold.grading.examining.game import StudentGame
from rollhold.grading.examining.trials import Trial
from rollhold.grading.handouts.calls import CHANGE, HOLD, NEW, REPLACE, SET, Call, Script
from rollhold.grading.handouts.expectations import Rolls, wrong_value
from rollhold.grading.handouts.handout import Handout, Role
from rollhold.grading.handouts.model import Model
from rollhold.grading.handouts.seen import PASSED, Event, Finding, shown
from rollhold.grading.results import Failure, Step

_MAX_ROLLS_SHOWN = 8


def script_of(trial: Trial) -> Script:
    """Return all the steps of a trial, for `--replay`. Every replay begins with a new game."""
    replaced = [Call(REPLACE, arguments=trial.setup.replaced)] if trial.setup.replaced else []
    calls = (_without_spare_rolls(call, trial) for call in trial.case.calls if call.name != NEW)
    return *replaced, *trial.setup.script, *trial.case.first, *calls


def _without_spare_rolls(call: Call, trial: Trial) -> Call:
    """Leave out the rolls that neither a right solution nor the student's gets as far as."""
    right = [n for each in trial.case.expected if isinstance(each, Rolls) for n in each.allowed]
    if not (right and trial.event) or trial.hangs:
        return call
    used = max(*right, len(trial.event.rolled))
    before = accumulate(map(len, call.rolls), initial=0)  # the dice that come before each roll
    return call._replace(rolls=call.rolls[: max(1, sum(dice < used for dice in before))])


def failure_of(trial: Trial, game: StudentGame) -> Failure:
    """Describe a trial up to the first of its case's calls that went wrong."""
    handout, in_window = game.handout, game.controls is not None
    last, finding = _first_wrong_step(trial, game)
    call = trial.steps[last][0]
    fault = finding.fault if finding.fault == trial.error else handout.reworded(finding.fault)
    lead = f"{'the window' if in_window else _name(call, handout)} {fault}."
    if call.name != trial.case.method or (in_window and call.name != NEW):
        lead = f"after {_name(trial.case.calls[0], handout)}, {lead}"
    if lead.startswith(("the ", "after ")):  # a method's name keeps its small letter
        lead = lead[0].upper() + lead[1:]
    steps = [
        _step(call, event, game)
        for call, event in trial.steps[: last + 1]
        if call.name not in (SET, CHANGE) and (call.name != NEW or trial.case.method == NEW)
    ]
    expected, found = map(handout.reworded, (finding.expected, finding.found))
    return Failure(lead, handout.reworded(_start(trial, game)), steps, expected, found)


def _first_wrong_step(trial: Trial, game: StudentGame) -> tuple[int, Finding]:
    """Return the place of the step at which a failed case first left the rules, and how it did.

    A case judges its calls together, at their end. By then, an earlier call may have rolled the
    wrong number of dice or lost count, so that the later ones were bound to go wrong.
    """
    own = list(enumerate(trial.steps))[trial.first_own_step :]
    if trial.finding.fault == trial.error:
        return next(at for at, (_, event) in own if event.error == trial.error), trial.finding
    # A case with a control is about a win, where fair readings part from the model.
    if len(own) > 1 and not trial.case.control:
        model = game.handout.model()
        model.play(trial.case.position.routes[0])
        for at, (call, event) in own:
            if (finding := _compare(call, event, model, game)) != PASSED:
                return at, finding
    return own[-1][0], trial.finding


def _compare(call: Call, event: Event, model: Model, game: StudentGame) -> Finding:
    """Have the model make a call too. Compare the dice that a move rolls, and what it counts."""
    handout, method = game.handout, game.handout.methods.get(call.name)
    if call.name == HOLD or (method and method.role is Role.RESET and call.name != NEW):
        model.play((call,))
    elif method and method.role is Role.MOVE:
        before, rolled = dict(vars(model)), len(model.rolled)
        model.play((call._replace(rolls=(*call.rolls, handout.spare_faces)),))
        if (finding := Rolls(len(model.rolled) - rolled).judge(event)) != PASSED:
            return finding
        counts = game.hidden_facts(event)
        for fact in (fact for fact in handout.facts if fact.name in counts):
            right = getattr(model, fact.name)
            if counts[fact.name] != right < fact.hidden_up_to:  # at the limit, a flag would do too
                return wrong_value(fact, [right], before[fact.name], counts[fact.name])
    return PASSED


def _start(trial: Trial, game: StudentGame) -> str:
    """Say how the game stood before the steps."""
    given = []
    if replaced := trial.setup.replaced:
        methods = listed(replaced) if game.controls is None else "game class"
        given.append(f"a right {methods} in place of yours")
    for call in trial.setup.script:
        if call.name == SET:
            given += [_setting(setting, game.handout) for setting in call.arguments]
    if trial.case.method == NEW and not given:
        return ""
    return f"With {listed(given)}:" if given else "In a new game:"


def _setting(setting: str, handout: Handout) -> str:
    name, _, value = setting.partition("=")
    if fact := next((fact for fact in handout.facts if fact.name == name), None):
        return fact.when_false or f"{fact.words} at {value}"
    return f"the dice showing {' '.join(map(str, read_faces(value)))}" if value else "all frozen"


def _name(call: Call, handout: Handout) -> str:
    if handout.window and call.name in handout.window.controls:
        return f"a click on {handout.window.controls[call.name].words}"
    return "the constructor" if call.name == NEW else handout.name_of(call.name)


def _step(call: Call, event: Event, game: StudentGame) -> Step:
    handout = game.handout
    if call.name == HOLD:
        return Step("the player holds", call.rolls, "" if call.faces else "no more dice")
    if call.name == NEW:
        return Step("the game is made" if game.controls is None else "the window is opened")
    name, method = _name(call, handout), handout.methods.get(call.name)
    if method:
        name += f"({', '.join(call.arguments)})"
    if rolls := list(_in_rolls(event.faces, call, handout)):
        more = len(rolls) - _MAX_ROLLS_SHOWN
        remark = f"and {count(more, 'more roll')}" if more > 0 else ""
        return Step(f"{name} rolls", rolls[:_MAX_ROLLS_SHOWN], remark)
    if method and method.returns and not event.error:
        return Step(f"{name} returns {shown(event.returned[0])}")
    return Step(f"{name} rolls no dice" if call.rolls else name)


def _in_rolls(faces: Faces, call: Call, handout: Handout) -> Iterator[Faces]:
    """Split the faces that were really rolled into rolls, where the script does."""
    sizes = chain(map(len, call.rolls), repeat(handout.dice))
    while faces:
        size = next(sizes)
        yield faces[:size]
        faces = faces[size:]
