"""A game in progress."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain, islice

from rollhold.errors import IllegalMove
from rollhold.games.dice import Dice, Faces, check_faces, random_faces, read_faces
from rollhold.games.rules import Action, Move, Places, Position, Rules, Scores, State, Step
from rollhold.play.game import Game, Seat
from rollhold.play.names import usual_name


class Table:
    """Holds the game and its dice. A move that is refused changes nothing."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.rules = game.rules
        self.steps = game.replay()
        rolled = sum(len(move.faces) for move in game.moves)
        self._dice = Dice(islice(chain(game.faces, random_faces(game.stream)), rolled, None))

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else self.game.start

    @property
    def scores(self) -> Scores:
        return self.state.scores

    @property
    def player(self) -> int:
        return self.state.player

    @property
    def winner(self) -> int | None:
        return self.state.winner

    @property
    def position(self) -> Position:
        return self.rules.position(self.state)

    @property
    def can_roll(self) -> bool:
        """Whether the turn has a roll left. It may need a pair picked first."""
        return self.winner is None and self.state.dice_left > 0

    @property
    def can_stop(self) -> bool:
        return bool(self.state.faces)

    @property
    def seat(self) -> Seat:
        """Whose turn it is."""
        return self.game.seats[self.player]

    @property
    def person_to_play(self) -> bool:
        return self.winner is None and self.seat.is_person

    @property
    def pair(self) -> Places:
        """The picked dice, once they make a pair."""
        return self.game.picked if self.game.picked in self.rules.pairs(self.state) else ()

    @property
    def stop_points(self) -> int:
        return self.rules.stop_points(self.state, self.pair)

    @property
    def pickable(self) -> set[int]:
        """The dice that would start or complete a pair."""
        picked = set(self.game.picked)
        pairs = [pair for pair in self.rules.pairs(self.state) if picked <= set(pair)]
        return set(chain(*pairs)) - picked

    def pick(self, place: int) -> None:
        """Pick a die, or release it."""
        if place not in self.pickable and place not in self.game.picked:
            raise IllegalMove(self._why_not_pickable(place))
        self._keep(replace(self.game, picked=tuple(sorted(set(self.game.picked) ^ {place}))))

    def pick_pair(self) -> None:
        """Pick the first pair, if there is one and none is picked."""
        if (pair := self.rules.first_pair(self.state)) and not self.pair:
            self._keep(replace(self.game, picked=pair))

    def note_help(self) -> None:
        """Mark the next decision as made with the coach's help."""
        if self.state.has_choice and not self.game.hinted:
            self._keep(replace(self.game, hinted=True))

    def roll(self) -> Faces:
        self.rules.check(self.state, Action.ROLL, self.pair)
        if self.game.real_dice:
            raise IllegalMove("This game has real dice: roll them, and enter their faces.")
        count = self.state.dice_left
        self._play(Action.ROLL, self._dice.peek(count))
        return self._dice.roll(count)  # only now, as a move that is refused must use no faces

    def enter(self, faces: Faces) -> None:
        """A roll of real dice."""
        if not self.game.real_dice:
            raise IllegalMove("Rollhold rolls the dice in this game.")
        self._play(Action.ROLL, faces)

    def undo(self) -> None:
        game = self.game
        if not game.real_dice:
            raise IllegalMove("Rollhold's own dice are never taken back.")
        if not game.moves:
            raise IllegalMove("There is no move to take back.")
        is_known = any(line.startswith(game.line_of_play) for line in game.undone)
        undone = game.undone if is_known else (*game.undone, game.line_of_play)
        last = game.moves[-1]
        self._keep(
            replace(
                game, moves=game.moves[:-1], picked=last.pair, hinted=last.helped, undone=undone
            )
        )
        self.steps.pop()

    def reseat(self, player: int, seat: Seat) -> None:
        seats = self.game.seats
        self._keep(replace(self.game, seats=(*seats[:player], seat, *seats[player + 1 :])))

    def stop(self) -> None:
        self._play(Action.STOP)

    def act(self, action: Action) -> None:
        if action is Action.ROLL:
            self.roll()
        else:
            self.stop()

    def play(self, roll_again: Callable[[Position], bool]) -> None:
        """Make one move: pick a pair that is there, and ask `roll_again` if there is a choice."""
        self.pick_pair()
        self.act(self.state.forced or Action.of(roll_again(self.position)))

    def _play(self, action: Action, faces: Faces = ()) -> None:
        move = Move(action, faces, self.pair, self.game.hinted)
        step = Step(self.state, move, self.rules.play(self.state, move))
        self._keep(replace(self.game, moves=(*self.game.moves, move), picked=(), hinted=False))
        self.steps.append(step)

    def _keep(self, game: Game) -> None:
        self._save(game)
        self.game = game

    def _save(self, game: Game) -> None:
        """Gets every change before it takes effect, and may refuse it by raising."""

    def _why_not_pickable(self, place: int) -> str:
        state = self.state
        if place in state.aside:
            return "That die was set aside on an earlier roll, and stays aside."
        if not self.rules.pairs(state):
            return "There is no pair to pick now."
        if self.pair:
            return "One pair for each roll. Release a picked die to choose another."
        if self.game.picked:
            return f"That die makes no pair with the {state.faces[self.game.picked[0]]}."
        return "That die has no partner. Pick one of the marked dice."


def with_dice(game: Game, seed: int | None, dice: Iterable[int] | str) -> Game:
    """The game with the user's choice of dice: the given faces first, then the seed's."""
    faces = read_faces(dice) if isinstance(dice, str) else check_faces(dice)
    stream = game.stream if seed is None else seed
    return replace(game, seed=seed, stream=stream, faces=faces, given_dice=bool(faces))


def new_game(
    rules: Rules,
    *,
    scores: Scores = (0, 0),
    seed: int | None = None,
    dice: Iterable[int] | str = (),
) -> Table:
    """A game to step through from code. It has a seat for each score, and is not stored."""
    seats = tuple(Seat(usual_name(player)) for player, _ in enumerate(rules.start(scores).scores))
    return Table(with_dice(Game(rules, seats, scores=tuple(scores)), seed, dice))
