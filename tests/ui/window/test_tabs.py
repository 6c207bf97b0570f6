from pathlib import Path

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel

from rollhold import PigRules, Position, SevensRules, solve
from rollhold.play.game import LiveGame
from rollhold.records.reading import open_record, read_record
from rollhold.records.writing import write_record
from rollhold.ui.window.kit.chart_view import Spot
from tests.support import NAMES, random_game, scripted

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


def test_before_the_first_roll_the_tabs_say_whose_games_they_show(open_window, store):
    finished = random_game(PIG, 1)
    store.save(LiveGame(finished))
    assert open_window(scripted(PIG, "")).tab("Review").review.game.moves == finished.moves
    ui = open_window(scripted(SevensRules(), ""))
    assert "Nothing to review" in ui.tab("Review").message.text()
    notes = [label.text() for label in ui.tab("Stats").findChildren(QLabel)]
    assert "No results at Sevens yet." in notes


def test_a_long_review_opens_with_its_chosen_row_in_view(open_window):
    ui = open_window(random_game(PIG, 1, names=NAMES[:4]))
    tab = ui.tab("Review")  # this review has no verdict, so its list is taller than the next one's
    tab.enter(random_game(SevensRules(), 1, names=NAMES[:4]))
    ui.settle()
    grid = tab.decisions
    ui.wait(50)
    assert grid.chosen > 10
    assert grid.viewport().rect().contains(grid.visualRect(grid.model().index(grid.chosen, 0)))


def test_a_tab_that_is_opened_with_the_mouse_gets_the_keyboard(open_window):
    ui = open_window(random_game(PIG, 1, moves=20))
    ui.tap(ui.window.tab_bar, ui.window.tab_bar.tabRect(1).center())
    ui.settle()
    assert ui.navigator.tabs["Review"].slider.hasFocus()


def test_the_review_is_one_click_from_the_winner(open_window):
    ui = open_window(scripted(PigRules(30), "22 66 41 66 66 66"))
    ui.keys("R H R R R R R")
    ui.click(ui.popup.buttons["Review"])
    tab = ui.navigator.tabs["Review"]
    assert tab.isVisible() and tab.chart.picture and "Red's errors cost more" in tab.verdict.text()
    assert tab.decisions.rows[0] == ("Red", "0-0", "hold on 4", "blunder")
    assert all(row[3] for row in tab.decisions.rows) and "Only 11 of the 36" in tab.why.text()
    assert "dice raised Red's chance by 41.1 wins in 100" in tab.totals.text()

    shown = tab.moment  # the position before Red held, with the better move marked
    assert ([card.score.text() for card in shown.cards], shown.caption.text()) == (
        ["0", "0"],
        "Round: 4",
    )
    assert [(each.text(), each.property("role")) for each in shown.options[:2]] == [
        ("Roll\nbest", "best"),
        ("Hold +4\nplayed", "worse"),
    ]
    ui.tap(tab.chart, tab.chart.point_of(Spot(0, 4, 0.5)).toPoint())
    assert [die.face for die in shown.dice.dice] == [6, 6] and "rolled 4 and 1" in shown.said.text()
    ui.click(tab.errors_only)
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
        part in tab.advice.text() + tab.reason.text()
        for part in ("50 against 45", f"{roll:.1%}", f"{stop:.1%}")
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
    store.save(LiveGame(read_record("game: pig\ntarget: 20\nRed: 23 hold\nCy: 66 66")))
    tab = open_window(scripted(PIG, "", computer="easy")).tab("Stats")
    assert tab.who.currentText() == "Red at Pig" and tab.career.chart.picture
    assert (
        "Against Blue: won 0, lost 1" in tab.career.results.text()
        and "would win about" in tab.career.strength.text()
    )
    assert not tab.fair.isVisible()
    tab.who.setCurrentText("Were the dice fair?")
    assert tab.faces.isVisible()
    assert ("Blue", *"000004", "0.7", "Too few to tell") in tab.faces.rows


