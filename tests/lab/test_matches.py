from fractions import Fraction

import numpy as np
import pytest

from rollhold import PigRules, RollholdError, SevensRules, match, solve
from rollhold.lab.leaks import leaks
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
    stuck = np.zeros((2, 3, 2))
    stuck[0, 0] = stuck[1, 1] = 1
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


@pytest.mark.parametrize("rules", [PigRules(30), SevensRules(30)])
def test_all_of_a_players_leaks_add_up_to_what_it_loses(rules):
    (easy, perfect), _ = enter(rules, ["easy", "perfect"])
    found = leaks(solve(rules), easy.strategy, no_progress, most=10**6)
    lost = 0.5 - match(rules, "easy", "perfect").overall
    assert sum(leak.loss for leak in found) == pytest.approx(lost, abs=1e-6)
    assert leaks(solve(rules), easy.strategy, no_progress) == found[:5]
    assert all(solve(rules).odds(*leak.position[:4]).best == leak.best for leak in found)
    assert leaks(solve(rules), perfect.strategy, no_progress) == []


@pytest.mark.slow
@every_game
def test_the_rule_of_thumb_comes_close_to_perfect(rules):
    least = 0.49 if rules in SHIPPED_GAMES else 0.48  # Farkle's rule ignores the scores
    assert least < rule_of_thumb(solve(rules), no_progress).chance < 0.5


@pytest.mark.slow
def test_the_rule_of_thumb_does_as_its_words_say():
    def as_worded(p):
        if max(p.mine, p.theirs) >= 72:
            return True
        return p.points < 19 + (p.theirs - p.mine) / 8

    words, chance = rule_of_thumb(solve(PIG), no_progress)
    assert all(part in words for part in ("Hold at 19", "every 8", "has 72"))
    assert chance == pytest.approx(match(PIG, as_worded, "perfect").overall, abs=1e-12)
