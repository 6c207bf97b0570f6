"""Any name, any eyes, any screen, and a keyboard alone."""

import os
import subprocess
import sys
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QColor, QFont, QImage
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QHeaderView,
    QLabel,
    QScrollArea,
    QWidget,
)

from rollhold import PigRules, SevensRules
from rollhold.app.view import DieState
from rollhold.play.game import LiveGame
from rollhold.ui.colours import DARK, LIGHT
from rollhold.ui.window.kit import theme
from rollhold.ui.window.kit.widgets import ElidedLabel
from rollhold.ui.window.main_window import TABS
from tests.support import NAMES, ROOT, in_the_sweep, random_game, scripted

pytestmark = pytest.mark.slow

PIG, SEVENS = PigRules(), SevensRules()


def shown(top, kind):
    return [widget for widget in top.findChildren(kind) if widget.isVisible()]


def every_view(ui):
    for name in TABS:
        ui.tab(name)
        yield ui.window
    for key in ("Ctrl+N", "F1"):
        ui.keys(key)
        yield ui.popup
        ui.keys("Escape")


@pytest.mark.parametrize("name", ["W" * 60, "<b>x</b>$x$&B", "[red]李雷[*]"])
def test_a_name_is_shown_as_typed_and_moves_nothing(name, open_window):
    def places(player):
        ui = open_window(scripted(PIG, "34 61 55", names=(player, "Blue")))
        ui.keys("R R R H")
        parts = [*ui.cards, *ui.dice, ui.buttons(0).roll, ui.play.status, ui.side.log.grid]
        return ui, [(part.mapTo(ui.window, QPoint()), part.size()) for part in parts]

    places("Red")  # to get the tips over with
    (_, usual), (ui, with_name) = places("Red"), places(name)
    assert with_name == usual
    on_card = ui.cards[0].name.shown_text()
    assert on_card == name if len(name) < 60 else on_card.endswith("…")
    assert name[:30] in ui.window.windowHandle().title() and ui.side.log.grid.rows[0][0] == name
    for view in every_view(ui):
        assert {label.textFormat() for label in shown(view, QLabel) if label.text()} == {
            Qt.TextFormat.PlainText
        }


def outline(widget):
    """What is light and what is dark, with no colour."""
    grey = widget.grab().toImage().convertToFormat(QImage.Format.Format_Grayscale8)
    return bytes(level > 127 for level in bytes(grey.constBits()))


def test_states_show_by_shape_and_words_as_well_as_colour(open_window):
    ui = open_window(scripted(SEVENS, "243315"), theme="dark")
    ui.keys("R")
    assert [card.turn.text() for card in ui.cards] == ["To play", ""]
    die, shapes = ui.dice[0], []
    for look in (
        DieState.PLAIN,
        DieState.PICKABLE,
        DieState.PICKED,
        DieState.ASIDE,
    ):
        die.set_face(2, look, True)
        shapes.append(outline(die))
    assert all(sum(map(int.__ne__, a, b)) > 30 for a, b in combinations(shapes, 2))


def contrast(one, two):
    def light(colour):
        parts = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in QColor(colour).getRgbF()
        ]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    return max(light(one), light(two)) / min(light(one), light(two))


