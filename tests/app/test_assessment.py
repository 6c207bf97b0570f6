import pytest

from rollhold.app.assessment import assess_player
from rollhold.app.summary import sum_up
from rollhold.coach.habits import situation_of
from rollhold.coach.review import review
from rollhold.coach.strength import Strength
from rollhold.games.pig.rules import PigRules
from rollhold.games.sevens.rules import SevensRules
from rollhold.lab.matches import match
from rollhold.lab.rule_of_thumb import rule_of_thumb, tuned_rule
from rollhold.play.game import LiveGame
from rollhold.play.table import Table
from rollhold.players import find_player
from rollhold.progress import no_progress
from rollhold.records.reading import read_record
from rollhold.solver import solve
from tests.support import game_of

pytestmark = pytest.mark.slow

PIG = PigRules()


def history(store, rules, strategy, games, opponent="perfect", first_seed=0):
    """Stores games that Red played by a strategy, and gives Red's standing."""
    other = find_player(opponent, rules).roll_again
    for seed in range(first_seed, first_seed + games):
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
@pytest.mark.sweep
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
                p.points < 9 if situation_of(PIG, *p[:2]) == "behind" else solve(PIG).roll_again(p)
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
    assert "first guess" in Strength([0.1, 0.2, 0.35]).sureness
    assert "give or take 5" in Strength([0.4, 0.42, 0.44]).sureness


def test_after_ten_games_the_terminal_names_the_habit_and_drills_it(store, rollhold):
    history(store, PIG, lambda p: p.points < 12, 10)
    said = rollhold("play pig --name Red --scores 99 0 --dice 22 --terminal", "r\n").out
    assert "would win about 4" in said and "Habit: holds too early" in said
    assert "easy wins 38, classic wins 47 and the rule of thumb wins 50" in rollhold("stats").out
    drilled = rollhold("practice pig --name red", "x\n" + "h\n" * 10).out
    assert (
        "holds too early" in drilled and "Puzzle 10 of 10" in drilled and " of 10 right." in drilled
    )


def hold_at(points):
    return lambda position: position.points < points


@pytest.mark.parametrize("first_seed", [0, 100, 200])
def test_once_play_has_changed_only_the_new_play_counts(first_seed, store, rollhold):
    history(store, PIG, hold_at(10), 10, "classic", first_seed)
    now = history(store, PIG, hold_at(20), 10, "classic", first_seed + 10)
    assert [habit.name for habit in now.cured] == ["holds too early"]
    assert "holds too early" not in [habit.name for habit in now.habits]
    assert len(now.strength.games) in (9, 10, 11) and now.strength.chance > now.strength.before
    said = rollhold("stats").out
    assert (round(100 * now.strength.before), round(100 * now.strength.chance)) == (41, 47)
    assert "Cured: holds too early, except near the finish." in said
    assert "Keep rolling for longer" not in said
    assert "Blue (classic) at Pig" not in said
    assert rollhold.json("stats")["players"][0]["cured"] == ["holds too early"]


@pytest.mark.parametrize("points", [10, 20, 30])
def test_steady_play_is_not_taken_for_a_change(points, store):
    now = history(store, PIG, hold_at(points), 40, "classic")
    assert (len(now.strength.games), now.cured) == (40, [])


def test_each_piece_of_news_is_told_once(store, rollhold):
    def after_a_game():
        return rollhold("play pig --name Red --scores 99 0 --dice 22 --terminal", "r\n").out

    history(store, PIG, hold_at(10), 10, "classic")
    said = [after_a_game() for _ in range(11)]
    assert ["Habit: holds too early" in each for each in said] == [True, *[False] * 9, True]
    assert "would win" not in said[1] and "rollhold review" not in said[1]
    history(store, PIG, hold_at(20), 10, "classic", first_seed=10)
    said = [after_a_game() for _ in range(12)]
    assert ["Cured: holds too early" in each for each in said] == [True, *[False] * 11]


def test_a_habit_is_not_named_straight_after_the_opposite_error(store, rollhold):
    history(store, PIG, hold_at(10), 10, "classic")
    dice = "66 66 66 66 66 66 66"
    said = rollhold(f"play pig --name Red --scores 20 0 --dice '{dice}' --terminal", "r\n" * 7).out
    assert "Best was to hold" in said and "too early" not in said


@pytest.mark.parametrize("rules", [PIG, SevensRules()], ids=["pig", "sevens"])
def test_following_the_rule_of_thumb_is_no_habit_and_is_as_strong_as_it(rules, store):
    rule = tuned_rule(solve(rules), no_progress).roll_again
    now = history(store, rules, rule, 60, "classic")
    exact = rule_of_thumb(solve(rules), no_progress).chance
    assert now.habits == [] and now.strength.chance == pytest.approx(exact, abs=1e-6)


def test_an_error_by_the_rule_is_called_an_exception_and_a_clean_game_brings_no_habit(store):
    history(store, PIG, hold_at(10), 10, "classic")
    history(store, PIG, solve(PIG).roll_again, 1, "classic", first_seed=10)
    game = read_record("game: pig\nplayer 1: Red\ncomputer: classic\nscores: 80 0\nRed: 66 21")
    told = " ".join(sum_up(store, review(solve(PIG), game)).lines)
    assert "Best was to hold. That is an exception to the rule" in told and "Habit" not in told


def test_the_drill_has_the_rules_in_which_the_habit_was_found(store, rollhold):
    history(store, PIG, hold_at(10), 10, "classic")
    rollhold("play pig --name Red --target 30 --terminal", "r\nq\n")
    assert rollhold("practice pig --name Red", "q\n").out.startswith("Pig to 100")
    assert "no puzzles" in rollhold("practice pig --mixed", "q\n").err


def test_one_game_gives_no_strength(store):
    assert history(store, PIG, hold_at(10), 1) is None
    assert history(store, PIG, hold_at(10), 1, first_seed=1).strength.chance < 0.45


def test_someone_who_has_never_had_a_choice_has_no_strength(store):
    for roll in ("66", "55"):
        store.save(LiveGame(read_record(f"game: pig\ntarget: 10\nRed: {roll}")))
    assert assess_player(store, "Red", "pig") is None
