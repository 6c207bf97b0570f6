"""Shows a student what their class does with some calls."""

import re
from collections.abc import Iterator

from rollhold.errors import RollholdError, quoted
from rollhold.grading.examining.game import NeedsScreen, StudentGame
from rollhold.grading.handouts.calls import NEW, OPEN, REPLACE, Call, Script, write_script
from rollhold.grading.handouts.handout import Role
from rollhold.grading.handouts.seen import Die, Event, shown, students_own

MAX_LINES = 200  # of what one call prints


def replay(game: StudentGame, script: Script) -> Iterator[str]:
    """Make the calls in a new game, and yield lines that show what each one does.

    A call may have the handout's name for its method, or the teacher's.
    """
    usual = {own: name for name, own in game.handout.renamed.items() if not game.can_do(Call(own))}
    script = tuple(call._replace(name=usual.get(call.name, call.name)) for call in script)
    replaced = [name for call in script if call.name == REPLACE for name in call.arguments]
    calls = [call for call in script if call.name not in (REPLACE, NEW, OPEN)]
    for name in replaced:
        if name not in game.names or not hasattr(game.handout.model(), name):
            raise RollholdError(f"{quoted(name)} is no method that can be replaced in this class.")
    for call in calls:
        _check(game, call)
    script = (Call(NEW), *calls)
    try:
        events = game.play(script, replaced)
    except NeedsScreen as why:
        raise RollholdError(f"The window cannot be played without a screen: {why}.") from None
    for call, event in zip(script, events, strict=False):
        yield f"> {write_script((call,))}"
        lines = students_own(event.printed).splitlines()
        yield from (f"  | {line}" for line in lines[:MAX_LINES])
        if not event.hangs:
            yield from (f"  {line}" for line in _state(game, call, event))
        if event.error:
            yield f"  it {event.error}"
    if len(events) < len(script) and not (events and events[-1].hangs):
        yield f"> {write_script((script[len(events)],))}\n  it never ends"


def _check(game: StudentGame, call: Call) -> None:
    if not game.can_do(call):
        raise RollholdError(f"{quoted(call.name)} is no method of the handout that this class has.")
    method = game.handout.methods.get(call.name)
    are_numbers = all(re.fullmatch("[0-9]{1,3}", argument) for argument in call.arguments)
    if method and not (len(call.arguments) == method.parameters and are_numbers):
        example = f"{call.name}(1)" if method.parameters else call.name
        raise RollholdError(f"Write {example}, not {quoted(call.signature)}.")


def _state(game: StudentGame, call: Call, event: Event) -> Iterator[str]:
    """Yield what a call returned, and how the game and its window now stand."""
    seen, method = event.after, game.handout.methods.get(call.name)
    if method and (method.returns or method.role is Role.QUESTION):
        yield f"it gives {shown(event.returned[-1])}"
    parts = [f"dice {' '.join(map(_die_as_text, seen.dice))}"]
    if frozen := sum(die.frozen for die in seen.dice):
        parts.append(f"{frozen} frozen")
    parts += [
        f"{game.handout.name_of(f.getter)} {shown(seen.facts[f.name])}"
        for f in game.handout.facts
        if f.name in seen.facts
    ]
    parts += [f"{name} {shown(value)}" for name, value in game.hidden_facts(event).items()]
    yield ", ".join(parts)
    if seen.screen:
        enabled = [name for name, is_enabled in seen.screen.enabled.items() if is_enabled]
        yield f"enabled: {', '.join(enabled) or 'none'}"
        yield f"labels: {' / '.join(seen.screen.texts) or 'none'}"
        if strays := sum(place < 0 for place in seen.screen.dice):
            yield f"the window shows {strays} dice that are not the game's"
        yield from (f"pop-up: {' '.join(text.split())}" for text in seen.screen.pop_ups)


def _die_as_text(die: Die) -> str:
    if die.blank:
        return "-"
    return f"{die.face}*" if die.held else str(die.face)
