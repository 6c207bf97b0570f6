"""Remembers which calls never ended, as each one costs seconds."""

from collections import Counter
from collections.abc import Sequence

from rollhold.grading.handouts.calls import Call, Script
from rollhold.grading.running.program import Reply

MAX_HANGS = 4  # for one method. It gets half as many if it has never ended


class Hangs:
    """`game` stands for whatever else a script's course depends on, such as replaced methods."""

    def __init__(self) -> None:
        self._last_replies: dict[tuple[object, Script], Reply] = {}  # of each script that hung
        self._counts: Counter[object] = Counter()
        self._has_ended: set[object] = set()

    def worth_trying(self, game: object, script: Script) -> tuple[int, Reply | None]:
        """Return how many of a script's calls to make, and the next one's reply if it has hung."""
        if self._counts:
            for at, call in enumerate(script):
                method, reply = _key(game, call), self._last_replies.get((game, script[: at + 1]))
                most = MAX_HANGS if method in self._has_ended else MAX_HANGS // 2
                if reply or self._counts[method] >= most:
                    return at, reply
        return len(script), None

    def note(self, game: object, script: Script, replies: Sequence[Reply]) -> bool:
        """Take in what came of a script, and return whether it hung."""
        for at, (call, reply) in enumerate(zip(script, replies, strict=False)):
            if reply.fault and reply.fault.is_endless:
                self._last_replies[game, script[: at + 1]] = reply
                self._counts[_key(game, call)] += 1
                return True
            self._has_ended.add(_key(game, call))
        return False


def _key(game: object, call: Call) -> object:
    # A method that hangs in its loop may still end when its first roll ends the turn.
    return game, call.name, len(call.rolls) > 1
