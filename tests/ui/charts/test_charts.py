import warnings
from dataclasses import replace

import pytest

from rollhold import PigRules, simulate, solve
from rollhold.coach.review import review
from rollhold.lab.matches import enter
from rollhold.lab.recording import Recording
from rollhold.records.reading import read_record
from rollhold.ui.charts.figures import new_figure, pixels
from rollhold.ui.charts.review_graph import review_sheet
from rollhold.ui.charts.simulation_graphs import simulation_sheet
from rollhold.ui.charts.strategy_map import draw_map, map_sheet
from rollhold.ui.colours import LIGHT
from tests.support import every_game, in_the_sweep, random_game

pytestmark = pytest.mark.slow


@every_game
def test_the_map_is_striped_exactly_where_perfect_stops(rules):
    solution, figure, theirs = solve(rules), new_figure(8, 4), 41 % rules.target
    draw_map(figure, LIGHT, solution, theirs)
    for axes, dice_left in zip(figure.axes, solution.graph.dice_counts, strict=True):
        (striped,) = [patch.get_path() for patch in axes.patches if patch.get_hatch()]
        for points, dice, *_ in solution.graph.choices:
            if points > axes.get_ylim()[1]:
                continue
            for mine in range(0, solution.graph.score_limit(points) * (dice == dice_left), 3):
                stops = solution.odds(mine, theirs, points, dice).best == "stop"
                assert striped.contains_point((mine, points)) == stops


@every_game
def test_the_printed_maps_panels_share_one_scale(rules):
    panels = map_sheet(solve(rules)).axes
    assert len(panels) > 1 and len({(axes.get_xlim(), axes.get_ylim()) for axes in panels}) == 1


def test_a_bots_line_runs_just_under_the_points_that_it_holds_on():
    solution = solve(PigRules())
    (bot,), _ = enter(solution.rules, ["hold-at-60"])
    for axes in map_sheet(solution, ("bot", bot.strategy(solution.graph))).axes:
        (line,) = axes.collections
        assert {y for edge in line.get_segments() for _, y in edge} == {59.5}
        assert axes.get_ylim()[1] > 60


def test_a_simulations_sheet_shows_the_exact_value_and_says_what_is_off_the_scale():
    rules, recording = PigRules(), Recording(500, 200)
    result = simulate(rules, "classic", "easy", games=500, seed=1, recording=recording)
    rate, classic, easy = simulation_sheet(rules, ["classic", "easy"], recording, result.exact).axes
    assert [line.get_ydata()[-1] for line in rate.lines[::2]] == [
        result.wins[0] / 500,
        result.exact,
    ]
    lost = recording.turns[0, 0] / recording.turns[0].sum()
    assert f"{lost:.0%} of turns add nothing" in classic.texts[0].get_text()
    assert classic.get_ylim() == easy.get_ylim()


@every_game
@pytest.mark.parametrize("target", [6, *in_the_sweep(11)])
def test_the_smallest_maps_are_drawn_without_complaint(rules, target):
    with warnings.catch_warnings(action="error"):
        figure = map_sheet(solve(replace(rules, target=target)))
        pixels(figure)
    assert all(axes.texts for axes in figure.axes)


@pytest.mark.parametrize("name", ["$x$", r"$\frac$", "<b>x</b>", "_x", "李雷", "\U00013000"])
def test_a_name_is_drawn_as_typed_or_by_a_stand_in_but_never_as_boxes(name):
    game = random_game(PigRules(30), 1, names=(name, "Blue"))
    with warnings.catch_warnings(action="error"):  # a missing glyph is a warning
        figure = review_sheet(review(solve(game.rules), game))
        pixels(figure)
    label = figure.axes[0].yaxis.label
    drawable_name = label.get_text() == f"{name}'s chance" and not label.get_parse_math()
    assert drawable_name or (not name.isascii() and label.get_text() == "Player 1's chance")


def test_a_very_long_game_is_drawn_from_its_extremes():
    game = read_record("game: pig\n" + "Red: 2-2 hold\nBlue: 6-1\nRed: 1-1\nBlue: 6-1\n" * 2000)
    reviewed = review(solve(game.rules), game)
    heights = review_sheet(reviewed).axes[0].lines[1].get_ydata()
    assert len(heights) < 900 and max(heights) == max(reviewed.chances)
