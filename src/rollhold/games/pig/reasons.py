"""Explains the best move in Pig: first what the next roll can do, then what the scores mean."""

from typing import NamedTuple

from rollhold.games.rules import Action, Position, Rules, outcomes
from rollhold.games.words import count

CLEAR_GAP = 10  # a smaller lead is not worth a mention
ONE_TURN = 30  # the points that a good turn makes


class _Rolls(NamedTuple):
    """All the ways that the next roll can fall, counted."""

    gains: list[int]  # the points of each roll that keeps the turn going
    losing: int  # how many rolls lose the round
    wiping: int  # how many of those also lose the score
    winning: int  # how many rolls win the game


def _count_rolls(rules: Rules, position: Position) -> _Rolls:
    ways = outcomes(rules, position.dice_left)
    gains = [outcome.points for outcome in ways.elements() if outcome.dice_left]
    wiping = sum(outcome.wipes for outcome in ways.elements())
    winning = sum(position.mine + position.points + gain >= position.target for gain in gains)
    return _Rolls(gains, ways.total() - len(gains), wiping, winning)


def _describe_loss(rolls: _Rolls, position: Position) -> str:
    """Say how many rolls lose the round, and how many lose the score too."""
    gains, losing, wiping, _ = rolls
    loss = (
        f"{losing} of the {losing + len(gains)} possible rolls "
        f"{'loses' if losing == 1 else 'lose'} "
        f"your {count(position.points, 'point')}"
    )
    if wiping and position.mine:
        loss += f", and {wiping} of those takes your score of {position.mine} too"
    return loss


def _describe_gain(rolls: _Rolls, with_wins: bool) -> str:
    """Say what the other rolls add and, `with_wins`, how many of them win the game."""
    gains, winning = rolls.gains, rolls.winning
    if winning == len(gains):
        return f"The other {len(gains)} all win the game"
    gain = f"The other {len(gains)} add about {sum(gains) / len(gains):.0f} each"
    if winning and with_wins:
        gain += f", and {winning} of them {'wins' if winning == 1 else 'win'} the game"
    return gain


def risk(rules: Rules, position: Position) -> str:
    """Describe what the next roll can lose and gain."""
    rolls = _count_rolls(rules, position)
    return f"{_describe_loss(rolls, position)}. {_describe_gain(rolls, with_wins=True)}."


def reason(rules: Rules, position: Position, best: Action) -> str:
    """Explain the best action, in three or four sentences."""
    mine, points = position.mine, position.points
    gains, losing, wiping, winning = rolls = _count_rolls(rules, position)
    risk, gain = (
        _describe_loss(rolls, position),
        _describe_gain(rolls, with_wins=best is Action.ROLL),
    )
    if best is Action.ROLL:
        pays = sum(gains) > losing * points + wiping * mine
        why = _why_roll(position, pays, winning)
        return f"Only {risk}. {gain}. {why}" if pays else f"{risk}. {gain}. Take the risk. {why}"
    costs = sum(gains) < losing * points + wiping * mine and not winning
    if winning == len(gains):
        return f"{risk}. {_why_hold(position, costs)} You can finish on a later turn."
    return f"{risk}. {gain}. {_why_hold(position, costs)}"


def _why_roll(position: Position, pays: bool, winning: int) -> str:
    """Say why the scores call for a roll. `pays` is whether a roll gains points on average."""
    mine, theirs, points, _, target = position
    need, their_need, behind = target - mine - points, target - theirs, theirs - mine - points
    worth = "So a roll gains more than it risks. " if pays and not winning else ""
    if their_need <= ONE_TURN:
        return f"{worth}Your opponent needs just {their_need} more, so this turn must count."
    if winning or need <= ONE_TURN / 2:
        return f"{worth}You need just {need} more, and holding gives your opponent another turn."
    if behind >= CLEAR_GAP or (behind > 0 and not pays):
        return f"{worth}Holding would leave you {behind} behind, so you need a bigger turn."
    if not pays:
        return f"You still need {need}, and a bigger turn now helps you to get there first."
    if mine - theirs >= CLEAR_GAP:
        return f"{worth}Keep building your lead of {mine - theirs}."
    return f"{worth}You still need {need}, so keep collecting."


def _why_hold(position: Position, costs: bool) -> str:
    """Say why the scores call for holding. `costs` is whether a roll loses points on average."""
    mine, theirs, points, _, target = position
    banked, ahead = mine + points, mine + points - theirs
    worth = "So a roll risks more than it gains. " if costs else ""
    if ahead > 0 and costs:
        return f"{worth}Holding puts you {ahead} ahead."
    if ahead > 0:
        return f"Holding puts you {ahead} ahead, and that is worth more than a bigger round."
    if ahead == 0:
        return f"{worth}Holding brings you level, at {banked} each."
    if target - banked <= ONE_TURN + CLEAR_GAP:
        return f"{worth}Holding takes you to {banked}, where one good turn can win."
    if target - theirs <= ONE_TURN:
        return f"{worth}Holding makes sure of {banked}, which is your best hope of catching up."
    return f"{worth}Holding cuts the gap to {-ahead}."
