import pytest

from rollhold.app.assessment import assess_player
from rollhold.coach.habits import situation_of
from rollhold.coach.strength import Strength
from rollhold.games.pig.rules import PigRules
from rollhold.games.sevens.rules import SevensRules
from rollhold.lab.matches import match
from rollhold.play.game import LiveGame
from rollhold.play.table import Table
from rollhold.players import find_player
from rollhold.solver import solve
from tests.support import game_of

pytestmark = pytest.mark.slow

PIG = PigRules()


def history(store, rules, strategy, games, opponent="perfect"):
    """Stores games that Red played by a strategy, and gives Red's standing."""
    other = find_player(opponent, rules).roll_again
    for seed in range(games):
        table = Table(LiveGame(game_of(rules, computer=opponent, first=seed % 2), stream=seed))
        while table.winner is None:
            table.play(other if table.player else strategy)
        store.save(table.live)
    return assess_player(store, "RED", rules.name)


@pytest.mark.parametrize(
    ("rules", "level", "opponent"),
    [
        (PIG, "hold-at-12", "perfect"),
        (PIG, "classic", "classic"),
        (PIG, "perfect", "easy"),
        (SevensRules(), "easy", "perfect"),
        (SevensRules(), "classic", "perfect"),
    ],
)
def test_strength_finds_a_known_chance(rules, level, opponent, store, rollhold):
    strength = history(store, rules, find_player(level, rules).roll_again, 100, opponent).strength
    exact = match(rules, level, "perfect").overall
    assert strength.chance == pytest.approx(exact, abs=1.5 * strength.margin + 1e-9)
    assert strength.margin < 0.025
    found = {each["name"]: each["strength"] for each in rollhold.json("stats")["players"]}
    assert found == {"Red": strength.chance, f"Blue ({opponent})": None}


@pytest.mark.parametrize(
    ("strategy", "games", "habits"),
    [
        (lambda p: p.points < 12, 10, ["holds too early"]),
        (lambda p: p.points < 12, 2, []),
        (lambda p: p.points < 45 or solve(PIG).roll_again(p), 30, ["rolls too long"]),
        (lambda p: solve(PIG).roll_again(p), 10, []),
        (
            lambda p: (
                p.points < 9 if situation_of(PIG, p) == "behind" else solve(PIG).roll_again(p)
            ),
            30,
            ["holds too early when far behind"],
        ),
    ],
)
def test_a_habit_is_named_only_on_enough_evidence(strategy, games, habits, store):
    standing = history(store, PIG, strategy, games)
    assert [habit.name for habit in standing.habits] == habits
    if habits:
        assert standing.habits[0].cost == pytest.approx(0.5 - standing.strength.chance, abs=0.005)


def test_the_trend_speaks_only_of_a_clear_change():
    noisy = [0.36, 0.44, 0.40] * 4
    assert Strength(noisy).trend == "No clear change lately."
    assert Strength(noisy + [0.49, 0.48] * 6).trend.startswith("Improving: 4")
    assert "first guess" in Strength(noisy[:2]).sureness


def test_after_ten_games_the_terminal_names_the_habit_and_drills_it(store, rollhold):
    history(store, PIG, lambda p: p.points < 12, 10)
    said = rollhold("play pig --name Red --scores 99 0 --dice 22 --terminal", "r\n").out
    assert "would win about 4" in said and "Habit: holds too early" in said
    assert "easy wins 38, classic wins 47 and the rule of thumb wins 49" in rollhold("stats").out
    drilled = rollhold("practice pig --name red", "x\n" + "h\n" * 10).out
    assert (
        "holds too early" in drilled and "Puzzle 10 of 10" in drilled and " of 10 right." in drilled
    )
