"""Sorts errors into a few kinds that have a name and a cure."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from rollhold.coach.decisions import Decision
from rollhold.games import words_for
from rollhold.games.rules import Action, Position, Rules

FAR = 0.2  # of the target, for a gap between the scores
FINISH = 0.72  # of the target, from which the end is near
LEAST_ERRORS, LEAST_GAMES = 5, 3
LEAST_COST = 0.003  # a game, for a habit to be worth a mention
_WHEN = {
    "": "",
    "close": " when the scores are close",
    "behind": " when far behind",
    "ahead": " when far ahead",
    "finish": " near the finish",
}
LEFT_PAIR = "pair/"

Tally = dict[str, tuple[int, float]]  # for each kind of error: how many, and their whole cost


class Habit(NamedTuple):
    name: str
    cost: float  # in chance of winning, each game
    cure: str
    best: Action | None = None  # what the player keeps missing; None for a pair left lying
    situation: str = ""  # empty for all

    def fits(self, rules: Rules, position: Position) -> bool:
        return self.situation in ("", situation_of(rules, position))


def situation_of(rules: Rules, position: Position) -> str:
    lead = (position.mine - position.theirs) * (1 if rules.target_wins else -1)
    if max(position.mine, position.theirs) >= FINISH * rules.target:
        return "finish"
    if abs(lead) < FAR * rules.target:
        return "close"
    return "ahead" if lead > 0 else "behind"


def tally_of(rules: Rules, decisions: Iterable[Decision]) -> Tally:
    """Every cost counts, but only an inaccuracy or worse counts as an error."""

    def kind(decision: Decision) -> str:
        return (
            LEFT_PAIR
            if decision.left_pair
            else f"{decision.best}/{situation_of(rules, decision.position)}"
        )

    return _added({kind(d): (int(bool(d.label)), d.cost)} for d in decisions if d.cost)


def _added(tallies: Iterable[Tally]) -> Tally:
    total: Tally = {}
    for kind, (errors, cost) in chain.from_iterable(tally.items() for tally in tallies):
        before = total.get(kind, (0, 0.0))
        total[kind] = before[0] + errors, before[1] + cost
    return total


def habits_in(rules: Rules, games: Sequence[Tally]) -> list[Habit]:
    """The costliest first. An error that is made in most situations is one habit, and not four."""
    words, total, found = words_for(rules), _added(games), []

    def cost_of(kinds: list[str]) -> float:
        """For each game; or nothing, on too little evidence."""
        errors, cost = (sum(total[kind][part] for kind in kinds) for part in (0, 1))
        seen_in = sum(any(game.get(kind, (0,))[0] for kind in kinds) for game in games)
        is_sure = errors >= LEAST_ERRORS and seen_in >= LEAST_GAMES
        return cost / len(games) if is_sure and cost >= LEAST_COST * len(games) else 0.0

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
