"""Runs one game for any front end: requests go in, and a view comes out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from rollhold.app.preferences import Preferences
from rollhold.app.reviews import is_quick, keep_grades
from rollhold.app.tips import Tips
from rollhold.app.view import Question, View, view_of
from rollhold.coach.hints import hint, warning
from rollhold.coach.review import Review, review
from rollhold.errors import BrokenBot, ChangedElsewhere, IllegalMove, RollholdError
from rollhold.games import words_for
from rollhold.games.dice import Faces, check_faces, read_faces
from rollhold.games.rules import Action, Move
from rollhold.games.words import count
from rollhold.play.game import Game, Seat
from rollhold.play.names import short
from rollhold.play.table import Table
from rollhold.players import STAND_IN, needs_stand_in, player_in
from rollhold.players.player import Player
from rollhold.progress import Progress, no_progress
from rollhold.storage.saved_table import SavedTable
from rollhold.storage.store import Store

if TYPE_CHECKING:
    from rollhold.solver.solution import Solution


Thought = Action | BrokenBot  # what a computer player has decided, or why it could not


class Referee:
    """Saves the game, plays the computer's seats, and brings in the coach.

    It has no clock, thread or widget. After each request, a front end draws `view()`, and then:

    - if `view().due`, calls `play(think())`, after whatever pause suits its players;
    - if `wants_solution`, calls `use(solve(rules))`.

    `think` and `solve` can be slow. They change nothing, so they may run on another thread.
    No request raises an error: one that is refused says why in the view.
    """

    def __init__(self, table: Table, store: Store | None = None, tips: bool = True) -> None:
        """With no store there are no tips or grades, and the table need not save."""
        self.table, self._store = table, store
        self.rules = table.rules
        self._preferences = Preferences()
        self._players = self._computer_players()
        self._tips = Tips(store) if store and tips else None
        self.review: Review | None = None  # once the game is over and solved
        self._solution: Solution | None = None
        self._paused = self._computer_rolls = False  # the second waits for its real dice
        self._hint_asked = self._person_has_moved = self._saw_help = False
        self._refusal = self._fault = ""
        self._question: Question | None = None
        with self._request():
            self._settle()

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def number(self) -> int | None:
        """The game's number in the store, if every move is there."""
        return self.table.number if isinstance(self.table, SavedTable) else None

    @property
    def notices(self) -> list[str]:
        """What to tell the players as they sit down."""
        return [
            f"An imported game never runs its bot, so {STAND_IN} plays for {seat.computer}."
            for seat in filter(needs_stand_in, self.game.seats)
        ]

    def view(self) -> View:
        table, solution = self.table, self._solution
        passes_by_itself = self._preferences.pick_pairs and table.state.forced is Action.STOP
        automatic = table.winner is None and (passes_by_itself or not table.seat.is_person)
        view = view_of(table)._replace(
            due=automatic and not (self._paused or self._faces_wanted),
            paused=automatic and self._paused and not self._faces_wanted,
            faces_wanted=self._faces_wanted,
            refusal=self._refusal,
            fault=self._fault,
            question=self._question,
            tip=self._tips.due(table) if self._tips else "",
        )
        if solution and self._hint_asked:
            view = view._replace(hint=hint(solution, table.state))
        if solution and self._shows_chances:
            chances = tuple((at, solution.chance(table.state, at)) for at in self._contenders)
            view = view._replace(chances=chances)
        if view.faces_wanted and not view.person_to_play:
            dice = count(view.faces_wanted, "die", "dice")
            view = view._replace(prompt=f"{short(table.seat.name)} rolls: throw {dice} for it.")
        return view

    # What a person can ask for.

    def move(self, action: Action, sure: bool = False) -> bool:
        """Say whether the move was made. Unless the player is sure, it may be questioned first."""
        with self._request():
            self._check_person()
            self.rules.check(self.table.state, action, self.table.pair)
            self._question = None if sure else self._doubt(action)
            if not self._question:
                return self._make(partial(self.table.act, action))
        return False

    def enter(self, faces: Faces | str) -> bool:
        """A roll of real dice, for whoever is to play. Say whether it was taken."""
        with self._request():
            if not self._faces_wanted:
                self._check_person()
            try:
                faces = read_faces(faces) if isinstance(faces, str) else check_faces(faces)
            except RollholdError as error:
                raise IllegalMove(error) from None
            self.table.pick_pair()
            return self._make(partial(self.table.enter, faces))
        return False

    def undo(self) -> bool:
        with self._request():
            self.table.undo()
            self._hint_asked = self._computer_rolls = False
            self._paused, self.review = True, None
            self._settle()
            return True
        return False

    def go_on(self) -> None:
        self._paused = False

    def reseat(self, player: int, seat: Seat) -> None:
        """Someone else takes over a seat. Raises RollholdError if their name is taken."""
        with self._request():
            self.table.reseat(player, seat)
            self._players, self._hint_asked = self._computer_players(), False
            self._settle()

    def pick(self, place: int) -> None:
        with self._request():
            self._check_person()
            self.table.pick(place)

    def ask_for_hint(self) -> None:
        with self._request():
            self._check_person()
            self._hint_asked = True
            self._mark_coaching()

    def note_help(self) -> None:
        """A person has seen perfect play elsewhere, as on the map. It helps them for a turn."""
        self._saw_help = bool(self.game.moves)
        with self._request():
            self._mark_coaching()

    def prefer(self, preferences: Preferences) -> None:
        was_picking, self._preferences = self._preferences.pick_pairs, preferences
        with self._request():
            if preferences.pick_pairs and not was_picking:
                self.table.pick_pair()
            self._mark_coaching()

    def catch_up(self) -> None:
        """Take in any moves that have reached the store by another way, such as an import."""
        if isinstance(self.table, SavedTable) and self.table.is_behind:
            self._reload()

    def close(self) -> None:
        if isinstance(self.table, SavedTable):
            self.table.leave()
        if self._tips and self._person_has_moved:
            self._tips.learn()
        for player in self._players.values():
            player.close()

    # Slow work, and what to do with its result.

    def get_ready(self, progress: Progress) -> None:
        """Load the computer players now. Unlike `think`, this raises BrokenBot."""
        for player in self._players.values():
            player.get_ready(progress)

    def think(self, progress: Progress = no_progress) -> Thought:
        """Decide the move that is due."""
        if forced := self.table.state.forced:
            return forced
        player, position = self._players[self.table.player], self.table.position
        try:
            player.get_ready(lambda task, done: progress("The computer is thinking", done))
            return Action.of(player.roll_again(position))
        except BrokenBot as fault:
            return fault

    def play(self, thought: Thought) -> bool:
        """Say whether the move was made. After a fault, it stays due and can be tried again."""
        with self._request():
            if isinstance(thought, BrokenBot):
                self._fault = str(thought)
            elif thought is Action.ROLL and self.game.real_dice:
                self._computer_rolls = True
            else:
                self.table.pick_pair()
                return self._make(partial(self.table.act, thought))
        return False

    @property
    def wants_solution(self) -> bool:
        coaching = self._hint_asked or self._preferences.live_bar or self._preferences.tutor
        return self._review_due or (coaching and self._solution is None)

    def use(self, solution: Solution) -> None:
        self._solution = solution
        if self._review_due and self._store:
            self.review = review(solution, self.game)
            keep_grades(self._store, [self.review])
        with self._request():
            self._mark_coaching()

    @property
    def _review_due(self) -> bool:
        is_over = self.table.winner is not None
        return is_over and not self.review and bool(self._store) and is_quick(self.rules)

    @property
    def _contenders(self) -> list[int]:
        """Those still in. At a table for two it is both, even once one has lost."""
        scores = self.table.scores
        return [0, 1] if len(scores) == 2 else self.rules.still_in(scores)

    @property
    def _shows_chances(self) -> bool:
        return self._preferences.live_bar and len(self._contenders) == 2

    @property
    def _faces_wanted(self) -> int:
        table = self.table
        rolls = table.seat.is_person or self._computer_rolls or not table.can_stop
        return table.state.dice_left if self.game.real_dice and table.can_roll and rolls else 0

    def _computer_players(self) -> dict[int, Player]:
        seats = enumerate(self.game.seats)
        return {player: player_in(seat, self.rules) for player, seat in seats if seat.computer}

    @contextmanager
    def _request(self) -> Iterator[None]:
        """Turns whatever stops a request into something to show."""
        self._refusal, self._fault, self._question = "", "", None
        try:
            yield
        except IllegalMove as refusal:
            self._refusal = str(refusal)
        except ChangedElsewhere as news:
            assert self._store
            self._store.tell(f"{news} Nothing was overwritten: here it is as it stands now.")
            self._reload()

    def _reload(self) -> None:
        assert isinstance(self.table, SavedTable)
        self.table, self.review = self.table.caught_up(), None
        self._hint_asked = self._computer_rolls = False
        with self._request():
            self._settle()

    def _check_person(self) -> None:
        if self.table.winner is not None:
            raise IllegalMove("The game is over.")
        if not self.table.person_to_play:
            raise IllegalMove(f"It is {short(self.table.seat.name)}'s turn.")

    def _doubt(self, action: Action) -> Question | None:
        table, title = self.table, f"Before you {words_for(self.rules).action(action)}"
        if action is Action.STOP and table.stop_points > table.state.points:
            extra = table.stop_points - table.state.points
            return Question(
                action,
                title,
                f"A pair is still lying there. Leaving it costs you {extra} more points.",
            )
        if not (self._preferences.tutor and self._solution):
            return None
        text = warning(self._solution, self.table.state, Move(action, pair=self.table.pair))
        if not text:
            return None
        self.table.note_help()
        return Question(action, title, text)

    def _make(self, move: Callable[[], None]) -> bool:
        by_person = self.table.person_to_play
        move()
        if self._tips and by_person:
            self._tips.learn()
        self._person_has_moved |= by_person
        self._hint_asked = self._paused = self._computer_rolls = False
        self._saw_help &= not (by_person and self.table.steps[-1].ends_turn)
        self._settle()
        return True

    def _settle(self) -> None:
        """What follows by itself once the position has changed."""
        if self._preferences.pick_pairs or self.game.real_dice or not self.table.seat.is_person:
            self.table.pick_pair()
        self._mark_coaching()

    def _mark_coaching(self) -> None:
        # A hint gives the threshold, which helps for the rest of the turn.
        self._saw_help |= bool(self._solution and self._hint_asked)
        if (
            self._saw_help or (self._solution and self._shows_chances)
        ) and self.table.person_to_play:
            self.table.note_help()
