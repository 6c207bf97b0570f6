"""Starts Qt, or finds that it cannot."""

import sys

from rollhold.ui.window.diagnosis import platforms_to_try, why_no_window

# Qt aborts the whole process if none of the platforms that it tries will start. This one always
# starts, but shows nothing. With it last on the list, we survive and can explain the problem.
_LAST_RESORT = "minimal"


def start_qt() -> str | None:
    """Start Qt. Return None if a window can open, or else the reason why not."""
    try:
        from PySide6.QtCore import qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        return why_no_window(str(error))

    complaints: list[str] = []
    qInstallMessageHandler(lambda kind, context, message: complaints.append(message))
    platforms = f"{platforms_to_try()};{_LAST_RESORT}"
    # The Fusion style obeys any palette.
    application = QApplication([sys.argv[0], "-platform", platforms, "-style", "fusion"])
    qInstallMessageHandler(None)
    if application.platformName() == _LAST_RESORT or not application.screens():
        return why_no_window("\n".join(complaints) if complaints else "Qt found no screen")
    application.setApplicationName("Rollhold")
    application.setDesktopFileName("rollhold")  # Wayland's app id
    return None
