"""The base class for every game's rules, and the immutable values that rules work on."""

from abc import ABC, abstractmethod
from bisect import bisect
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import ClassVar, NamedTuple

from rollhold.errors import IllegalMove, RollholdError, quoted
from rollhold.games.dice import FACES, Faces, check_faces

# The cap keeps games playable: two-dice Pig to 1,000 would last some 17,000 turns.
TARGETS = range(2, 301)

SEAT_COUNTS = range(2, 7)

Scores = tuple[int, ...]  # one for each seat
Places = tuple[int, ...]  # some of the dice, by their places in the row, counted from 0


class Position(NamedTuple):
    """The facts that matter when a player chooses between rolling again and stopping."""

    mine: int
    theirs: int  # at a larger table, the best-placed rival's
    points: int  # what stopping now would add
    dice_left: int  # how many dice the next roll throws
    target: int


class Outcome(NamedTuple):
    """What one roll does to the turn. It does not depend on the scores."""

    points: int
    dice_left: int  # 0 when the turn can have no more rolls
    adds: bool = False  # whether the points are added to the turn's points, or replace them
    wipes: bool = False  # whether the player's whole score goes back to 0
    pair_points: int = 0  # extra points for a player who stops without setting the pair aside

    def points_after(self, points: int) -> int:
        """Return the turn's points after this roll, given its points before."""
        return self.points + (points if self.adds else 0)


class State(NamedTuple):
    """The whole of a game at one moment. Players are numbered from 0."""

    scores: Scores
    player: int
    dice_left: int
    points: int = 0
    faces: Faces = ()  # empty until the turn's first roll
    aside: Places = ()  # the dice set aside on earlier rolls
    winner: int | None = None

    @property
    def has_choice(self) -> bool:
        """Whether the player may either roll again or stop."""
        return bool(self.faces and self.dice_left)

    @property
    def forced(self) -> "Action | None":
        """The only legal action, or None if the player has a choice."""
        if self.has_choice:
            return None
        return Action.STOP if self.faces else Action.ROLL


class Action(StrEnum):
    """The two things that a player can do."""

    ROLL = "roll"
    STOP = "stop"

    @classmethod
    def of(cls, roll_again: bool) -> "Action":
        """Turn an answer to "roll again?" into an action."""
        return cls.ROLL if roll_again else cls.STOP

    def __repr__(self) -> str:
        return repr(self.value)  # to users' programs, an action is a string


class Move(NamedTuple):
    """An action, together with everything that is needed to replay it."""

    action: Action
    faces: Faces = ()  # the faces that came up, if the action is a roll
    pair: Places = ()  # the dice that were set aside just before the action
    helped: bool = False  # whether the player chose it with the coach's help

    @property
    def is_roll(self) -> bool:
        return self.action is Action.ROLL


