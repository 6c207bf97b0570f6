"""A student's class, running in a host: `python/host.py` or `java/rollhold/Host.java`.

The first line that we send is a token. It starts every answer, so that no other output counts.
Each request is then one line, which plays one game, and each answer is an `Answer` in JSON.

    GETTERS FIELDS DIE_FIELDS REPLACED;STEP;STEP...

The first four are lists, with commas: what to report, where the dice are, and the methods to
replace. An empty list is `-`, and no FIELDS means all. A step is `VERB WHAT FACES look`, or ends in
`-` if only its rolls and its fault are wanted. FACES are those that it may roll.

    new -            make the game
    open CHANGES     the same, by opening the student's window, whose game first gets these changes
    force CHANGES    the same, and let the window go on after its statements that fail
    call METHOD      call a method. `getDie:2` passes a number
    click NUMBER     click one of the window's controls
    hold FACES       hold a die with each of these faces
    set CHANGES      `round=7` sets a field, and `#0=6/true/false/false` the first die.
                     `dice` supplies any dice that the constructor failed to make

When a replaced method is called, the host asks what to do, and waits for one of these lines:

    done RETURNED PLACES CHANGES PRINTED    what to return, roll, set and print (in Base64)
    own                                     run the student's own method after all

A host reports every fault of the student's, even an exit or an endless loop. So if it falls silent,
the failure is ours.
"""

import base64
import os
import platform
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import msgspec

from rollhold.games.dice import Faces, write_faces
from rollhold.grading.handouts.seen import Die, DiePlace, Value
from rollhold.grading.results import CheckerFailed, DoesNotCompile
from rollhold.grading.running.faults import Fault, Kind
from rollhold.system.child import Child, NoReply

CALL_SECONDS = 3.0  # of processor time for one call. The host counts them
WAIT_SECONDS = 30.0  # by the clock, for a call that waits for ever. The host counts these too
SILENCE_SECONDS = 90.0  # after which we take the host itself to be stuck
UNKNOWN = "?"  # the value of a field that holds something we can neither read nor set
SUPPLY_DICE = "dice"
PYTHON = f"Python {platform.python_version()}"


class Step(NamedTuple):
    verb: str
    what: Sequence[str] = ()
    faces: Faces = ()


class OwnMethod(NamedTuple):
    is_private: bool
    parameters: int  # how many must be given


class Described(msgspec.Struct):
    methods: dict[str, OwnMethod]
    parameters: int  # of the constructor


class RawScreen(msgspec.Struct):
    title: str
    texts: list[str]
    enabled: list[bool]  # for each button and menu item
    pop_ups: list[str]
    dice: list[int]  # the place of each die that it shows
    is_visible: bool


class Reply(msgspec.Struct):
    """What a host saw of one step. Unless it looked, it gives only the first two."""

    rolls: int  # how many dice were rolled
    fault: Fault | None = None
    rolled: list[int] = []  # the place of each
    printed: str = ""  # before the last roll
    ending: str = ""  # after it
    returned: Value = None
    dice: list[Die] = []
    made: int = 0  # how many dice have been made
    kept: int = 0  # and how many are in the game's fields
    fields: dict[str, Value] = {}
    values: list[Value] = []  # from the getters
    screen: RawScreen | None = None


class Asking(NamedTuple):
    """A replaced method has been called."""

    step: int
    method: str
    number: int  # its argument
    so_far: Reply


class Answer(msgspec.Struct):
    """One line from a host, which has just one of these."""

    replies: list[Reply] = []  # they stop at a step that never ends
    asking: Asking | None = None
    described: Described | None = None  # this or the next answers the token
    syntax_error: str = ""


class Effects(NamedTuple):
    """All that a host must do in place of a replaced method."""

    returned: Value
    rolled: Sequence[int]
    changes: Sequence[str]
    printed: str


_ANSWERS = msgspec.json.Decoder(Answer)
_faces = cache(write_faces)


def set_field(path: str, value: Value) -> str:
    """Write the change that gives a field a value."""
    return f"{path}={_written(value)}"


@cache
def set_die(place: int, die: Die) -> str:
    """Write the change that puts a die into a state."""
    return f"#{place}={'/'.join(map(_written, die))}"


class Program:
    """A student's class in its host. If the host has to be ended, the next request starts one."""

    def __init__(self, start: Callable[[], Child]) -> None:
        self._start = start
        self._child: Child | None = None
        self._token = os.urandom(8).hex()
        answer = self._launch()
        if not answer.described:
            self.close()
            if answer.replies and (fault := answer.replies[0].fault):
                raise DoesNotCompile("It cannot be loaded.", f"The file {fault.words}.")
            raise DoesNotCompile.with_version(PYTHON, answer.syntax_error)
        self.described = answer.described

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def play(
        self,
        heading: Iterable[Iterable[str]],
        steps: Sequence[Step],
        first_look: int,
        stand_in: Callable[[Asking], Effects | None],
    ) -> list[Reply]:
        """Play one game, and return a reply for each step. The host looks from one step on."""
        parts = [" ".join(map(_joined, heading))]
        for at, (verb, what, faces) in enumerate(steps):
            look = "look" if at >= first_look else "-"
            parts.append(f"{verb} {_joined(what)} {_faces(faces) or '-'} {look}")
        if not self._child:
            self._launch()
        answer = self._exchange(";".join(parts))
        while answer.asking:
            answer = self._exchange(_order(stand_in(answer.asking)))
        if (fault := answer.replies[-1].fault) and fault.kind in (Kind.BUSY, Kind.WAITING):
            self.close()  # the call is still running
        return answer.replies

    def _launch(self) -> Answer:
        self._child = self._start()
        return self._exchange(self._token)

    def _exchange(self, line: str) -> Answer:
        """Send a line and return the answer. If none comes, end the host: CheckerFailed."""
        assert self._child
        self._child.send(line)
        deadline = time.monotonic() + 2 * SILENCE_SECONDS  # against output that never stops
        try:
            with suppress(NoReply, msgspec.DecodeError):
                while time.monotonic() < deadline:
                    _, found, text = self._child.receive(SILENCE_SECONDS).partition(self._token)
                    if found:
                        return _ANSWERS.decode(text)
            raise CheckerFailed("the process that ran it was ended, or stopped answering")
        except BaseException:
            self.close()
            raise


def _order(effects: Effects | None) -> str:
    """Write the line that tells a host what to do in place of a replaced method."""
    if effects is None:
        return "own"
    printed = base64.b64encode(effects.printed.encode()).decode() or "-"
    parts = (
        _written(effects.returned),
        _joined(map(str, effects.rolled)),
        _joined(effects.changes),
        printed,
    )
    return f"done {' '.join(parts)}"


def _joined(words: Iterable[str]) -> str:
    return ",".join(words) or "-"


def _written(value: Value) -> str:
    if isinstance(value, DiePlace):
        return f"#{value.place}"
    if isinstance(value, str):
        return f"'{value}"
    return "-" if value is None else str(value).lower()
