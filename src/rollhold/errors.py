"""The errors that a user can cause. Each message is written to be shown to them as it is."""

_CONTROLS = {code: "?" for code in (*range(32), *range(127, 160)) if chr(code) != "\n"}


class RollholdError(ValueError):
    """Bad input, or something that cannot be done. The message says why."""


class IllegalMove(RollholdError):
    """A move that the rules forbid. The game has not changed."""


class OutOfDice(RollholdError):
    """A roll needs more faces than were given."""


class BrokenBot(RollholdError):
    """A user's bot could not be loaded, or gave no proper answer."""


class UnpredictableBot(BrokenBot):
    """A bot that has a memory, or is random. It can play, but has no exact chance."""


class KilledBot(BrokenBot):
    """A bot's process was ended from outside, as on a machine that is short of memory."""


class ChangedElsewhere(RollholdError):
    """The stored game was changed by another window or terminal."""


def quoted(text: object) -> str:
    """Quote a user's text for a message, cut short and with control characters escaped."""
    shown = repr(text)
    return shown if len(shown) <= 70 else f"{shown[:66]}...{shown[-1]}"


def without_controls(text: str) -> str:
    """Replace each control character with "?", so that it cannot command a terminal."""
    return text.translate(_CONTROLS)
