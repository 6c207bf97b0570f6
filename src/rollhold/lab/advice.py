"""Puts a bot's habits into words for its author."""

from rollhold.coach.decisions import in_wins
from rollhold.coach.habits import situation_in_numbers
from rollhold.games import words_for
from rollhold.lab.leaks import BotHabit
from rollhold.solver import Solution

LEAST_SHOWN = 0.001  # a habit that costs less is not worth its author's time


def loss_line(name: str, habits: list[BotHabit]) -> str:
    lost = sum(each.habit.cost for each in habits)
    if not habits:
        return f"{name} gives nothing away against perfect play."
    if lost < LEAST_SHOWN:
        return f"{name} gives next to nothing away against perfect play."
    return f"{name} gives away {in_wins(lost)} against perfect play."


def advice_for(solution: Solution, habits: list[BotHabit]) -> list[tuple[str, str]]:
    """Return a heading and advice for each habit that costs enough to show."""
    words, found = words_for(solution.rules), []
    for habit, worst in habits:
        if habit.cost >= LEAST_SHOWN:
            where = situation_in_numbers(solution.rules, habit.situation)
            better = words.when_to_stop(solution.threshold(worst), worst.dice_left)
            example = f"It loses most at {words.situation(worst)}. At those scores, {better}."
            found.append(
                (
                    f"{in_wins(habit.cost)}: it {habit.name}",
                    f"That is when {where}. {habit.cure} {example}",
                )
            )
    return found
