"""A slow, obvious solver: it plays every roll through the rules, and shares no code with ours."""

from collections import Counter
from functools import cache
from itertools import product

from rollhold.games.rules import Action, Move


class SlowGame:
    """Player 0's chance from every state. `policies` are functions, or None for best play."""

    def __init__(self, rules, policies=(None, None)):
        self.rules, self.policies = rules, policies
        self.options, self.chance = {}, {}
        scores = product(range(rules.target), repeat=2)
        self._explore([rules.start(pair, player) for pair in scores for player in (0, 1)])
        order = sorted(self.options, key=lambda key: (-sum(key[0]), key[3], -key[2]))
        change = 1
        while change > 1e-15:
            change = 0
            for key in order:
                chance = self._best(key)
                change, self.chance[key] = max(change, abs(chance - self.chance[key])), chance

    def key(self, state):
        saving = self.rules.stop_points(state, ()) - state.points
        return state.scores, state.player, state.points, state.dice_left, saving, bool(state.faces)

    def by(self, key, move):
        ways_to_land = self.options[key][move]
        return (
            sum(ways * self.chance[to] for to, ways in ways_to_land.items()) / ways_to_land.total()
        )

    def _best(self, key):
        policy, options = self.policies[key[1]], self.options[key]
        if policy is None:
            return (max, min)[key[1]](self.by(key, move) for move in options)
        rolls = "stop" not in options or ("roll" in options and policy(self.positions[key]))
        return self.by(key, "roll" if rolls else "stop")

    def _explore(self, states):
        self.positions, rules = {}, self.rules
        while states:
            state = states.pop()
            if (key := self.key(state)) in self.chance:
                continue
            self.chance[key] = 0.5 if state.winner is None else float(state.winner == 0)
            if state.winner is not None:
                continue
            pair, moves = next(iter(rules.pairs(state)), ()), {}
            if state.dice_left:
                moves["roll"] = {
                    Move(Action.ROLL, faces, pair): n for faces, n in rolls(state.dice_left).items()
                }
            if state.faces:
                moves["stop"], moves["leave the pair"] = (
                    {Move(Action.STOP, (), pair): 1},
                    {Move(Action.STOP): 1},
                )
            self.positions[key], self.options[key] = rules.position(state), {}
            for name, ways in moves.items():
                ways_to_land = self.options[key][name] = Counter()
                for move, number in ways.items():
                    states.append(rules.play(state, move))
                    ways_to_land[self.key(states[-1])] += number

    def openings(self):
        return tuple(self.chance[self.key(self.rules.start(player=player))] for player in (0, 1))


@cache
def rolls(dice):
    return Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=dice))
