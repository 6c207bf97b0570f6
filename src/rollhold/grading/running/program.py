"""A student's class, running in a host: `python_host.py` or `java/Host.java`.

We send a host one line at a time, and it answers each with a line of JSON:

    TOKEN                          first; it starts every answer, so that no other output counts
    new - FACES GETTER...          make a new game
    call METHOD FACES GETTER...    call a method, which may roll these faces
    hold DIE,DIE - GETTER...       hold some dice, by the order in which they were made
    look - - GETTER...             only read the getters. `getDie:2` passes an argument

If a call uses up its processor time, the answer is {"too_slow": true}.
"""

import json
import os
import time
from collections.abc import Callable
from contextlib import ExitStack
from itertools import islice
from typing import Any

from rollhold.games.dice import Faces, random_faces, write_faces
from rollhold.grading.handouts.calls import HOLD, NEW, Call
from rollhold.grading.handouts.judge import DieSeen, Event, Handout, Seen, shown
from rollhold.grading.marking.results import CannotCheck
from rollhold.grading.running.names import match_names, same_letters
from rollhold.system.child import Child, NoReply

CALL_SECONDS = 3.0  # of processor time for one call. The host counts them
TIMEOUT = 30.0  # seconds by the clock, for a call that waits for ever and so uses no processor
_SPARE_FACES = tuple(islice(random_faces(0), 2000))  # for calls that may roll as they please


class Stopped(Exception):
    """The host had to be ended, or ended itself."""


class Program:
    """A student's class in its host. If the host has to be ended, the next call starts another."""

    def __init__(self, start: Callable[[], Child], handout: Handout) -> None:
        self._start, self._handout = start, handout
        self._child: Child | None = None
        self._token = os.urandom(8).hex()
        self._places: list[int] = []  # the game's dice, by the order in which they were made
        self.watched: list[str] = []  # the getters that are read after each call
        self.wrong_types: dict[str, str] = {}
        try:
            described = self._launch()
        except Stopped as stop:
            raise CannotCheck(f"As it was loaded, {stop}.") from None
        self.constructor_parameters: int = described.get("parameters", 0)
        if described["error"]:
            self.close()
            raise CannotCheck(described["error"])
        methods = dict(described["methods"])  # each with whether it is private
        self.names = match_names(list(handout.methods), methods)
        near = {own: name for name, own in self.names.items() if not same_letters(own, name)}
        respelt = [own for name, own in self.names.items() if own != name and own not in near]
        self.notes = [f"{own} is used for {name}." for own, name in near.items()]
        if respelt:
            self.notes.append(f"Names such as {respelt[0]} are spelt otherwise in the handout.")
        self.notes += [
            f"{own} is private, and is used anyway." for own in self.names.values() if methods[own]
        ]

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def can_do(self, call: Call) -> bool:
        return call.name in (NEW, HOLD, *self.names)

    def do(self, call: Call, before: Seen | None) -> Event:
        """Raises Stopped. `before` is None only for a new game."""
        before = before or Seen({}, (), 0)
        faces = write_faces(
            call.faces if call.name not in (NEW, "restart", "resetGame") else _SPARE_FACES
        )
        if call.name == NEW:
            request = f"new - {faces}"
        elif call.name == HOLD:
            request = f"hold {','.join(map(str, self._showing(call.faces, before))) or '-'} -"
        else:
            request = f"call {self.names[call.name]} {faces or '-'}"
        reply = self._ask(request)
        after = self._seen(reply)
        rolled = [
            self._places.index(die) if die in self._places else -1 - die for die in reply["rolled"]
        ]
        printed, ending = reply["printed"] + reply["ending"], reply["ending"]
        return Event(call, before, after, rolled, printed, ending, reply["error"])

    def look(self) -> Seen:
        return self._seen(self._ask("look - -"))

    def _showing(self, faces: Faces, seen: Seen) -> list[int]:
        """Dice that show these faces and are not held, whatever order they were rolled in."""
        free = {
            at: die.face for at, die in zip(self._places, seen.dice, strict=True) if not die.held
        }
        found = []
        for face in faces:
            if (die := next((at for at in free if free[at] == face), None)) is not None:
                found.append(die)
                del free[die]
        return found

    def _getters(self) -> list[tuple[str, str]]:
        """Each as we call it, and as the host must."""
        numbers = [f":{number + 1}" for number in range(self._handout.dice)]
        return [
            (name + argument, self.names[name] + argument)
            for name in self.watched
            for argument in (numbers if name == "getDie" else [""])
        ]

    def _seen(self, reply: Any) -> Seen:
        values, given, dice = {}, list[Any](), reply["dice"]
        for (name, _), value in zip(self._getters(), reply["values"], strict=True):
            if ":" in name:
                given.append(value[0] if isinstance(value, list) else None)
            elif type(value) is self._handout.methods[name].returns:
                values[name] = value
            else:
                self.wrong_types.setdefault(name, shown(value))
        if given and (None in given or len(set(given)) < len(given)):
            odd = next(at for at, die in enumerate(given) if die is None or die in given[:at])
            self.wrong_types.setdefault("getDie", f"no die of its own for {odd + 1}")
            given = []
        self._places = given or list(range(len(dice)))[-self._handout.dice :]
        return Seen(values, [DieSeen(*dice[at]) for at in self._places], len(dice))

    def _launch(self) -> Any:
        self._child = self._start()
        self._child.send(self._token)
        return self._receive()

    def _ask(self, request: str) -> Any:
        if not self._child:
            self._launch()
        assert self._child
        self._child.send(" ".join([request, *(own for _, own in self._getters())]))
        return self._receive()

    def _receive(self) -> Any:
        """Return the host's next answer. If there will be none, end the host and raise Stopped."""
        assert self._child
        deadline = time.monotonic() + 2 * TIMEOUT  # against a flood that goes round the host
        why = f"it was still waiting after {TIMEOUT:g} seconds"
        with ExitStack() as unless_answered:
            unless_answered.callback(self.close)
            try:
                while time.monotonic() < deadline:
                    _, found, text = self._child.receive(TIMEOUT).partition(self._token)
                    if found and "too_slow" in (answer := json.loads(text)):
                        raise Stopped(f"it had not finished after {CALL_SECONDS:g} seconds of work")
                    if found:
                        unless_answered.pop_all()
                        return answer
            except NoReply as silence:
                why = "it ended the program" if silence.ended else why
            except ValueError:
                why = "it ended the program"
        raise Stopped(why)
