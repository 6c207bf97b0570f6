"""What the rules of any game offer: frozen values, and pure functions on them."""

from abc import ABC, abstractmethod
from bisect import bisect
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, NamedTuple

from rollhold.errors import IllegalMove, RollholdError, quoted
from rollhold.games.dice import Faces, check_faces

# The cap keeps games playable: two-dice Pig to 1,000 would last some 17,000 turns.
TARGETS = range(2, 301)

SEAT_COUNTS = range(2, 7)

Scores = tuple[int, ...]  # one for each seat
Places = tuple[int, ...]  # dice, by where they lie on the table, from 0


class Position(NamedTuple):
    """All that matters to the choice between rolling again and stopping."""

    mine: int
    theirs: int  # at a larger table, the best-placed rival's
    points: int  # what stopping now would add
    dice_left: int  # how many dice the next roll throws
    target: int


class Outcome(NamedTuple):
    """What a roll does to a turn, whatever the scores."""

    points: int
    dice_left: int  # 0 when the turn can have no more rolls
    adds: bool = False  # the points go on top of the turn's, and do not replace them
    wipes: bool = False  # the banked score is lost
    saved: int = 0  # the further points taken by a player who leaves the pair lying

    def onto(self, points: int) -> int:
        """The turn's points after this roll, given its points before."""
        return self.points + (points if self.adds else 0)


class State(NamedTuple):
    """A game at one moment. Players count from 0."""

    scores: Scores
    player: int
    dice_left: int
    points: int = 0
    faces: Faces = ()  # empty until the turn's first roll
    aside: Places = ()  # the dice set aside on earlier rolls
    winner: int | None = None

    @property
    def has_choice(self) -> bool:
        return bool(self.faces and self.dice_left)

    @property
    def forced(self) -> "Action | None":
        """The only action, where there is no choice."""
        if self.has_choice:
            return None
        return Action.STOP if self.faces else Action.ROLL


class Action(StrEnum):
    """The two things that a player can do."""

    ROLL = "roll"
    STOP = "stop"

    @classmethod
    def of(cls, roll_again: bool) -> "Action":
        """A bot's answer as an action."""
        return cls.ROLL if roll_again else cls.STOP

    def __repr__(self) -> str:
        return repr(self.value)  # to users' programs, an action is a string


class Move(NamedTuple):
    """An action, with all that it takes to replay it."""

    action: Action
    faces: Faces = ()  # that a roll threw
    pair: Places = ()  # set aside first
    helped: bool = False  # chosen with the coach's help

    @property
    def is_roll(self) -> bool:
        return self.action is Action.ROLL


@dataclass(frozen=True)
class Rules(ABC):
    """One game with its settings.

    A game supplies `dice`, `outcome` and `_land`; one with pairs also overrides `pairs`,
    `has_pairs`, `stop_points` and `check`. It must keep these promises, on which the solver rests:

    - Every method is pure. Rules never roll, print or wait.
    - `_land` does just what `outcome` says, since the solver reads only `outcome`.
    - A turn changes only the mover's score, and raises it, keeps it or wipes it.
    - A turn cannot go on for ever: each roll that leaves a choice adds points or uses up dice.
    """

    name: ClassVar[str]
    variants: ClassVar[tuple[str, ...]] = ()
    has_pairs: ClassVar[bool] = False
    target_wins: ClassVar[bool]  # if not, whoever reaches the target is out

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
        """What these faces do. Their order must not matter."""

    @abstractmethod
    def _land(self, state: State, move: Move) -> State:
        """The state after a legal roll."""

    def pairs(self, state: State) -> list[Places]:
        """The pairs that may be set aside now, lowest-numbered dice first."""
        return []

    def first_pair(self, state: State) -> Places:
        """The pair that the computer would take, or none."""
        return next(iter(self.pairs(state)), ())

    def stop_points(self, state: State, pair: Places) -> int:
        """What stopping adds to the score."""
        return state.points

    def start(self, scores: Scores = (0, 0), player: int = 0) -> State:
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
        return [at for at, score in enumerate(scores) if self.target_wins or score < self.target]

    def is_exact(self, state: State) -> bool:
        """Whether the solver knows the chances here. It does only for two players."""
        return len(state.scores) == 2 or len(self.still_in(state.scores)) <= 2

    def rival(self, state: State) -> int:
        """The best placed of the other players."""
        if len(state.scores) == 2:
            return 1 - state.player
        others = (player for player in range(len(state.scores)) if player != state.player)
        return (max if self.target_wins else min)(others, key=state.scores.__getitem__)

    def position(self, state: State) -> Position:
        mine, theirs = state.scores[state.player], state.scores[self.rival(state)]
        return Position(mine, theirs, state.points, state.dice_left, self.target)

    def play(self, state: State, move: Move) -> State:
        """The state after a move. An illegal one raises IllegalMove."""
        self.check(state, move.action, move.pair)
        if not move.is_roll:
            taken = self.stop_points(state, move.pair)
            return self._end_turn(state, state.scores[state.player] + taken)
        if len(check_faces(move.faces)) != state.dice_left:
            due = "1 die" if state.dice_left == 1 else f"{state.dice_left} dice"
            raise IllegalMove(f"This roll throws {due}, not {len(move.faces)}.")
        return self._land(state, move)

    def check(self, state: State, action: Action, pair: Places) -> None:
        """Raise IllegalMove, with the reason, unless the action is allowed now."""
        if state.winner is not None:
            raise IllegalMove("The game is over.")
        if pair and pair not in self.pairs(state):
            raise IllegalMove("Those dice are not a pair that can be set aside.")
        if action is Action.STOP and not state.faces:
            raise IllegalMove("Roll first: a turn has at least one roll.")

    def _end_turn(self, state: State, score: int) -> State:
        me, winner = state.player, None
        scores = (*state.scores[:me], score, *state.scores[me + 1 :])
        left = self.still_in(scores)
        following = left[bisect(left, me) % len(left)]
        if score >= self.target and (self.target_wins or len(left) == 1):
            winner = me if self.target_wins else following
        return State(scores, following, self.dice, winner=winner)


class Step(NamedTuple):
    """A move, with the game before and after it."""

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
        """The dice that the move leaves on show: a roll that ends a turn stays to be read."""
        return self.after.faces or self.move.faces

    @property
    def gain(self) -> int:
        return self.after.scores[self.player] - self.before.scores[self.player]

    @property
    def loses_round(self) -> bool:
        return self.move.is_roll and self.ends_turn and self.gain <= 0
