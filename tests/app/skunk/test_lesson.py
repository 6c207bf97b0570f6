import csv
import io

import pytest

from rollhold.app.skunk.messages import Odds, Step, Stop
from tests.app.skunk.classroom import Classroom

GAME = "34 Ada 66 Ben 22 12  11  55 Ada Ben =Cy end  44 Ada 56 Ben 11  22 Ada 61"


@pytest.fixture
def room(store):
    return Classroom(store, "Ada", "Ben", "=Cy").play(GAME)


def test_the_grid_has_the_11_that_hurt_and_how_often_each_came(room):
    slide = room.slide(2)
    assert sum(1 for square in slide.grid if square.drama) == 11
    assert [slide.grid[at].times for at in (0, 1, 6, 7)] == [2, 1, 0, 2]
    assert "Today 4 of our 11 rolls" in slide.note


def test_where_the_class_sat_is_set_against_the_best_place_for_its_banks(room):
    first, second, third, _, last = room.slide(3).rounds
    assert first.stops == [Stop(7, 1), Stop(19, 1), Stop(23, 0)]
    assert [each.ending for each in (first, second, third)] == [
        "A 1: 1 stood",
        "Two 1s: 3 stood",
        "All sat",
    ]
    assert (second.stops, last.best) == ([], [16, 17, 19])  # banks of 29, 18 and 0
    assert "not the best chance of coming first" in room.slide(3).note


def test_the_sliders_get_the_odds_of_a_roll(room):
    assert room.slide(4).odds == Odds(safe=25, safe_points=200, hurt=11, wipe=1)


def test_simple_rules_play_todays_dice(room):
    slide = room.slide(5)
    assert slide.figures.rows[0] == ["After one roll", "7", "0", "10", "18", "22"]
    assert slide.figures.rows[1] == ["At 10+", "19", "0", "10", "29", "29"]
    assert "1 round early" in slide.note


def test_a_latecomer_is_left_out_of_the_average_until_they_play(store):
    room = Classroom(store, "Ada").play("66 Ada end").join("Ben").play("12 12 12 12")
    assert "Latecomers" in room.slide(1).note
    assert room.slide(5).figures.rows[-1] == ["Class average", "12", "6", "6", "6", "6"]


def test_many_games_settle_on_the_exact_averages(room):
    curves = room.slide(6).curves
    assert [round(each.exact, 2) for each in curves] == [26.28, 33.73, 35.86, 31.85, 36.29]
    assert all(
        each.games[-1] == 10_000 and 0 < abs(each.averages[-1] - each.exact) < 1 for each in curves
    )


def test_a_pupils_figures_add_up_and_two_games_are_compared(room):
    room.teacher(Step.AGAIN).join("Di").play("12 12 12 12 44 Ada Di 12").slide(1)
    verdict = room.phone("Ada").verdict
    assert verdict.headings == ["", "Game 1", "Game 2"]
    assert [row[2] for row in verdict.rows] == ["36.3", "-3.6", "32.7", "-24.7", "8"]
    assert room.phone("Di").verdict.headings == ["", "Game 2"]
    assert room.slide(1).figures.rows[-1] == ["Class average", "17", "4"]


def test_the_csv_has_every_game_and_keeps_names_as_text(room):
    room.teacher(Step.AGAIN).play("12 12 12 12 12").slide(1)
    rows = list(csv.DictReader(io.StringIO(room.view.projector.csv)))
    assert [(row["game"], row["name"], row["place"], row["total"]) for row in rows[:4]] == [
        ("1", "Ben", "1", "29"),
        ("1", "Ada", "2", "22"),
        ("1", "'=Cy", "3", "0"),
        ("2", "Ada", "1", "0"),
    ]
    assert [rows[0][key] for key in ("sat_at_1", "bank_1", "sat_at_2", "bank_2")] == [
        "19",
        "19",
        "",
        "0",
    ]
    assert float(rows[0]["choices_worth"]) + float(rows[0]["luck"]) == pytest.approx(29)
