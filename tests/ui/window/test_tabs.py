from pathlib import Path

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from rollhold import PigRules, Position, SevensRules, solve
from rollhold.play.game import LiveGame
from rollhold.records.reading import open_record, read_record
from rollhold.records.writing import write_record
from rollhold.ui.window.kit.chart_view import Spot
from tests.support import random_game, scripted

pytestmark = pytest.mark.slow

PIG = PigRules()
RECORD = "game: pig\nRed: 22 hold\nBlue: 66 41\nRed: 55"


@pytest.mark.parametrize(
    ("rules", "name", "words"),
    [
        (PIG, "Review", "Nothing to review"),
        (PIG, "Stats", "No results yet"),
        (PigRules(3), "Strategy", "never a choice"),
        (PigRules(3), "Practice", "no puzzles"),
    ],
)
def test_an_empty_tab_says_why(rules, name, words, open_window):
    tab = open_window(scripted(rules, "")).tab(name)
    assert tab.message.isVisible() and words in tab.message.text()


def test_the_review_is_one_click_from_the_winner(open_window):
    ui = open_window(scripted(PigRules(30), "22 66 41 66 66 66"))
    ui.keys("R H R R R R R")
    ui.click(ui.popup.buttons["Review"])
    tab = ui.navigator.tabs["Review"]
    assert (
        tab.isVisible()
        and tab.chart.picture
        and "Blue lost, but played better" in tab.verdict.text()
    )
    assert (
        tab.decisions.rows[0][:3] == ("Red", "0-0", "hold on 4")
        and "?? " in tab.decisions.rows[0][3]
    )
    assert (
        tab.moment.text().startswith("Move 2. Red held") and "Only 11 of the 36" in tab.why.text()
    )
    ui.tap(tab.chart, tab.chart.point_of(Spot(0, 4, 0.5)).toPoint())
    assert ([die.face for die in tab.dice.dice], tab.scores.text()) == ([4, 1], "4 to 0")
    tab.decisions.selectRow(2)
    assert tab.slider.value() == 6


@pytest.mark.parametrize(
    ("rules", "spot", "dice_left"), [(PIG, Spot(0, 50, 15), 2), (SevensRules(), Spot(1, 50, 6), 2)]
)
def test_the_map_gives_exact_chances_under_the_pointer_and_plays_from_there(
    rules, spot, dice_left, open_window
):
    ui = open_window(scripted(rules, ""))
    tab = ui.tab("Strategy")
    first = tab.chart.picture
    tab.theirs.setValue(45)
    ui.settle()
    assert tab.chart.picture != first
    point = tab.chart.point_of(spot).toPoint()
    QTest.mouseMove(ui.window.windowHandle(), tab.chart.mapTo(ui.window, point))
    roll, stop = solve(rules).odds(50, 45, spot.y, dice_left)
    assert all(
        part in tab.advice.text() for part in ("50 against 45", f"{roll:.1%}", f"{stop:.1%}")
    )
    ui.tap(tab.chart, point)
    ui.keys("Right Up")
    ui.click(tab.play_button)
    assert ui.table.position == Position(51, 45, spot.y + 1, dice_left, rules.target)
    assert (
        ui.play.isVisible() and ui.enabled == ("RS", "--") and "given dice" in ui.table.game.marks
    )


def test_history_imports_resumes_exports_and_deletes(open_window, store, write, monkeypatch):
    files = [write("good.txt", RECORD), write("bad.txt", RECORD + " 77")]
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (files, ""))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: ("out.txt", ""))
    ui = open_window(scripted(SevensRules(), ""))
    tab = ui.tab("History")
    assert not tab.resume.isEnabled() and "No games yet" in tab.note.text()
    ui.click(tab.import_)
    assert "added as game 1" in ui.popup.text and "bad.txt, line 4" in ui.popup.text
    assert store.entries()[0].grades
    ui.keys("Escape")
    assert [row[3:] for row in tab.games.rows] == [("Red v Blue", "4-0", "unfinished")]
    ui.click(tab.export, tab.review)
    assert (
        open_record(Path("out.txt"))
        == read_record(RECORD)
        == ui.navigator.tabs["Review"].review.game
    )
    ui.click(ui.tab("History").resume)
    assert ui.play.isVisible() and ui.table.position == Position(4, 0, 10, 2, 100)
    ui.click(ui.tab("History").delete)
    ui.keys("Return")  # Keep
    assert len(store.entries()) == 1
    ui.click(tab.delete)
    ui.click(ui.popup.buttons["Delete"])
    assert (store.entries(), tab.games.rows, ui.table.steps) == ([], [], [])


