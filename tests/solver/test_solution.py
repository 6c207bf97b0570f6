import threading

import numpy as np
import pytest

from rollhold import PigRules, RollholdError, SevensRules, solve
from rollhold.games.rules import Position
from rollhold.solver.fixed_point import find_fixed_point
from rollhold.solver.solution import Odds

PIG, SEVENS = PigRules(), SevensRules()


@pytest.mark.parametrize(
    ("rules", "chance"),
    [
        (PIG, 0.519558893861),
        (PigRules(50), 0.537558982148),
        (PigRules(variant="one-die"), 0.530592725274),
        (PigRules(variant="big"), 0.535963070534),
        (SEVENS, 0.429834591222),
        (SevensRules(30), 0.389749282008),
    ],
)
def test_the_first_players_chance(rules, chance):
    assert solve(rules).first_player == pytest.approx(chance, abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "position", "roll", "stop"),
    [
        (PIG, (0, 0, 20, 2), 0.576010849625, 0.575652014048),
        (PIG, (0, 0, 21, 2), 0.579785467231, 0.580820434344),
        (PIG, (50, 50, 15, 2), 0.604816554125, 0.596092529437),
        (PIG, (80, 20, 8, 2), 0.907670010467, 0.908105861153),
        (SEVENS, (0, 0, 8, 4), 0.447910422230, 0.453749940603),
        (SEVENS, (0, 0, 9, 4), 0.447910422230, 0.438830243720),
        (SEVENS, (70, 70, 6, 2), 0.365865900333, 0.577608788046),
        (SEVENS, (70, 70, 7, 2), 0.365865900333, 0),
    ],
)
def test_known_positions(rules, position, roll, stop):
    odds = solve(rules).odds(*position)
    assert odds == pytest.approx((roll, stop), abs=1e-12)
    assert odds.best == ("roll" if roll > stop else "stop")


def test_perfect_play_is_no_threshold():
    solution = solve(PigRules(variant="one-die"))
    moves = [solution.odds(41, 49, points).best for points in range(21, 29)]
    assert moves == ["roll", *["stop"] * 5, "roll", "stop"]


def test_a_tie_is_a_stop():
    assert (Odds(0.5 + 9e-13, 0.5).best, Odds(0.5 + 2e-12, 0.5).best) == ("stop", "roll")


@pytest.mark.parametrize(
    ("rules", "position", "why"),
    [
        (PIG, (100, 0), "0 to 99"),
        (PIG, (0, -1), "0 to 99"),
        (PIG, (0, 0, 3), "can make is 4"),
        (PIG, (90, 0, 10), "game is over"),
        (PIG, (0, 0, 10, 4), "is 2, not 4"),
        (SEVENS, (0, 0, 13, 2), "can make is 12"),
        (SEVENS, (0, 0, 10, 3), "4 or 2, not 3"),
    ],
)
def test_a_position_that_cannot_occur_is_refused(rules, position, why):
    with pytest.raises(RollholdError, match=why):
        solve(rules).odds(*position)


def test_threads_share_one_solving_even_if_the_first_gives_up():
    rules, found = PigRules(43), []

    def give_up(task, done):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        solve(rules, give_up)
    threads = [threading.Thread(target=lambda: found.append(solve(rules))) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == [solve(rules)] * 3


def test_what_never_settles_is_refused():
    with pytest.raises(RollholdError, match="did not settle"):
        find_fixed_point(lambda guess: guess + 1, np.zeros(3), 1e-9, lambda done: None)


def test_a_position_with_another_target_is_refused():
    with pytest.raises(RollholdError, match="target is 100, not 50"):
        solve(PIG).roll_again(Position(40, 0, 8, 2, 50))
