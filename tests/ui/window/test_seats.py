"""Who sits at the table: cards for many, names, and the choice of a computer."""

import pytest
from PySide6.QtWidgets import QFileDialog, QLabel

from rollhold import PigRules, SevensRules
from rollhold.app.setup import default_game, set_up
from rollhold.play.game import LiveGame
from tests.support import NAMES, random_game, scripted

PIG = PigRules()


@pytest.mark.parametrize("seats", [3, 4, 6])
def test_at_a_larger_table_scores_are_largest_and_one_player_has_buttons(seats, open_window):
    ui = open_window(scripted(PigRules(20), "34 66 66", names=NAMES[:seats]))
    sizes = {each: each.font().pointSizeF() for each in ui.play.findChildren(QLabel)}
    assert max(sizes, key=sizes.get) in [card.score for card in ui.cards]
    ui.keys("R H")
    assert (ui.enabled, ui.buttons(1).roll.accessibleName()) == (("R-",), "Roll, Blue")
    ui.keys("R R")
    assert (
        ui.popup.text.startswith("Standings: Blue 24, Red 7, Cy 0") and "luck" not in ui.popup.text
    )
    ui.click(ui.popup.buttons["Review"])
    cards = ui.navigator.tabs["Review"].moment.cards
    assert tuple(card.name.text() for card in cards) == NAMES[:seats]
    assert "only between two players" in ui.navigator.tabs["Review"].totals.text()


@pytest.mark.parametrize("height", [600, 611, 680])
def test_no_row_of_the_turns_is_cut_in_half(height, open_window):
    ui = open_window(random_game(PigRules(300), 1, moves=120))
    ui.window.resize(900, height)
    ui.wait(50)
    grid = ui.side.log.grid
    assert grid.rowAt(0) > 0 and grid.rowViewportPosition(grid.rowAt(0)) == 0
    assert grid.rowAt(grid.viewport().height() - 1) == len(grid.rows) - 1


def rename(ui, player, name):
    ui.click(ui.cards[player].name)
    ui.popup.name.setText(name)
    return ui.popup


def test_a_click_on_a_name_changes_it_for_this_game_and_the_next(open_window, store):
    ui = open_window(set_up(PIG))
    assert not ui.cards[1].pencil.isVisible()
    dialog = rename(ui, 0, "computer")
    ui.keys("Return")
    assert "Two players are called" in dialog.note.text()
    dialog.name.setText("Ada")
    ui.keys("Return R")
    assert (ui.cards[0].name.text(), ui.window.windowTitle()) == ("Ada", "Ada's Game of Pig")
    assert store.people() == ["Ada"] and default_game(store).names[0] == "Ada"
    assert store.entries()[0].marks == []


@pytest.mark.parametrize(("choice", "people"), [("from_now", {"Red"}), ("everywhere", set())])
def test_a_new_name_takes_the_old_ones_games_only_if_asked(choice, people, open_window, store):
    store.save(LiveGame(random_game(PIG, 1)))
    ui = open_window(scripted(PIG, "34 25"))
    ui.keys("R")
    dialog = rename(ui, 0, "Ada")
    ui.keys("Return")  # which chooses neither
    assert "Red has 1 other game" in dialog.note.text()
    ui.click(getattr(dialog, choice))
    ui.keys("R")
    assert set(store.people()) == {"Ada", "Blue", *people} and ui.table.position.points == 14


def test_a_newcomer_to_sevens_is_offered_the_computer(open_window, store):
    ui = open_window(set_up(SevensRules()))
    ui.click(ui.play.offer)
    assert not ui.play.offer.isVisible() and ui.table.game.seats[1].computer == "classic"
    assert default_game(store, "sevens").seats == ui.table.game.seats
    ui = open_window(set_up(SevensRules()))
    ui.keys("R")
    ui.click(ui.play.offer)
    assert len(ui.table.game.moves) == 1 and ui.table.game.seats[1].computer == "classic"
    assert not ui.table.game.changed_hands
    ui = open_window(scripted(SevensRules(), "666666 666666", names=("Player 1", "Player 2")))
    ui.keys("R P")
    assert ui.play.offer.isVisible()
    ui.keys("R")
    assert not ui.play.offer.isVisible()


def test_new_game_names_each_computer_and_browses_for_a_bot(open_window, write, monkeypatch):
    bot = write("timid.py", "def roll_again(p):\n    return False")
    ui = open_window(set_up(PIG))
    ui.keys("Ctrl+N")
    seats = ui.popup.seats
    seats.add.click()
    _, second, third = seats.rows
    assert second.who.currentText() == "Computer: classic"
    second.who.setCurrentText("Computer: stops at")
    second.points.setValue(25)
    for chosen, shown in (("", "A person"), (str(bot), "timid.py")):
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, path=chosen: (path, ""))
        third.who.setCurrentText("A bot's file...")
        assert third.who.currentText() == shown
    names = [each.name.lineEdit().placeholderText() for each in seats.rows]
    assert names == ["Player 1", "Computer 1", "Computer 2"]
    third.name.setEditText("Tim")
    for _ in range(2):  # the second time, as they were remembered
        ui.keys("Return")
        labels = [seat.label for seat in ui.table.game.seats]
        assert labels == ["Player 1", "Computer 1 (hold-at-25)", "Tim (timid.py)"]
        ui.keys("Ctrl+N")
