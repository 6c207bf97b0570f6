"""A student's class, running in a host: `python/host.py` or `java/Host.java`.

The first line that we send is a token. It starts every answer, so that no other output counts.
Each request is then one line, and each answer is one line of JSON:

    VERB WHAT FACES GETTER...    FACES are those that may be rolled. The getters are read afterwards

    new METHOD,...      make a new game, in which these methods are replaced
    open METHOD,...     the same, by opening the student's window
    call METHOD         call a method. `getDie:2` passes a number
    click NUMBER        click one of the window's controls
    set CHANGE,...      `round=7` sets a field, and `#0=6/true/false/false` the first die that was
                        made. `dice` supplies any dice that the constructor failed to make

An empty list is written `-`. When a replaced method is called, the host sends {"stand_in": ...} and
waits for one of these lines:

    done RETURNED DIE,... CHANGE,... PRINTED    what to return, roll, set and print (in Base64)
    own                                         run the student's own method after all
    halt                                        end the call

If a call uses up its processor time, the answer is {"too_slow": true}.

A request that starts with `quietly` is obeyed, but not answered.
"""

import base64
import json
import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from functools import cache
from typing import Any, NamedTuple

from rollhold.games.dice import Faces, write_faces
from rollhold.grading.handouts.seen import Die
from rollhold.grading.marking.results import DoesNotCompile
from rollhold.system.child import Child, NoReply

CALL_SECONDS = 3.0  # of processor time for one call. The host counts them
TIMEOUT = 30.0  # seconds by the clock, for a call that waits for ever and so uses no processor
MAX_STAND_INS = 2000  # in one call. A whole game needs a few hundred
UNKNOWN = "?"  # the value of a field that holds something we can neither read nor set
SUPPLY_DICE = "dice"
_GOES_ROUND = "it went round and round without ending"
_FLOODS = "it printed more than 200,000 characters"


class Stopped(Exception):
    """A call did not end by itself, or it ended the host."""


class DieNumber(NamedTuple):
    """A die, by the order in which the dice were made."""

    number: int


# A field's value, or what a method returned. A field that should hold a die and does not is None.
Value = int | bool | str | DieNumber | None


class OwnMethod(NamedTuple):
    is_private: bool
    parameters: int  # how many must be given


class RawScreen(NamedTuple):
    title: str
    texts: list[str]
    enabled: list[bool]  # for each button and menu item
    pop_ups: list[str]
    dice: list[int]  # the number of each die that it shows
    is_visible: bool


class Reply(NamedTuple):
    """What a host saw of one request, or has seen so far."""

    fields: Mapping[str, Value]
    dice: Sequence[Die]  # every die that has been made
    rolled: Sequence[int]  # the number of each die that was rolled
    printed: str = ""  # before the last roll
    ending: str = ""  # after it
    returned: Value = None
    error: str = ""
    needs_screen: bool = False  # the error is ours: the window used something we do not imitate
    values: Sequence[Value] = ()  # from the getters
    screen: RawScreen | None = None


class Work(NamedTuple):
    """All that a host must do in place of a replaced method."""

    returned: Value
    rolled: Sequence[int]
    changes: Sequence[str]
    printed: str


# Given a method's name, its argument and the game so far, it says what to do in the method's place.
StandIn = Callable[[str, int, Reply], Work | None]


def set_field(path: str, value: Value) -> str:
    """Write the change that gives a field a value."""
    return f"{path}={_written(value)}"


@cache
def set_die(number: int, die: Die) -> str:
    """Write the change that puts a die into a state."""
    return f"#{number}={'/'.join(map(_written, die))}"


class Program:
    """A student's class in its host. If the host has to be ended, the next request starts one."""

    def __init__(self, start: Callable[[], Child]) -> None:
        self._start = start
        self._child: Child | None = None
        self._token = os.urandom(8).hex()
        self._game: tuple[str, ...] = ()  # the requests since the game was made
        self._known: dict[tuple[str, ...], Reply] = {}  # the last answer in each game so far
        self._unsent: list[str] = []
        try:
            described = self._launch()
        except Stopped as stop:
            raise DoesNotCompile(f"As it was loaded, {stop}.") from None
        if described["error"]:
            self.close()
            raise DoesNotCompile(described["error"])
        self.constructor_parameters: int = described["parameters"]
        self.methods = {name: OwnMethod(*rest) for name, *rest in described["methods"]}

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def ask(
        self,
        verb: str,
        what: Iterable[str],
        faces: Faces,
        getters: Iterable[str],
        stand_in: StandIn,
    ) -> Reply:
        """Make one request, and return the answer. Raises Stopped.

        Most games begin as an earlier one did, so their first answers are known. Those requests
        wait, and are sent with the first one whose answer is not.
        """
        request = " ".join([verb, _joined(what), write_faces(faces) or "-", *getters])
        if verb in ("new", "open"):
            self._game, self._unsent = (), []
        self._game += (request,)
        if self._game in self._known:
            self._unsent.append(f"quietly {request}")
            return self._known[self._game]
        if not self._child:
            self._launch()
        lines, self._unsent = [*self._unsent, request], []
        answer = self._exchange("\n".join(lines))
        served = 0
        while "stand_in" in answer:
            served += 1
            if served > 2 * MAX_STAND_INS:  # the student's code has caught the halt
                self.close()
                raise Stopped(_GOES_ROUND)
            name, number = answer["stand_in"]
            is_endless = served > MAX_STAND_INS
            order = "halt" if is_endless else _order(stand_in(name, number, _reply(answer)))
            answer = self._exchange(order)
        if answer.get("error") == _GOES_ROUND:
            raise Stopped(_GOES_ROUND)
        if answer.get("error") == _FLOODS:
            raise Stopped(f"{_FLOODS}, as an endless loop would")
        reply = _reply(answer)
        if not served:  # a host that asks us to stand in must be answered each time
            self._known[self._game] = reply
        return reply

    def _launch(self) -> Any:
        self._child = self._start()
        return self._exchange(self._token)

    def _exchange(self, line: str) -> Any:
        """Send a line and return the answer. If none will come, end the host and raise Stopped."""
        assert self._child
        self._child.send(line)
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


def _reply(answer: Any) -> Reply:
    """Turn a host's JSON into typed values."""
    return Reply(
        {path: _value(value) for path, value in answer["fields"].items()},
        [Die(*die) for die in answer["dice"]],
        answer["rolled"],
        answer.get("printed", ""),
        answer.get("ending", ""),
        _value(answer.get("returned")),
        answer.get("error", ""),
        answer.get("needs_screen", False),
        [_value(value) for value in answer.get("values", [])],
        RawScreen(**answer["screen"]) if "screen" in answer else None,
    )


def _value(sent: Any) -> Value:
    return DieNumber(*sent) if isinstance(sent, list) else sent


def _order(work: Work | None) -> str:
    """Write the line that tells a host what to do in place of a replaced method."""
    if work is None:
        return "own"
    printed = base64.b64encode(work.printed.encode()).decode() or "-"
    parts = _written(work.returned), _joined(map(str, work.rolled)), _joined(work.changes), printed
    return f"done {' '.join(parts)}"


def _joined(words: Iterable[str]) -> str:
    return ",".join(words) or "-"


def _written(value: Value) -> str:
    if isinstance(value, DieNumber):
        return f"#{value.number}"
    if isinstance(value, str):
        return f"'{value}"
    return "-" if value is None else str(value).lower()
