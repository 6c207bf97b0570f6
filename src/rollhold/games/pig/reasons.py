"""Why a move in Pig is best: first the count of rolls, then what the scores add to it."""

from rollhold.games.rules import Action, Position, Rules
from rollhold.games.turn_graph import outcomes
from rollhold.games.words import count

CLEAR_GAP = 10  # a smaller lead is not worth a mention
ONE_TURN = 30  # what a good turn can make


def reason(rules: Rules, position: Position, best: Action) -> str:
    mine, _, points, dice, target = position
    ways = outcomes(rules, dice)
    gains = [outcome.points for outcome in ways.elements() if outcome.dice_left]
    losing = ways.total() - len(gains)
    wiping = sum(outcome.wipes for outcome in ways.elements())
    winning = sum(mine + points + gain >= target for gain in gains)

    risk = (
        f"{losing} of the {ways.total()} possible rolls {'loses' if losing == 1 else 'lose'} "
        f"your {count(points, 'point')}"
    )
    if wiping and mine:
        risk += f", and {wiping} of those takes your score of {mine} too"
    gain = f"The other {len(gains)} add about {sum(gains) / len(gains):.0f} each"
    if winning == len(gains):
        gain = f"The other {len(gains)} all win the game"
    elif winning and best is Action.ROLL:
        gain += f", and {winning} of them {'wins' if winning == 1 else 'win'} the game"

    if best is Action.ROLL:
        pays = sum(gains) > losing * points + wiping * mine
        why = _why_roll(position, pays, winning)
        return f"Only {risk}. {gain}. {why}" if pays else f"{risk}. {gain}. Take the risk. {why}"
    costs = sum(gains) < losing * points + wiping * mine and not winning
    if winning == len(gains):
        return f"{risk}. {_why_hold(position, costs)} You can finish on a later turn."
    return f"{risk}. {gain}. {_why_hold(position, costs)}"


def _why_roll(position: Position, pays: bool, winning: int) -> str:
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
