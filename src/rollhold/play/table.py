"""A game in progress, which can be played one move at a time."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain, islice, takewhile
from typing import Any

from rollhold.errors import IllegalMove
from rollhold.games import (
    Action,
    Dice,
    Faces,
    Move,
    Places,
    Position,
    Rules,
    Scores,
    State,
    Step,
    random_faces,
)
from rollhold.play.game import Game, LiveGame, Seat, with_dice, with_person_renamed
from rollhold.play.names import default_name


class Table:
    """Holds a game and its dice, and makes its moves. A move that is refused changes nothing."""

    def __init__(self, live: LiveGame) -> None:
        self._newcomers: dict[int, Seat] = {}  # in the seats in which they have yet to move
        self._load(live)

    def _load(self, live: LiveGame) -> None:
        """Replay a game's moves, and skip the faces that they have used."""
        self.live, self.rules, self.steps = live, live.game.rules, live.game.replay()
        rolled = sum(len(move.faces) for move in live.game.moves)
        self._dice = Dice(islice(chain(live.given_faces, random_faces(live.stream)), rolled, None))

    @property
    def game(self) -> Game:
        return self.live.game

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
        """Whether the turn has a roll left. In Sevens, a pair may have to be picked first."""
        return self.winner is None and self.state.dice_left > 0

    @property
    def can_stop(self) -> bool:
        return bool(self.state.faces)

    @property
    def seat(self) -> Seat:
        """The seat whose turn it is."""
        return self.seats[self.player]

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Who sits in each seat now. The game has whoever last moved there."""
        return tuple(self._newcomers.get(at, seat) for at, seat in enumerate(self.game.seats))

    @property
    def is_after_undo(self) -> bool:
        """Whether a move from the game as it now stands has been taken back."""
        line = self.game.line_of_play
        return any(undone.startswith(line) and undone != line for undone in self.live.undone)

    @property
    def person_to_play(self) -> bool:
        return self.winner is None and self.seat.is_person

    @property
    def pair(self) -> Places:
        """The picked dice if they make a pair, and otherwise ()."""
        return self.game.picked if self.game.picked in self.rules.pairs(self.state) else ()

    @property
    def stop_points(self) -> int:
        return self.rules.stop_points(self.state, self.pair)

    @property
    def pickable(self) -> set[int]:
        """The places of the dice that would start or complete a pair."""
        picked = set(self.game.picked)
        pairs = [pair for pair in self.rules.pairs(self.state) if picked <= set(pair)]
        return set(chain(*pairs)) - picked

    def pick(self, place: int) -> None:
        """Pick a die, or release it if it is picked."""
        if place not in self.pickable and place not in self.game.picked:
            raise IllegalMove(self._why_not_pickable(place))
        self._change(replace(self.game, picked=tuple(sorted(set(self.game.picked) ^ {place}))))

    def pick_pair(self) -> None:
        """Pick the first pair, if there is one and none is picked."""
        if (pair := self.rules.first_pair(self.state)) and not self.pair:
            self._change(replace(self.game, picked=pair))

    @property
    def has_help(self) -> bool:
        """Whether the person to play has had help in this turn. Help lasts until the turn ends."""
        this_turn = takewhile(lambda step: not step.ends_turn, reversed(self.steps))
        return self.live.hinted or any(step.move.helped for step in this_turn)

    def note_help(self) -> None:
        """Record that the person to play, or else the next person to play, has had help."""
        if self.winner is None and not self.has_help:
            self._change(self.game, hinted=True)

    def roll(self) -> Faces:
        """Roll Rollhold's own dice, and return their faces."""
        self.rules.check(self.state, Action.ROLL, self.pair)
        if self.game.real_dice:
            raise IllegalMove("This game has real dice: roll them, and enter their faces.")
        count = self.state.dice_left
        self._play(Action.ROLL, self._dice.peek(count))
        return self._dice.roll(count)  # last, so that a refused move uses up no faces

    def enter(self, faces: Faces) -> None:
        """Make a roll with the faces that real dice have shown."""
        if not self.game.real_dice:
            raise IllegalMove("Rollhold rolls the dice in this game.")
        self._play(Action.ROLL, faces)

    def undo(self) -> None:
        """Take back the last move of a game with real dice."""
        game, undone = self.game, self.live.undone
        if not game.real_dice:
            raise IllegalMove("Rollhold's own dice are never taken back.")
        if not game.moves:
            raise IllegalMove("There is no move to take back.")
        if not any(line.startswith(game.line_of_play) for line in undone):
            undone += (game.line_of_play,)
        last = self.steps[-1]
        hinted = last.move.helped or (self.live.hinted and not self._ends_persons_turn(last))
        self._change(
            replace(game, moves=game.moves[:-1], picked=last.move.pair),
            hinted=hinted,
            undone=undone,
        )
        self.steps.pop()

    def reseat(self, seats: tuple[Seat, ...]) -> None:
        """Go on with other players. The game is marked only once two have moved in one seat."""
        moved, old = {step.player for step in self.steps}, self.game.seats
        at_once = tuple(old[at] if at in moved else seat for at, seat in enumerate(seats))
        if at_once != old and len({seat.key for seat in at_once}) == len(old):
            self._change(replace(self.game, seats=at_once))
        self._newcomers = {at: s for at, s in enumerate(seats) if s != self.game.seats[at]}

    def rename(self, old: str, new: str) -> None:
        """Call a person by another name in this game."""
        self._change(with_person_renamed(self.game, old, new))

    def stop(self) -> None:
        self._play(Action.STOP)

    def act(self, action: Action) -> None:
        """Roll or stop."""
        if action is Action.ROLL:
            self.roll()
        else:
            self.stop()

    def play(self, roll_again: Callable[[Position], bool]) -> None:
        """Make one move for any player: pick a pair, and ask `roll_again` if there is a choice."""
        self.pick_pair()
        self.act(self.state.forced or Action.of(roll_again(self.position)))

    def _play(self, action: Action, faces: Faces = ()) -> None:
        """Check a move against the rules, and add it to the game."""
        state = self.state
        move = Move(
            action, faces, self.pair, state.has_choice and self.seat.is_person and self.has_help
        )
        step = Step(state, move, self.rules.play(state, move))
        hinted = self.live.hinted and not (move.helped or self._ends_persons_turn(step))
        game = replace(self.game, moves=(*self.game.moves, move), picked=())
        if self.player in self._newcomers:
            game = replace(game, seats=self.seats, changed_hands=True)
        self._change(game, hinted=hinted)
        self._newcomers = {at: s for at, s in self._newcomers.items() if s != game.seats[at]}
        self.steps.append(step)

    def _ends_persons_turn(self, step: Step) -> bool:
        return step.ends_turn and self.seats[step.player].is_person

    def _change(self, game: Game, **changes: Any) -> None:
        """Replace the game, and any other fields of `live`, once they have been saved."""
        live = replace(self.live, game=game, **changes)
        self._save(live)
        self.live = live

    def _save(self, live: LiveGame) -> None:
        """Do nothing. A subclass saves each change here, and may refuse it by raising."""

    def _why_not_pickable(self, place: int) -> str:
        """Explain to the player why this die cannot be picked."""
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


def new_game(
    rules: Rules,
    *,
    scores: Scores = (0, 0),
    seed: int | None = None,
    dice: Iterable[int] | str = (),
) -> Table:
    """Start a game to step through from code. It has a seat for each score, and is not stored."""
    seats = tuple(Seat(default_name(player)) for player, _ in enumerate(rules.start(scores).scores))
    return Table(with_dice(Game(rules, seats, scores=tuple(scores)), seed, dice))
