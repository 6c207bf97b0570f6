"""The JSON files in which an assignment keeps its class. Each says which format it is in."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rollhold.errors import RollholdError
from rollhold.system.files import write_bytes

FORMAT = 1


def write_stored(path: Path, contents: Mapping[str, object]) -> None:
    write_bytes(path, json.dumps({"format": FORMAT, **contents}, indent=1).encode())


@contextmanager
def reading_stored(path: Path, remedy: str) -> Iterator[Any]:
    """Yield a file's contents. If they turn out to be damaged, raise an error with the remedy."""
    try:
        saved = json.loads(path.read_bytes())
        is_later = saved["format"] > FORMAT
        if not is_later:
            yield saved
    except (ValueError, LookupError, TypeError):
        raise RollholdError(
            f"{path} is damaged. Delete it, and {remedy}. No mark is lost."
        ) from None
    if is_later:
        raise RollholdError(f"{path} was saved by a later Rollhold. Please upgrade.")
