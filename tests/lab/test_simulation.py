from itertools import cycle

import numpy as np
import pytest

from rollhold import PigRules, RollholdError, SevensRules, simulate
from rollhold.lab.recording import Recording
from rollhold.lab.simulation import wilson_interval
from tests.support import every_game

pytestmark = pytest.mark.slow


@every_game
def test_simulation_agrees_with_the_solver(rules):
    result = simulate(rules, "perfect", "easy", games=200_001, seed=1)
    assert sum(result.wins) == 200_001
    error = (result.exact * (1 - result.exact) / result.games) ** 0.5
    assert abs(result.wins[0] / result.games - result.exact) < 3.5 * error


def test_the_players_take_turns_to_start():
    # To 2, whoever starts nearly always loses.
    result = simulate(SevensRules(2), "classic", "classic", games=50_000, seed=1)
    assert result.interval[0] < 0.5 < result.interval[1]
    assert simulate(SevensRules(2), "classic", "classic", games=1).exact < 0.1


def test_a_recorded_win_rate_has_no_lean_on_the_way():
    # One who never holds wins late, so counting games as they end would start the curve low.
    rules, games, runs = PigRules(30), 300, [Recording(300, 60) for _ in range(100)]
    for seed, recording in enumerate(runs):
        result = simulate(rules, "hold-at-30", "easy", games=games, seed=seed, recording=recording)
        assert recording.rates[-1] == result.wins[0] / games
    errors = np.mean([run.rates for run in runs], axis=0) - result.exact
    assert (np.abs(errors) < 4 * np.sqrt(0.25 / (len(runs) * runs[0].games))).all()


@pytest.mark.parametrize("is_predictable", [True, False])
def test_a_recording_has_each_players_own_turns(is_predictable):
    answers, recording = cycle([False, True, False]), Recording(2000, 60)
    other = "hold-at-1" if is_predictable else lambda position: next(answers)
    simulate(PigRules(30), "hold-at-30", other, games=2000, seed=1, recording=recording)
    never_holds, timid = recording.turns / recording.turns.sum(axis=1, keepdims=True)
    assert not never_holds[1:30].any() and timid[4:13].sum() > 0.4
    if is_predictable:
        assert timid[[0, 8]] == pytest.approx([11 / 36, 5 / 36], abs=0.02)


def test_a_seed_repeats_the_games():
    one, again, other = (
        simulate(PigRules(30), "easy", "classic", games=20_000, seed=seed) for seed in (-7, -7, 7)
    )
    assert one == again != other


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775))]
)
def test_the_interval(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize("games", [0, 10**9 + 1, 2.5])
def test_the_number_of_games_is_limited(games):
    with pytest.raises(RollholdError, match="1,000,000,000"):
        simulate(PigRules(), "easy", "easy", games=games)


def test_a_pairing_that_would_take_for_ever_is_refused():
    with pytest.raises(RollholdError, match="limit is 10,000"):
        simulate(PigRules(210, "one-die"), "hold-at-210", "hold-at-210", games=1)
