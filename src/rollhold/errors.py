"""The errors that a user can cause. Each message is fit to show as it is."""

_CONTROLS = {code: "?" for code in (*range(32), *range(127, 160)) if chr(code) != "\n"}


class RollholdError(ValueError):
    """Bad input, or something that cannot be done, with the reason."""


class IllegalMove(RollholdError):
    """A move that the rules forbid. The game is as it was."""


class OutOfDice(RollholdError):
    """A roll needs more faces than were given."""


class BrokenBot(RollholdError):
    """A user's bot could not be loaded, or gave no proper answer."""


class Unpredictable(BrokenBot):
    """A bot has a memory, or is random. It can play, but it has no exact chance."""


class Overtaken(RollholdError):
    """The stored game has gone on in another window or terminal."""


def quoted(text: object) -> str:
    """A user's text as part of a message: short, and with no control characters."""
    shown = repr(text)
    return shown if len(shown) <= 70 else f"{shown[:66]}...{shown[-1]}"


def harmless(text: str) -> str:
    """Text with nothing that a terminal would obey, such as a file's name may hold."""
    return text.translate(_CONTROLS)