def test_a_set_takes_one_answer_to_each_puzzle_and_ends(open_window):
    ui = open_window(scripted(PIG, ""))
    tab = ui.tab("Practice")
    ui.keys("H R H")
    assert tab.outcome.property("role") == ("right" if tab.practice.answers[0] else "wrong")
    ui.keys("Ctrl+1 Ctrl+3" + " N R" * 9)
    assert f"{sum(tab.practice.answers)} of 10 right" in tab.question.text() and not ui.table.steps
    last = tab.practice.puzzles[-1].position  # which stays in view, with its answer
    assert [card.score.text() for card in tab.cards] == [str(last.mine), str(last.theirs)]
    assert tab.caption.text() == f"Round: {last.points}" and tab.advice.isVisible()


def test_the_end_of_a_game_leads_from_a_habit_to_its_drill(open_window, store):
    for _ in range(3):
        store.save(
            LiveGame(read_record("game: pig\n" + "Red: 66 hold\nBlue: 6-1\n" * 8 + "Red: 66"))
        )
    ui = open_window(scripted(PIG, "22 61 66", computer="easy", scores=(90, 90)))
    ui.keys("R H R")
    assert all(part in ui.popup.text for part in ("chose to hold", "would win", "holds too early"))
    ui.click(ui.popup.buttons["Practise"])
    assert ui.navigator.tabs["Practice"].topic.currentText().startswith("Holds too early")


def test_a_position_can_be_typed_into_the_map(open_window):
    ui = open_window(scripted(PIG, ""))
    tab = ui.tab("Strategy")
    assert tab.chart.highest < 45 and "hold at 21" in tab.rule_of_thumb.text()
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
    assert [row[1:3] for row in tab.decisions.rows] == [("0-0", "hold on 4"), ("4-0", "hold on 5")]
    ui.click(tab.next_error)
    assert tab.slider.value() == 6
    ui.click(tab.again)
    assert ui.play.isVisible() and ui.table.position == Position(4, 0, 5, 2, 100)
    assert "This is a replay" in ui.side.notice.text()
    ui.keys("R")
    ui.click(ui.side.back)
    assert (tab.isVisible(), tab.slider.value(), tab.review.game.rules) == (True, 6, PIG)
    assert (ui.table.rules, len(store.entries())) == (SevensRules(), 1)


def test_a_replay_that_ends_leads_back_to_its_review(open_window):
    ui = open_window(scripted(PigRules(6), "22 61"))
    ui.keys("R H R")
    tab = ui.tab("Review")
    ui.click(tab.again)
    ui.play_out()
    assert list(ui.popup.buttons) == ["Back to the review", "Close"]
    ui.click(ui.popup.buttons["Back to the review"])
    assert (tab.isVisible(), tab.slider.value(), len(ui.table.steps)) == (True, 2, 3)


def test_the_sevens_button_leads_from_a_review_to_the_table(open_window):
    ui = open_window(scripted(PIG, "34"))
    ui.keys("R Ctrl+2")
    assert not ui.window.goal.isVisible()
    ui.click(ui.window.switch["sevens"])
    assert (ui.play.isVisible(), len(ui.dice), ui.enabled[0]) == (True, 6, "R-")


def test_stats_for_a_family_is_who_beat_whom(open_window, store):
    for turns in ("Red: 66", "Red: 61\nBlue: 66", "Red: 61\nBlue: 61\nCy: 22 hold\nRed: 66"):
        record = f"game: pig\ntarget: 10\nplayer 1: Red\nplayer 2: Blue\nplayer 3: Cy\n{turns}"
        store.save(LiveGame(read_record(record)))
    tab = open_window(scripted(PIG, "", names=("Red", "Blue", "Cy"))).tab("Stats")
    assert tab.league.isVisible() and tab.who.currentText() == "Everyone at Pig"
    assert [row[:5] for row in tab.league.rows] == [
        ["Red", "2 of 3", "", "2-1", "2-0"],
        ["Blue", "1 of 3", "1-2", "", "1-1"],
        ["Cy", "0 of 3", "0-2", "1-1", ""],
    ]


def test_stats_calls_no_dice_fair_that_are_too_few_to_tell(open_window, store):
    turns = "Red: 23 45 62 34 51\nBlue: 61\n" * 3
    store.save(LiveGame(read_record(f"game: pig\n{turns}")))
    said = open_window(scripted(PIG, "")).tab("Stats").fair.text()
    assert said == "Too few dice to tell for some. They look fair for Red."
