"""Finds a player's habits: the kinds of error that they repeat, each with a name and a cure."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from rollhold.coach.decisions import Decision
from rollhold.games import Action, Position, Rules, words_for
from rollhold.play.grade import Tally

FAR = 0.2  # a lead of this share of the target is "far ahead"
FINISH = 0.72  # a score of this share of the target is "near the finish"
MIN_ERRORS, MIN_GAMES = 5, 3  # the evidence that it takes to name a habit
COSTLY = 0.1  # errors near the finish are rare but dear: two that cost this much are enough
MIN_COST = 0.003  # a habit that costs less in each game is not worth a mention
MOSTLY = 0.6  # a habit belongs to a situation that has this share of its errors
SITUATIONS = {
    "close": " when the scores are close",
    "behind": " when far behind",
    "ahead": " when far ahead",
    "finish": " near the finish",
}
# In a Tally, every other kind of error is the best move and a situation: "roll/behind".
LEFT_PAIR = "pair/"


class Habit(NamedTuple):
    name: str
    cost: float  # the chance of winning that it costs in an average game
    cure: str
    best: Action | None = None  # the move that the player fails to make; None for leaving a pair
    situation: str = ""  # such as "behind", or "" if the habit shows everywhere

    @property
    def kind(self) -> str:
        """The prefix of this habit's keys in a Tally, such as "roll/behind" or "roll/"."""
        return f"{self.best}/{self.situation}" if self.best else LEFT_PAIR

    def fits(self, rules: Rules, position: Position) -> bool:
        """Whether a position is in the situation where this habit shows."""
        return self.situation in ("", situation_of(rules, position.mine, position.theirs))


def habit_of(rules: Rules, best: Action, situation: str, cost: float) -> Habit:
    """Name the habit of missing the `best` move in a situation, or everywhere if that is ""."""
    words = words_for(rules)
    name = f"{words.stops} too early" if best is Action.ROLL else "rolls too long"
    name += SITUATIONS.get(situation, "")
    return Habit(name, cost, words.cure(best, situation), best, situation)


def situation_of(rules: Rules, mine: int, theirs: int) -> str:
    """Classify two scores as "finish", "close", "ahead" or "behind"."""
    lead = (mine - theirs) * (1 if rules.target_wins else -1)
    if max(mine, theirs) >= FINISH * rules.target:
        return "finish"
    if abs(lead) < FAR * rules.target:
        return "close"
    return "ahead" if lead > 0 else "behind"


def situation_in_numbers(rules: Rules, situation: str) -> str:
    """Say at which scores a situation holds, for someone who is writing a bot."""
    far, finish = ceil(FAR * rules.target), ceil(FINISH * rules.target)
    is_higher = (situation == "ahead") == rules.target_wins
    if situation == "finish":
        return f"either score is {finish} or more"
    gap = f"its own is {far} or more {'above' if is_higher else 'below'} the other"
    if situation == "close":
        gap = f"they are less than {far} apart"
    return f"both scores are under {finish}, and {gap}"


def kind_of(rules: Rules, decision: Decision) -> str:
    """Return the kind of error that a decision is, if it is one."""
    situation = situation_of(rules, decision.position.mine, decision.position.theirs)
    return LEFT_PAIR if decision.left_pair else f"{decision.best}/{situation}"


def tally_of(rules: Rules, decisions: Iterable[Decision]) -> Tally:
    """Add up decisions by their kind of error. Tiny slips add to the cost, but not the count."""
    tally: Tally = {}
    for decision in decisions:
        if decision.cost:
            kind = kind_of(rules, decision)
            errors, cost = tally.get(kind, (0, 0.0))
            if decision.label:  # one that costs too little for a label is not counted as an error
                errors += 1
            tally[kind] = errors, cost + decision.cost
    return tally


def errors_in(games: Iterable[Tally], kind: str) -> int:
    """Count the errors whose kinds start with `kind`. So "roll/" counts every situation."""
    return sum(
        errors for game in games for own, (errors, _) in game.items() if own.startswith(kind)
    )


def habits_in(rules: Rules, games: Sequence[Tally]) -> list[Habit]:
    """Find the habits in a player's games, the costliest first."""
    cure = "Always set a pair aside before you pass."
    found = [Habit("leaves a pair lying", _sure_cost(games, LEFT_PAIR), cure)]
    for best in Action:
        costs = {situation: _sure_cost(games, f"{best}/{situation}") for situation in SITUATIONS}
        if _shows_everywhere(games, best, has_own_habits=any(costs.values())):
            costs = {"": _sure_cost(games, f"{best}/")}
        found += [habit_of(rules, best, situation, cost) for situation, cost in costs.items()]
    return sorted((habit for habit in found if habit.cost), key=lambda habit: -habit.cost)


def _shows_everywhere(games: Sequence[Tally], best: Action, has_own_habits: bool) -> bool:
    """Whether to report the failures to choose `best` as one general habit.

    If not, each situation, such as being far behind, is reported as a separate habit.
    `has_own_habits` says whether any one situation has enough errors for that.
    """
    errors = {situation: errors_in(games, f"{best}/{situation}") for situation in SITUATIONS}
    # Close scores are the usual ones, so errors that gather there are not a special case.
    special = max(number for situation, number in errors.items() if situation != "close")
    is_spread = sum(number >= 2 for number in errors.values()) >= 3 or errors["close"] >= MIN_ERRORS
    return special < MOSTLY * sum(errors.values()) and (is_spread or not has_own_habits)


def _sure_cost(games: Sequence[Tally], kind: str) -> float:
    """Return what one kind of error costs in a game, or 0 if the evidence is too thin."""
    cost = sum(cost for game in games for own, (_, cost) in game.items() if own.startswith(kind))
    seen_in = sum(errors_in([game], kind) > 0 for game in games)
    is_frequent = errors_in(games, kind) >= MIN_ERRORS and seen_in >= MIN_GAMES
    is_costly = kind.endswith("finish") and cost >= COSTLY and seen_in >= 2
    is_sure = len(games) >= MIN_GAMES and (is_frequent or is_costly)
    return cost / len(games) if is_sure and cost >= MIN_COST * len(games) else 0.0
