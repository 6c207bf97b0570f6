"""Finds out why no window could open. Qt's own message blames the same library every time."""

import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

# Debian's and Ubuntu's names, where they do not follow from the library's.
_PACKAGES = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
}


def platforms_to_try() -> str:
    """Return the window systems that Qt would try here, separated by semicolons."""
    wayland = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    default = {"win32": "windows", "darwin": "cocoa"}.get(sys.platform)
    return os.environ.get("QT_QPA_PLATFORM") or default or ("wayland;xcb" if wayland else "xcb")


def why_no_window(complaint: str) -> str:
    """Turn what Python or Qt said into one line that names the cause and the cure."""
    if find_spec("PySide6") is None:
        return "No window: Qt is missing (pip install PySide6-Essentials)."
    if sys.platform == "linux":
        platforms = platforms_to_try().split(";")
        display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if platforms == ["xcb"] and not display:
            return "No window: there is no display (start a desktop, or set DISPLAY)."
        faults = [complaint, *map(_load_plug_in, platforms)]
        if library := next(filter(None, map(_missing_library, faults)), None):
            return f"No window: Qt needs {library} (on Debian: apt install {package_of(library)})."
        if not {"xcb", "wayland"} & set(platforms):
            return f"No window: Qt cannot start on {platforms[0]!r} (unset QT_QPA_PLATFORM)."
        return f"No window: the display {display!r} does not answer (start a desktop, or Xvfb)."
    said = complaint.strip().partition("\n")[0].partition(". ")[0].rstrip(".")
    return f"No window: {said} (reinstall PySide6-Essentials)."


def package_of(library: str) -> str:
    """Return the name of the Debian package that has a library."""
    stem, _, version = library.lower().partition(".so.")
    return _PACKAGES.get(library) or (f"{stem}-{version}" if stem[-1].isdigit() else stem + version)


def _missing_library(message: str) -> str | None:
    found = re.search(r"(lib[\w.+-]+\.so\.\d+): (cannot open|file too short|invalid)", message)
    return found[1] if found else None


def _load_plug_in(platform: str) -> str:
    """Try to load Qt's plug-in for a window system. Return the error, or "" if it loads."""
    import ctypes  # slow to load, and needed only when something is wrong

    spec = find_spec("PySide6")
    assert spec and spec.origin
    try:
        for plug_in in Path(spec.origin).parent.glob("Qt/plugins/platforms/*.so"):
            if plug_in.stem in (f"libq{platform}", f"libq{platform}-generic"):
                ctypes.CDLL(str(plug_in))
    except OSError as error:
        return str(error)
    return ""