def test_importing_a_continuation_of_the_open_game_moves_the_table_on(
    open_window, write, monkeypatch
):
    ui = open_window(scripted(PIG, "34"))
    ui.keys("R")
    longer = write("longer.txt", write_record(ui.table.game) + "Blue: 5-5")
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([longer], ""))
    ui.click(ui.tab("History").import_)
    assert "continues game 1" in ui.popup.text and ui.table.position == Position(0, 7, 10, 2, 100)


def test_stats_show_results_skill_and_fairness(open_window, store):
    store.save(LiveGame(read_record("game: pig\ntarget: 20\nRed: 22 hold\nBlue: 66 66")))
    tab = open_window(scripted(PIG, "")).tab("Stats")
    assert tab.who.currentText() == "Red at Pig" and tab.chart.picture
    assert (
        "Against Blue: won 0, lost 1" in tab.results.text()
        and "would win about" in tab.strength.text()
    )
    assert not tab.faces.isVisible()
    tab.details.click()
    assert tab.faces.isVisible()
    assert tab.faces.rows[1] == ("Blue", *"000004", "0.7", "Too few to tell")


def test_a_set_takes_one_answer_to_each_puzzle_and_ends(open_window):
    ui = open_window(scripted(PIG, ""))
    tab = ui.tab("Practice")
    ui.keys("H R H")
    assert tab.outcome.property("role") == ("right" if tab.practice.answers[0] else "wrong")
    ui.keys("Ctrl+1 Ctrl+3" + " N R" * 9)
    assert (tab.points.text(), ui.table.steps) == (f"{sum(tab.practice.answers)} of 10", [])


def test_the_end_of_a_game_leads_from_a_habit_to_its_drill(open_window, store):
    for _ in range(3):
        store.save(
            LiveGame(read_record("game: pig\n" + "Red: 66 hold\nBlue: 6-1\n" * 8 + "Red: 66"))
        )
    ui = open_window(scripted(PIG, "22 61 66", computer="easy", scores=(90, 90)))
    ui.keys("R H R")
    assert all(part in ui.popup.text for part in ("chose to hold", "would win", "holds too early"))
    ui.click(ui.popup.buttons["Practise"])
    assert ui.navigator.tabs["Practice"].topic.currentText().startswith("Habit: holds too early")


def test_a_position_can_be_typed_into_the_map(open_window):
    ui = open_window(scripted(PIG, ""))
    tab = ui.tab("Strategy")
    assert tab.chart.highest < 45 and "Hold at 19" in tab.rule_of_thumb.text()
    tab.mine.setValue(10)
    tab.points.setValue(70)
    ui.settle()
    assert "10 against 0, with 70" in tab.advice.text() and tab.chart.highest >= 70


def test_the_strategy_tab_counts_as_help_in_a_game(open_window):
    ui = open_window(scripted(PIG, "34"))
    ui.keys("R Ctrl+4 Ctrl+1 H")
    assert ui.table.game.moves[-1].helped


def test_history_renames_and_asks_before_it_merges(open_window, store):
    store.save(LiveGame(random_game(PIG, 1, names=("Al", "Bo"))))
    store.save(LiveGame(random_game(PIG, 1, names=("Cy", "Bo"))))
    ui = open_window(scripted(PIG, ""))
    ui.click(ui.tab("History").rename)
    ui.popup.new.setText("Al")
    ui.keys("Return")
    assert ui.popup.confirm.text() == "Merge them" and "Cy" in store.people()
    ui.keys("Return")
    assert store.people() == ["Al", "Bo"]


def test_a_review_from_history_stays_and_leads_from_error_to_error(open_window, store):
    store.save(LiveGame(read_record("game: pig\nRed: 22 hold\nBlue: 66 41\nRed: 23 hold")))
    ui = open_window(scripted(SevensRules(), ""))
    ui.click(ui.tab("History").review)
    ui.tab("Play")
    tab = ui.tab("Review")
    tab.errors_only.click()
    assert [row[1:3] for row in tab.decisions.rows] == [("0-0", "hold on 4"), ("4-0", "hold on 5")]
    ui.click(tab.next_error)
    assert tab.slider.value() == 6
    ui.click(tab.again)
    assert ui.play.isVisible() and ui.table.position == Position(4, 0, 5, 2, 100)