@pytest.mark.parametrize("c", [LIGHT, DARK], ids=["light", "dark"])
def test_text_has_enough_contrast(c):
    pairs = [(ink, back) for ink in (c.text, c.muted, *c.players) for back in (c.page, c.panel)]
    pairs += [(c.on_accent, back) for back in (c.accent, *c.players)]
    pairs += [(ink, back) for ink in (c.on_felt, c.gold) for back in (c.felt, c.felt_edge)]
    pairs += [
        (ink, back) for ink in (c.inaccuracy, c.mistake, c.blunder) for back in (c.panel, c.wash)
    ]
    pairs += [(c.text, c.wash), (c.pip, c.gold), (c.red_pip, c.die)]
    assert contrast("black", "white") == pytest.approx(21)
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_the_theme_follows_the_system_unless_one_is_chosen(open_window, qapp, monkeypatch):
    ui, hints = open_window(scripted(PIG, "")), qapp.styleHints()
    assert theme.colours is LIGHT and not ui.window.windowIcon().isNull()
    monkeypatch.setattr(type(hints), "colorScheme", lambda hints: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert ui.window.grab().toImage().pixelColor(2, 300) == QColor(DARK.page)
    ui.menu("Light")
    assert ui.window.grab().toImage().pixelColor(2, 300) == QColor(LIGHT.page)


def test_a_screen_reader_gets_names_states_and_announcements(open_window, monkeypatch):
    said = []
    monkeypatch.setattr(
        QAccessible, "updateAccessibility", lambda event: said.append(event.message())
    )
    ui = open_window(scripted(SEVENS, "243315 6666", scores=(60, 0)))

    def reader(widget):
        face = QAccessible.queryAccessibleInterface(widget)
        return (
            face.text(QAccessible.Text.Name),
            bool(face.state().checked),
            bool(face.state().disabled),
        )

    assert reader(ui.dice[1]) == ("Die 2: blank, not rolled yet", False, False)
    ui.keys("R 2")
    assert reader(ui.dice[1]) == ("Die 2: 4, picked", True, False)
    assert reader(ui.dice[2]) == ("Die 3: 3, can be picked", False, False)
    assert reader(ui.buttons(1).roll) == ("Roll, Blue", False, True)
    assert reader(ui.cards[0].score)[0] == "Red's score: 60"
    ui.keys("3 R P Escape")
    for news in ("Red rolled 2 4 3 3 1 5", "Red rolled 6 6 6 6", "Blue wins, 0 to 84"):
        assert any(news in line for line in said)
    for view in every_view(ui):
        controls = [w for w in shown(view, QWidget) if w.focusPolicy() & Qt.FocusPolicy.TabFocus]
        controls = [w for w in controls if not w.focusProxy() and not isinstance(w, QHeaderView)]
        assert controls and [w for w in controls if not reader(w)[0]] == []


@pytest.fixture(params=[9, 16], ids=["usual font", "large font"])
def font_size(request, qapp):
    usual = qapp.font()
    qapp.setFont(QFont(usual.family(), request.param))
    yield request.param
    qapp.setFont(usual)


@pytest.mark.parametrize("rules", [PIG, SEVENS], ids=["pig", "sevens"])
@pytest.mark.parametrize("seats", [*in_the_sweep(2, 4), 6])
def test_nothing_is_cut_off_at_800_by_600(seats, rules, font_size, open_window, store):
    for seed in range(3):
        store.save(LiveGame(random_game(rules, seed)))
    ui = open_window(
        random_game(rules, 3, moves=12, names=NAMES[:seats], real_dice=seats > 2), live_bar=True
    )
    ui.window.resize(800, 600)
    ui.keys("?")
    for view in every_view(ui):
        assert view.width() <= 800 and view.height() <= 600
        for label in shown(view, QLabel):
            if label.wordWrap():
                assert label.height() >= QLabel.heightForWidth(label, label.width()), label.text()
            elif not isinstance(label, ElidedLabel):
                assert label.width() >= label.sizeHint().width(), label.text()
        for button in shown(view, QAbstractButton):
            assert button.width() >= button.fontMetrics().horizontalAdvance(button.text()) + 4
        if font_size == 9:  # larger fonts may scroll
            pages = [area for area in shown(view, QScrollArea) if not area.accessibleName()]
            assert not any(
                a.horizontalScrollBar().maximum() or a.verticalScrollBar().maximum() for a in pages
            )


def test_text_and_dice_grow_with_the_window(open_window):
    ui, sizes = open_window(scripted(SEVENS, "")), []
    for size in ((800, 600), (1800, 1200)):
        ui.window.resize(*size)
        ui.wait(50)
        sizes.append((ui.dice[0].width(), ui.play.status.fontMetrics().height()))
    assert all(large > 1.6 * small for small, large in zip(*sizes, strict=True))


def test_a_chart_is_sharp_on_a_200_percent_screen():
    program = """
from PySide6.QtWidgets import QApplication
from rollhold.ui.window.kit.chart_view import ChartView
application, chart = QApplication([]), ChartView("")
chart.resize(400, 300)
chart.show()
chart.show_chart(lambda figure, colours: figure.add_subplot())
while chart.drawing:
    application.processEvents()
print(round(chart.picture.width() / 400, 1))
"""
    environment = {**os.environ, "QT_SCALE_FACTOR": "2"}
    done = subprocess.run(
        [sys.executable, "-c", program], env=environment, cwd=ROOT, capture_output=True
    )
    assert done.stdout.split() == [b"2.0"], done.stderr


@pytest.mark.parametrize("rules", [PigRules(50), SevensRules(40)], ids=["pig", "sevens"])
def test_a_game_its_review_and_practice_by_keyboard_alone(rules, open_window):
    ui = open_window(scripted(rules, "", computer="easy", stream=3))
    ui.play_out(by_keys=True)
    ui.keys("Tab Space")  # from Close round to Review
    review = ui.navigator.tabs["Review"]
    ui.keys("Home Right Right")
    assert review.slider.value() == 2
    ui.keys("Ctrl+3 R N H Space Space")
    assert len(ui.navigator.tabs["Practice"].practice.answers) == 3


def test_tab_reaches_every_control_and_shows_where_it_is(open_window, store):
    store.save(LiveGame(random_game(SEVENS, 1)))
    ui = open_window(random_game(SEVENS, 2, moves=1))
    for name in TABS:
        ui.tab(name)
        reached = []
        while (focused := QApplication.focusWidget()) not in reached:
            reached.append(focused)
            with_focus = focused.grab().toImage()
            ui.press("Tab")
            assert focused.grab().toImage() != with_focus, (name, focused)
        buttons = [
            b
            for b in shown(ui.window, QAbstractButton)
            if b.isEnabled() and b.accessibleName() + b.text()
        ]
        assert set(buttons) <= set(reached)
