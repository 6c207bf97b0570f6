"""Packs an autograder for Gradescope: two scripts, the settings, and Rollhold's own source."""

import io
import re
import zipfile
from importlib import metadata
from pathlib import Path

import rollhold
from rollhold.grading.assignment.settings import SETTINGS_FILE
from rollhold.grading.assignment.templates import render

# The libraries that `rollhold check` uses. The others, such as Qt, are large.
LIBRARIES = ("chardet", "click", "jinja2", "msgspec", "platformdirs", "pygments", "rich")
_SCRIPTS = ("setup.sh", "run_autograder")


def gradescope_zip(settings_file: bytes) -> bytes:
    """Return the zip's bytes. The same settings always give the same bytes."""
    package = Path(rollhold.__file__).parent
    needed = (each for each in metadata.requires("rollhold") or () if _name(each) in LIBRARIES)
    files = {name: render(f"files/{name}").encode() for name in _SCRIPTS}
    files["requirements.txt"] = "".join(f"{each}\n" for each in needed).encode()
    files[f"assignment/{SETTINGS_FILE}"] = settings_file
    for path in sorted(package.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            files[path.relative_to(package.parent).as_posix()] = path.read_bytes()

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # this way it has a fixed date
            entry.create_system = 3  # Unix, so that the permissions count even if made on Windows
            entry.external_attr = (0o100755 if name in _SCRIPTS else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _name(requirement: str) -> str:
    """Return the name in a requirement such as "click>=8.2"."""
    return re.split(r"[^\w-]", requirement)[0].lower()
