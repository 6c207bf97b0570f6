"""The look of the window: its colours as a palette, and its style sheet."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from rollhold.ui.colours import DARK, LIGHT, Colours

_SHEET = """
* {{ font-size: {body}pt; }}
QLabel[role="title"] {{ font-size: {title}pt; font-weight: 700; }}
QLabel[role="strong"] {{ font-weight: 700; }}
QLabel[role="muted"], QLabel[role="heading"] {{ color: {muted}; }}
QLabel[role="heading"] {{ font-weight: 700; }}
QLabel[role="score"] {{ font-size: {score}pt; font-weight: 700; }}
QLabel[role="status"] {{ color: {on_felt}; font-size: {large}pt; }}
QLabel[role="caption"] {{ color: {gold}; font-size: {title}pt; font-weight: 700; }}
QLabel[role="tip"] {{ background: {gold}; color: {pip}; border-radius: 10px; padding: 0 12px; }}
QLabel[role="felt"] {{ color: {on_felt}; }}
QLabel[role="option"], QLabel[role="best"], QLabel[role="worse"] {{
    color: {on_felt}; border: 2px solid {on_felt}; border-radius: 10px; padding: 1px 8px;
}}
QLabel[role="best"] {{ background: {gold}; border-color: {gold}; color: {pip}; font-weight: 700; }}
QLabel[role="worse"] {{ background: {disaster}; font-weight: 700; }}
QLabel[role="right"], QLabel[role="wrong"] {{
    color: {on_accent}; font-size: {title}pt; font-weight: 700; border-radius: 10px;
}}
QLabel[role="right"] {{ background: {accent}; }}
QLabel[role="wrong"] {{ background: {blunder}; }}
QCheckBox[role="felt"] {{ color: {on_felt}; }}
QCheckBox::indicator {{
    width: 11px; height: 11px; background: {panel}; border: 2px solid {muted}; border-radius: 4px;
}}
QCheckBox::indicator:checked {{ background: {accent}; border-color: {text}; }}
QCheckBox[role="felt"]::indicator {{ background: transparent; border-color: {on_felt}; }}
QCheckBox[role="felt"]::indicator:checked {{ background: {gold}; }}
QCheckBox:focus {{ text-decoration: underline; }}
QFrame[role="panel"] {{ background: {panel}; border: 1px solid {line}; border-radius: 14px; }}
QFrame[role="banner"] {{ background: {wash}; border: 1px solid {accent}; border-radius: 10px; }}

QPushButton {{
    background: {panel}; color: {text}; border: 2px solid {line}; border-radius: 10px;
    padding: {pad}px 10px; font-weight: 600; outline: 0;
}}
QPushButton:hover {{ border-color: {muted}; }}
QPushButton[role="main"], QPushButton:checked {{
    background: {accent}; border-color: {accent}; color: {on_accent};
}}
QPushButton:disabled {{
    background: {page}; border-color: {line}; color: {muted}; font-weight: 400;
}}
QPushButton:focus {{ border-color: {text}; text-decoration: underline; }}
QPushButton:pressed {{ border-style: inset; }}

