"""What a child that is written in Python needs. It is apart from `child.py`, to load quickly."""

import io
import os
import sys
from typing import TextIO

MEMORY_MIB = 1024  # the most that it may use


def take_pipes() -> tuple[TextIO, TextIO]:
    """Return the pipes from and to Rollhold, for a child that is written in Python.

    Standard input and output then lead nowhere, so the user's code cannot disturb our messages.
    """
    ours = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # so that any text prints
    return ours
