"""A slow, obvious solver: it plays every roll through the rules, and shares no code with ours."""

from collections import Counter
from functools import cache
from itertools import product
from operator import mul

from rollhold.games.rules import Action, Move


class SlowGame:
    """Player 0's chance from every state. `policies` are functions, or None for best play."""

    def __init__(self, rules, policies=(None, None)):
        self.policies = policies
        self.options, self.positions, first_guess = explore(rules)
        self.chance = dict(first_guess)
        self._starts = [key_of(rules, rules.start(player=player)) for player in (0, 1)]
        order = sorted(self.options, key=lambda key: (-sum(key[0]), key[3], -key[2]))
        change = 1
        while change > 1e-15:
            change = 0
            for key in order:
                chance = self._best(key)
                change, self.chance[key] = max(change, abs(chance - self.chance[key])), chance

    def by(self, key, move):
        ways = self.options[key][move]
        return sum(map(mul, ways.values(), map(self.chance.get, ways))) / ways.total()

    def _best(self, key):
        policy, options = self.policies[key[1]], self.options[key]
        if policy is None:
            return (max, min)[key[1]](self.by(key, move) for move in options)
        rolls = "stop" not in options or ("roll" in options and policy(self.positions[key]))
        return self.by(key, "roll" if rolls else "stop")

    def openings(self):
        return tuple(self.chance[start] for start in self._starts)


@cache
def rolls(dice):
    return Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=dice))


def key_of(rules, state):
    """What tells one state from another, whatever the faces are."""
    saving = rules.stop_points(state, ()) - state.points
    return state.scores, state.player, state.points, state.dice_left, saving, bool(state.faces)


@cache
def explore(rules):
    """For each state: where each of its moves leads, its position, and a guess at its chance."""
    options, positions, chances, unseen = {}, {}, {}, []

    def visit(state):
        if (key := key_of(rules, state)) not in chances:
            chances[key] = 0.5 if state.winner is None else float(state.winner == 0)
            unseen.extend([state] if state.winner is None else [])
        return key

    for scores, player in product(product(range(rules.target), repeat=2), (0, 1)):
        visit(rules.start(scores, player))
    while unseen:
        state = unseen.pop()
        key, pair = key_of(rules, state), rules.first_pair(state)
        positions[key], options[key] = rules.position(state), {}
        if state.dice_left:
            options[key]["roll"] = Counter()
            for faces, ways in rolls(state.dice_left).items():
                options[key]["roll"][visit(rules.play(state, Move(Action.ROLL, faces, pair)))] += (
                    ways
                )
        for name, taken in (("stop", pair), ("leave the pair", ())) if state.faces else ():
            options[key][name] = Counter([visit(rules.play(state, Move(Action.STOP, (), taken)))])
    return options, positions, chances
