from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from rollhold import PigRules, RollholdError, SevensRules, match, solve
from rollhold.lab import matches
from rollhold.lab.advice import advice_for, loss_line
from rollhold.lab.leaks import losses
from rollhold.lab.matches import enter, play_all, ranking
from rollhold.lab.rule_of_thumb import rule_of_thumb
from rollhold.progress import no_progress
from rollhold.solver.head_to_head import head_to_head
from tests.support import SHIPPED_GAMES, every_game

PIG, SEVENS = PigRules(), SevensRules()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "a", "b", "first", "second"),
    [
        (PIG, "perfect", "classic", 0.5532432499, 0.5138053271),
        (PIG, "best-response", "classic", 0.5651183473, 0.5251774856),
        (PIG, "classic", "Best-Response", 1 - 0.5251774856, 1 - 0.5651183473),
        (PIG, "classic", "classic", 0.5201512750, 0.4798487250),
        (PIG, "hold-at-23", "perfect", 0.4939561554, 0.4554076891),
        (PigRules(variant="one-die"), "best-response", "hold-at-20", 0.5873676212, 0.5223819724),
        (SEVENS, "perfect", "classic", 0.4866290736, 0.6295465684),
        (SEVENS, "best-response", "classic", 0.4868811901, 0.6297918336),
        (SEVENS, "classic", "classic", 0.4255400536, 0.5744599464),
    ],
)
def test_known_pairings(rules, a, b, first, second):
    expected = first, second, (first + second) / 2
    assert match(rules, a, b)[2:] == pytest.approx(expected, abs=1e-10)


@pytest.mark.slow
@pytest.mark.parametrize("target", [100, 200])
def test_a_pairing_that_hardly_ever_finishes(target):
    # Such a player wins in one turn or scores nothing, so the answer is a simple fraction.
    makes = [Fraction(1)] * (target + 13)
    for points in reversed(range(target)):
        makes[points] = sum(makes[points + a + b] for a in range(2, 7) for b in range(2, 7)) / 36
    player = f"hold-at-{target}"
    expected = float(1 / (2 - makes[0]))
    assert match(PigRules(target), player, player).first == pytest.approx(expected, abs=1e-12)


@every_game
def test_the_direct_method_gives_perfect_the_chance_that_the_iteration_did(rules):
    assert match(rules, "perfect", "perfect").first == pytest.approx(
        solve(rules).first_player, abs=1e-12
    )


def test_players_who_never_finish_are_refused():
    stuck = np.zeros((2, 2, 3))
    stuck[:, 0, 0] = stuck[:, 1, 1] = 1
    with pytest.raises(RollholdError, match="too rarely"):
        head_to_head(PigRules(2), stuck, stuck, lambda done: None)


@pytest.mark.parametrize("rules", [PIG, SEVENS])
def test_easy_wins_three_or_four_games_in_ten_against_perfect(rules):
    assert 0.3 < match(rules, "easy", "perfect").overall < 0.4


def test_equal_players_share_a_rank():
    entrants, _ = enter(PigRules(60), ["hold-at-20", "easy", "perfect", "classic"])
    standings = ranking(entrants, play_all(PigRules(60), entrants))
    assert [standing[:2] for standing in standings] == [
        (1, "perfect"),
        (2, "hold-at-20"),
        (2, "classic"),
        (4, "easy"),
    ]


@pytest.mark.parametrize("at_once", [1, 2, 4, 9])
def test_a_field_played_in_groups_gets_the_chances_of_single_matches(at_once, monkeypatch):
    rules, names = PigRules(24), ["easy", "hold-at-4", "best-response", "perfect", "hold-at-9"]
    monkeypatch.setattr(matches, "ENDINGS_BYTES", at_once * 8 * rules.target**3)
    singly = [match(rules, a, b) for a, b in combinations(names, 2)]
    assert play_all(rules, enter(rules, names).entrants) == singly


def losses_of(rules, player, most=5):
    (entrant,), _ = enter(rules, [player])
    return losses(solve(rules), entrant.strategy(solve(rules).graph), no_progress, most)


@pytest.mark.parametrize("rules", [PigRules(30), PigRules(30, "one-die"), SevensRules(30)])
def test_a_players_leaks_and_its_habits_each_add_up_to_what_it_loses(rules):
    habits, leaks = losses_of(rules, "easy", most=10**6)
    lost = 0.5 - match(rules, "easy", "perfect").overall
    assert sum(leak.cost * leak.met for leak in leaks) == pytest.approx(lost, abs=1e-6)
    assert sum(each.habit.cost for each in habits) == pytest.approx(lost, abs=1e-9)
    assert losses_of(rules, "easy").leaks == leaks[:5]
    assert all(solve(rules).odds_at(leak.position).best is leak.best for leak in leaks)
    for habit, worst in habits:
        assert habit.fits(rules, worst) and solve(rules).odds_at(worst).best is habit.best


@pytest.mark.parametrize(("rules", "player"), [(PigRules(30), "perfect"), (PigRules(2), "easy")])
def test_a_player_that_cannot_go_wrong_has_no_habits(rules, player):
    assert losses_of(rules, player) == ([], [])
    assert loss_line("It", []) == "It gives nothing away against perfect play."


@pytest.mark.slow
def test_holding_at_20_is_told_first_to_roll_for_the_win():
    habits, _ = losses_of(PIG, "hold-at-20")
    assert loss_line("It", habits) == "It gives away 3.4 wins in 100 against perfect play."
    (heading, advice), (second, when), *_ = advice_for(solve(PIG), habits)
    assert heading == "2.2 wins in 100: it holds too early near the finish"
    assert "either score is 72 or more" in advice and "roll for the win" in advice
    assert second == "0.5 wins in 100: it rolls too long when far ahead"
    assert "both scores are under 72, and its own is 20 or more above" in when


@pytest.mark.slow
@every_game
def test_the_rule_of_thumb_comes_close_to_perfect(rules):
    least = 0.49 if rules in SHIPPED_GAMES else 0.48  # Farkle's rule ignores the scores
    assert least < rule_of_thumb(solve(rules), no_progress).chance < 0.5


@pytest.mark.slow
def test_the_rule_of_thumb_does_as_its_words_say():
    def as_worded(p):
        if max(p.mine, p.theirs) >= 80 or p.mine + p.theirs >= 120:
            return True
        return p.points < 21 + p.theirs // 10 - p.mine // 6

    words, chance = rule_of_thumb(solve(PIG), no_progress)
    assert all(part in words for part in ("hold at 21", "every 10", "every 6", "is 80", "to 120"))
    assert chance == pytest.approx(match(PIG, as_worded, "perfect").overall, abs=1e-12)
