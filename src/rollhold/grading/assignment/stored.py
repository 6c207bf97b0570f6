"""The JSON files in which an assignment keeps its class. Each says which format it is in."""

from pathlib import Path
from typing import TypeVar

import msgspec

from rollhold.errors import RollholdError
from rollhold.system.files import write_bytes

FORMAT = 2
Stored = TypeVar("Stored", bound=msgspec.Struct)


class Versioned(msgspec.Struct):
    format: int


def encode_stored(contents: msgspec.Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(contents), indent=1) + b"\n"


def write_stored(path: Path, contents: msgspec.Struct) -> None:
    write_bytes(path, encode_stored(contents))


def read_stored(path: Path, kind: type[Stored]) -> Stored:
    data = path.read_bytes()
    try:
        if msgspec.json.decode(data, type=Versioned).format > FORMAT:
            raise RollholdError(f"{path} was saved by a later Rollhold. Please upgrade.")
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError):
        raise RollholdError(
            f"{path} is damaged. Delete it, and check your download and gradebook again. "
            "No mark is lost."
        ) from None