QTabBar {{ outline: 0; }}
QTabBar::tab {{
    color: {muted}; background: transparent; padding: {pad}px 9px; font-weight: 600;
    border: 2px solid transparent; border-bottom: 3px solid transparent;
}}
QTabBar::tab:hover {{ color: {text}; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QTabBar::tab:selected:focus {{ border-color: {text}; border-radius: 8px; }}

QTableView {{
    background: {panel}; border: 2px solid transparent; border-radius: 4px; outline: 0;
    selection-background-color: {wash}; selection-color: {text};
}}
QTableView:focus {{ border-left-color: {accent}; }}
QHeaderView, QHeaderView::section {{ background: {panel}; color: {muted}; font-weight: 600; }}
QHeaderView::section {{ border: 0; border-bottom: 1px solid {line}; padding: 4px 3px; }}
QScrollArea {{ border: 2px solid transparent; border-radius: 4px; background: transparent; }}
QScrollArea:focus {{ border-left-color: {accent}; }}
QScrollArea > QWidget > QWidget[role="scrolled"] {{ background: transparent; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 10px; }}
QScrollBar:horizontal {{ height: 10px; }}
QScrollBar::handle {{ background: {muted}; border-radius: 3px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
QSlider {{ min-height: 26px; }}
QSlider::groove {{ height: 6px; background: {line}; border-radius: 3px; }}
QSlider::handle {{
    background: {accent}; width: 16px; margin: -8px 0; border: 3px solid {panel};
    border-radius: 11px;
}}
QSlider::handle:focus {{ border-color: {text}; }}
QLineEdit, QSpinBox, QComboBox {{
    background: {panel}; color: {text}; border: 2px solid {line}; border-radius: 10px;
    min-height: {field}px; padding: 1px 8px;
}}
QLineEdit:focus, QSpinBox:focus, QComboBox:focus {{ border-color: {text}; }}
QComboBox::drop-down, QSpinBox::up-button, QSpinBox::down-button {{ border: 0; width: 24px; }}
QComboBox::down-arrow, QSpinBox::down-arrow {{ image: url("{here}/down.svg"); width: 10px; }}
QSpinBox::up-arrow {{ image: url("{here}/up.svg"); width: 10px; }}
QComboBox QAbstractItemView {{ background: {panel}; color: {text}; }}
QMenuBar {{ background: {page}; border: 0; }}
QMenu {{ font-size: {menu}pt; }}
"""
_PLAYER_SHEET = """
QLabel[player="{player}"] {{ color: {colour}; }}
QPushButton[player="{player}"]:enabled {{ border-color: {colour}; color: {colour}; }}
QPushButton[player="{player}"][role="main"]:enabled {{ background: {colour}; color: {on_accent}; }}
QPushButton[player="{player}"]:enabled:focus {{ border-color: {text}; }}
"""

colours: Colours = LIGHT  # the current theme, which painted widgets and charts read


def zoom_for(window: QWidget) -> float:
    """Return how much to enlarge text in a window of this size.

    It goes in steps of an eighth, because restyling is too slow to do at every pixel.
    """
    return max(1.0, int(min(window.width() / 860, window.height() / 600) * 8) / 8)


def chosen(choice: str) -> Colours:
    """Return the colours for a choice of theme: "system", "light" or "dark"."""
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT


def apply(window: QWidget, new_colours: Colours, zoom: float) -> None:
    """Style a window with these colours, and with its text enlarged by `zoom`."""
    global colours
    colours = new_colours
    QApplication.setPalette(_palette())

    size = max(10.0 * zoom, QApplication.font().pointSizeF())  # never under the system's own
    sizes = {"body": size, "large": size * 1.15, "title": size * 1.4, "score": size + 22 * zoom}
    # Menus are not zoomed, because an open menu does not resize when its font does.
    sizes["menu"] = max(11.0, QApplication.font().pointSizeF())
    spaces = {"pad": round(7 * zoom), "field": round(size * 2.6)}
    sheet = _SHEET.format(
        **colours._asdict(), **sizes, **spaces, here=Path(__file__).parent.as_posix()
    )
    for player, colour in enumerate(colours.players):
        sheet += _PLAYER_SHEET.format(player=player, colour=colour, **colours._asdict())
    window.setStyleSheet(sheet)


def _palette() -> QPalette:
    """Make Qt's palette from the theme, for the parts that the style sheet does not cover."""
    palette, role = QPalette(QColor(colours.panel), QColor(colours.page)), QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), colours.text),
        ((role.Base, role.ToolTipBase), colours.panel),
        ((role.PlaceholderText,), colours.muted),
        ((role.Highlight, role.Accent), colours.accent),
        ((role.HighlightedText,), colours.on_accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.muted))
    return palette
