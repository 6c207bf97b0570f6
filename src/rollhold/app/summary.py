"""What the coach says at the end of a game. It gives news, and does not nag."""

from typing import NamedTuple

from rollhold.app.assessment import Assessment, assess_player, habit_line
from rollhold.app.baselines import quick_baselines, rule_line
from rollhold.app.reviews import is_quick_to_solve
from rollhold.coach.habits import MIN_GAMES, Habit, errors_in
from rollhold.coach.practice import follows
from rollhold.coach.review import Review
from rollhold.coach.verdict import describe_error, story_and_verdict
from rollhold.play.names import name_key
from rollhold.progress import Progress, no_progress
from rollhold.solver import solve
from rollhold.storage.settings import Setting
from rollhold.storage.store import Store

REMINDER_EVERY = 10  # games
_STRENGTH = "strength"


class Summary(NamedTuple):
    lines: list[str]
    habit: Habit | None  # one that the lines name, and that can be practised


def sum_up(store: Store, reviewed: Review, progress: Progress = no_progress) -> Summary:
    """Sum up a game: the verdict, the worst error, and any news of a lone player's habits."""
    lines = story_and_verdict(reviewed)
    lines += (describe_error(reviewed, worst) for _, worst in reviewed.worst())
    people = [seat.name for seat in reviewed.game.seats if seat.is_person]
    if len(people) == 1:
        assessment = assess_player(store, people[0], reviewed.game.rules.name, progress)
        if assessment and len(assessment.strength.games) >= MIN_GAMES:
            news = _news(store, people[0], assessment, reviewed, progress)
            if _worst_follows_the_rule(reviewed, progress):
                lines[-1] += " That is an exception to the rule of thumb."
            return news._replace(lines=lines + news.lines)
    return Summary(lines, None)


def _worst_follows_the_rule(reviewed: Review, progress: Progress) -> bool:
    rules, worst = reviewed.game.rules, reviewed.worst()
    if not (worst and is_quick_to_solve(rules)):
        return False
    from rollhold.lab.rule_of_thumb import tuned_rule  # this loads NumPy

    return follows(tuned_rule(solve(rules, progress), progress).roll_again, worst[0][1])


def _news(
    store: Store, name: str, assessment: Assessment, reviewed: Review, progress: Progress
) -> Summary:
    """Tell a person whatever they have not been told lately, and remember that they have been."""
    said = _advice_given(name, assessment.rules.name)
    cures = {f"cured {assessment.what_is_cured(habit)}": habit for habit in assessment.cured}
    # Count down the games until each piece of advice may be repeated. A cured habit stays on this
    # list for as long as it stays cured, so that it is announced only once.
    waits = {key: n - 1 for key, n in store.setting(said).items() if n > 1 or key in cures}
    news = {key: assessment.cured_line(habit) for key, habit in cures.items() if key not in waits}

    # Someone whose last game was free of a habit may be mending it, and is not reminded.
    habit = next((h for h in assessment.habits if errors_in([assessment.latest], h.kind)), None)
    # "Keep rolling" would puzzle someone who has just read that they should have held.
    is_at_odds = habit and any(worst.best is not habit.best for _, worst in reviewed.worst())
    if habit and habit.name not in waits and not (habit.best and is_at_odds):
        news[habit.name] = habit_line(habit)
        if habit.best and (baselines := quick_baselines(store, assessment.rules, progress)):
            news[habit.name] += f" {rule_line(baselines.rule_of_thumb)}"
    if news or _STRENGTH not in waits:
        # From a few games the figure can be far off, so it never comes without its margin.
        strength = f"{assessment.lines()[0]} {assessment.strength.sureness}"
        news = {_STRENGTH: strength, **news}
    store.save_setting(said, waits | dict.fromkeys(news, REMINDER_EVERY))
    return Summary(
        list(news.values()), habit if habit and habit.best and habit.name in news else None
    )


def _advice_given(name: str, game: str) -> Setting[dict[str, int]]:
    """Return the setting that records which advice a person has been given.

    It maps each piece of advice to the number of games before it may be repeated.
    """
    return Setting(
        f"advice given {game} {name_key(name)}",
        {},
        lambda stored: {key: int(games) for key, games in stored.items()},
    )
