"""The folder `upload`, which has the files for the course system. It is fresh, or it is absent.

Each check begins by moving it out of sight, and ends by moving it back with new files in it.
"""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from rollhold.errors import RollholdError
from rollhold.grading.assignment.settings import OWN_FOLDER
from rollhold.grading.assignment.templates import render
from rollhold.grading.downloads.submissions import Layout
from rollhold.system.files import write_bytes

UPLOAD_FOLDER = "upload"
GRADEBOOK, FEEDBACK_ZIP, HOW_TO = "gradebook.csv", "feedback.zip", "how-to-upload.txt"
_OUT_OF_SIGHT = Path(OWN_FOLDER, "upload")


def withdraw_upload(assignment: Path) -> None:
    folder, hidden = assignment / UPLOAD_FOLDER, assignment / _OUT_OF_SIGHT
    try:
        if folder.exists():
            shutil.rmtree(hidden, ignore_errors=True)
            folder.rename(hidden)
    except OSError:  # Windows moves no folder that has an open file in it
        raise RollholdError(
            f"A file in {folder} is open in another program, so it cannot be replaced. "
            "Do not upload it: close it, and check again."
        ) from None
    finally:
        for name in (GRADEBOOK, FEEDBACK_ZIP, HOW_TO):
            with suppress(OSError):
                (folder / name if folder.exists() else hidden / name).unlink()


def publish_upload(assignment: Path, files: Mapping[str, bytes], systems: set[Layout]) -> None:
    """Put files in the folder, with a note on how to upload them to these course systems."""
    hidden = assignment / _OUT_OF_SIGHT
    how_to = render(f"files/{HOW_TO}", files=files, systems=systems).encode()
    for name, data in {**files, HOW_TO: how_to}.items():
        write_bytes(hidden / name, data)
    hidden.rename(assignment / UPLOAD_FOLDER)