@dataclass(frozen=True)
class Rules(ABC):
    """The rules of one game, with its target and variant.

    A new game supplies `dice` and `outcome`. A game in which pairs are set aside also overrides
    `has_pairs`, `pairs`, `stop_points`, `check` and `after_roll`.

    The solver relies on these promises, and refuses a game that breaks any of the last three:

    - Every method is a pure function. Rules never roll dice, print or wait.
    - `after_roll` does exactly what `outcome` says, because the solver reads only `outcome`.
    - Points are never negative. A roll that wipes the score ends the turn, with no points.
    - A roll may give dice back, but never leaves more than a turn starts with.
    - A turn cannot go on for ever, and never comes back to the same points and dice.
    """

    name: ClassVar[str]
    variants: ClassVar[tuple[str, ...]] = ()
    has_pairs: ClassVar[bool] = False
    target_wins: ClassVar[bool]  # whether reaching the target wins, or puts the player out

    target: int
    variant: str | None = None

    def __post_init__(self) -> None:
        if type(self.target) is not int or self.target not in TARGETS:
            raise RollholdError(
                f"The target must be a whole number from {TARGETS[0]} to {TARGETS[-1]}, "
                f"not {quoted(self.target)}."
            )
        if self.variants:
            object.__setattr__(self, "variant", self._known_variant())
        elif self.variant is not None:
            raise RollholdError(f"{self.name.title()} has no variants: leave the variant out.")

    def _known_variant(self) -> str:
        """Return the variant's name in lower case, or refuse one that the game does not have."""
        if (variant := str(self.variant).lower()) not in self.variants:
            raise RollholdError(
                f"{self.name.title()} has no variant {quoted(self.variant)}: "
                f"choose from {', '.join(self.variants)}."
            )
        return variant

    @property
    @abstractmethod
    def dice(self) -> int:
        """How many dice a turn's first roll throws."""

    @abstractmethod
    def outcome(self, faces: Faces) -> Outcome:
        """Say what a roll of these faces does. Their order must not matter."""

    def after_roll(self, state: State, move: Move) -> State:
        """Return the state after a legal roll. The turn ends if it has no dice left, or has won."""
        outcome = self.outcome(move.faces)
        score = 0 if outcome.wipes else state.scores[state.player]
        points = outcome.points_after(state.points)
        if not outcome.dice_left or (self.target_wins and score + points >= self.target):
            return self._end_turn(state, score + points)
        return state._replace(points=points, faces=move.faces, dice_left=outcome.dice_left)

    def pairs(self, state: State) -> list[Places]:
        """List the pairs that may be set aside now, with the lowest-numbered dice first."""
        return []

    def first_pair(self, state: State) -> Places:
        """Return the pair that the computer would set aside, or () if there is none."""
        return next(iter(self.pairs(state)), ())

    def stop_points(self, state: State, pair: Places) -> int:
        """Return what the player scores by stopping now, with `pair` set aside."""
        return state.points

    def start(self, scores: Scores = (0, 0), player: int = 0) -> State:
        """Return the state at the start of a player's turn. Impossible scores are refused."""
        if len(scores) not in SEAT_COUNTS:
            raise RollholdError(f"Give two to six scores, one for each seat, not {len(scores)}.")
        for score in scores:
            if type(score) is not int or not 0 <= score < self.target:
                raise RollholdError(
                    f"A score must be a whole number from 0 to {self.target - 1}, "
                    f"under the target, not {quoted(score)}."
                )
        return State(tuple(scores), player, self.dice)

    def still_in(self, scores: Scores) -> list[int]:
        """List the players who are not out."""
        return [at for at, score in enumerate(scores) if self.target_wins or score < self.target]

    def is_exact(self, state: State) -> bool:
        """Whether the solver knows the exact chances here, which needs just two players left."""
        return len(state.scores) == 2 or len(self.still_in(state.scores)) <= 2

    def rival(self, state: State) -> int:
        """Return the opponent who is closest to winning."""
        if len(state.scores) == 2:
            return 1 - state.player
        others = (player for player in range(len(state.scores)) if player != state.player)
        return (max if self.target_wins else min)(others, key=state.scores.__getitem__)

    def position(self, state: State) -> Position:
        """Describe the state as the player whose turn it is sees it."""
        mine, theirs = state.scores[state.player], state.scores[self.rival(state)]
        return Position(mine, theirs, state.points, state.dice_left, self.target)

    def play(self, state: State, move: Move) -> State:
        """Return the state after a move. Raise IllegalMove if the rules forbid it."""
        self.check(state, move.action, move.pair)
        if not move.is_roll:
            taken = self.stop_points(state, move.pair)
            return self._end_turn(state, state.scores[state.player] + taken)
        if len(check_faces(move.faces)) != state.dice_left:
            due = "1 die" if state.dice_left == 1 else f"{state.dice_left} dice"
            raise IllegalMove(f"This roll throws {due}, not {len(move.faces)}.")
        return self.after_roll(state, move)

    def check(self, state: State, action: Action, pair: Places) -> None:
        """Raise IllegalMove, with the reason, unless the action is allowed now."""
        if state.winner is not None:
            raise IllegalMove("The game is over.")
        if pair and pair not in self.pairs(state):
            raise IllegalMove("Those dice are not a pair that can be set aside.")
        if action is Action.STOP and not state.faces:
            raise IllegalMove("Roll first: a turn has at least one roll.")

    def _end_turn(self, state: State, score: int) -> State:
        """Give the player their new score, pass the turn on, and see whether anyone has won."""
        me, winner = state.player, None
        scores = (*state.scores[:me], score, *state.scores[me + 1 :])
        left = self.still_in(scores)
        following = left[bisect(left, me) % len(left)]  # the next who is still in, going round
        if score >= self.target and (self.target_wins or len(left) == 1):
            winner = me if self.target_wins else following
        return State(scores, following, self.dice, winner=winner)


class Step(NamedTuple):
    """A move, with the states before and after it."""

    before: State
    move: Move
    after: State

    @property
    def player(self) -> int:
        return self.before.player

    @property
    def ends_turn(self) -> bool:
        return self.after.player != self.player

    @property
    def faces(self) -> Faces:
        """The faces on show after the move. A roll that ends a turn stays on show."""
        return self.after.faces or self.move.faces

    @property
    def gain(self) -> int:
        """How much the move changed the player's score."""
        return self.after.scores[self.player] - self.before.scores[self.player]

    @property
    def loses_round(self) -> bool:
        """Whether this was a roll that ended the turn with no points."""
        return self.move.is_roll and self.ends_turn and self.gain <= 0


@lru_cache(maxsize=32)
def outcomes(rules: Rules, dice: int) -> Counter[Outcome]:
    """Count how many of the 6 ** dice equally likely rolls have each outcome."""
    ways: Counter[Outcome] = Counter()
    for faces in combinations_with_replacement(FACES, dice):
        orders = factorial(dice) // prod(factorial(faces.count(face)) for face in set(faces))
        ways[rules.outcome(faces)] += orders
    return ways
