"""Finds a player's habits: the kinds of error that they repeat, each with a name and a cure."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from rollhold.coach.decisions import Decision
from rollhold.games import Action, Position, Rules, words_for
from rollhold.play.grade import Tally

FAR = 0.2  # a lead of this share of the target is "far ahead"
FINISH = 0.72  # a score of this share of the target is "near the finish"
MIN_ERRORS, MIN_GAMES = 5, 3  # the evidence that it takes to name a habit
MIN_COST = 0.003  # a habit that costs less in each game is not worth a mention
_WHEN = {
    "": "",
    "close": " when the scores are close",
    "behind": " when far behind",
    "ahead": " when far ahead",
    "finish": " near the finish",
}
LEFT_PAIR = "pair/"  # in a Tally; other kinds are the best move and a situation: "roll/behind"


class Habit(NamedTuple):
    name: str
    cost: float  # the chance of winning that it costs in an average game
    cure: str
    best: Action | None = None  # the move that the player fails to make; None for leaving a pair
    situation: str = ""  # such as "behind", or "" if the habit shows everywhere

    def fits(self, rules: Rules, position: Position) -> bool:
        """Whether a position is in the situation where this habit shows."""
        return self.situation in ("", situation_of(rules, position))


def situation_of(rules: Rules, position: Position) -> str:
    """Classify a position as "finish", "close", "ahead" or "behind"."""
    lead = (position.mine - position.theirs) * (1 if rules.target_wins else -1)
    if max(position.mine, position.theirs) >= FINISH * rules.target:
        return "finish"
    if abs(lead) < FAR * rules.target:
        return "close"
    return "ahead" if lead > 0 else "behind"


def tally_of(rules: Rules, decisions: Iterable[Decision]) -> Tally:
    """Add up decisions by their kind of error. Tiny slips add to the cost, but not the count."""

    def kind(decision: Decision) -> str:
        return (
            LEFT_PAIR
            if decision.left_pair
            else f"{decision.best}/{situation_of(rules, decision.position)}"
        )

    return _added({kind(d): (int(bool(d.label)), d.cost)} for d in decisions if d.cost)


def _added(tallies: Iterable[Tally]) -> Tally:
    """Add several tallies together."""
    total: Tally = {}
    for kind, (errors, cost) in chain.from_iterable(tally.items() for tally in tallies):
        before = total.get(kind, (0, 0.0))
        total[kind] = before[0] + errors, before[1] + cost
    return total


def habits_in(rules: Rules, games: Sequence[Tally]) -> list[Habit]:
    """Find the habits in a player's games, the costliest first.

    An error that is made in most situations is one habit, and not one for each situation.
    """
    words, total, found = words_for(rules), _added(games), []

    def cost_of(kinds: list[str]) -> float:
        """Return what these kinds of error cost in a game, or 0 if the evidence is too thin."""
        errors, cost = (sum(total[kind][part] for kind in kinds) for part in (0, 1))
        seen_in = sum(any(game.get(kind, (0,))[0] for kind in kinds) for game in games)
        is_sure = errors >= MIN_ERRORS and seen_in >= MIN_GAMES
        return cost / len(games) if is_sure and cost >= MIN_COST * len(games) else 0.0

    if LEFT_PAIR in total and (cost := cost_of([LEFT_PAIR])):
        found.append(Habit("leaves a pair lying", cost, "Always set a pair aside before you pass."))
    for best, name in ((Action.ROLL, f"{words.stops} too early"), (Action.STOP, "rolls too long")):
        kinds = {kind.partition("/")[2]: [kind] for kind in total if kind.startswith(best)}
        every = [kind for own in kinds.values() for kind in own]
        costs = {situation: cost_of(own) for situation, own in kinds.items()}
        is_widespread = sum(total[kind][0] >= 2 for kind in every) >= 3
        if is_widespread or not any(costs.values()):
            costs = {"": cost_of(every)}
        found += [
            Habit(name + _WHEN[situation], cost, words.cure(best, situation), best, situation)
            for situation, cost in costs.items()
            if cost
        ]
    return sorted(found, key=lambda habit: -habit.cost)
