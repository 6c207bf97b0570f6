"""Runs one game for any front end: requests go in, and a view comes out."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rollhold.app.preferences import Preferences
from rollhold.app.reviews import is_quick, keep_grades
from rollhold.app.tips import Tips
from rollhold.app.view import Question, View, view_of
from rollhold.coach.hints import hint, warning
from rollhold.coach.review import review
from rollhold.errors import BrokenBot, IllegalMove, Overtaken
from rollhold.games import words_for
from rollhold.games.rules import Action, Move
from rollhold.play.game import Game
from rollhold.play.names import short
from rollhold.play.table import Table
from rollhold.players import STAND_IN, needs_stand_in, player_in
from rollhold.progress import Progress, quietly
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

    def __init__(self, table: Table, store: Store | None = None) -> None:
        """With no store there are no tips or grades, and the table need not save."""
        self.table, self._store = table, store
        self.rules = table.rules
        self._preferences = Preferences()
        self._players = {
            player: player_in(seat, self.rules)
            for player, seat in enumerate(table.game.seats)
            if not seat.is_person
        }
        self._tips = Tips(store) if store else None
        self._solution: Solution | None = None
        self._grades_due = self._hint_asked = self._person_has_moved = self._saw_help = False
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
        view = view_of(table)._replace(
            due=table.winner is None and (passes_by_itself or not table.seat.is_person),
            refusal=self._refusal,
            fault=self._fault,
            question=self._question,
            tip=self._tips.due(table) if self._tips else "",
        )
        if solution and self._hint_asked:
            view = view._replace(hint=hint(solution, table.state))
        if solution and self._preferences.live_bar:
            view = view._replace(chances=tuple(solution.chance(table.state, p) for p in (0, 1)))
        return view

    # What a person can ask for.

    def move(self, action: Action, sure: bool = False) -> bool:
        """Say whether the move was made. Unless the player is sure, the tutor may question it."""
        with self._request():
            self._check_person()
            self.rules.check(self.table.state, action, self.table.pair)
            self._question = None if sure else self._doubt(action)
            if not self._question:
                return self._make(action)
        return False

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

    def think(self, progress: Progress = quietly) -> Thought:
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
            else:
                self.table.pick_pair()
                return self._make(thought)
        return False

    @property
    def wants_solution(self) -> bool:
        coaching = self._hint_asked or self._preferences.live_bar or self._preferences.tutor
        return self._grades_due or (coaching and self._solution is None)

    def use(self, solution: Solution) -> None:
        self._solution = solution
        if self._grades_due and self._store:
            keep_grades(self._store, [review(solution, self.game)])
        self._grades_due = False
        with self._request():
            self._mark_coaching()

    @contextmanager
    def _request(self) -> Iterator[None]:
        """Turns whatever stops a request into something to show."""
        self._refusal, self._fault, self._question = "", "", None
        try:
            yield
        except IllegalMove as refusal:
            self._refusal = str(refusal)
        except Overtaken as news:
            assert self._store
            self._store.tell(f"{news} Nothing was overwritten: here it is as it stands now.")
            self._reload()

    def _reload(self) -> None:
        assert isinstance(self.table, SavedTable)
        self.table, self._hint_asked = self.table.caught_up(), False
        with self._request():
            self._settle()

    def _check_person(self) -> None:
        if self.table.winner is not None:
            raise IllegalMove("The game is over.")
        if not self.table.person_to_play:
            raise IllegalMove(f"It is {short(self.table.seat.name)}'s turn.")

    def _doubt(self, action: Action) -> Question | None:
        if not (self._preferences.tutor and self._solution):
            return None
        text = warning(self._solution, self.table.state, Move(action, pair=self.table.pair))
        if not text:
            return None
        self.table.note_help()
        return Question(action, f"Before you {words_for(self.rules).action(action)}", text)

    def _make(self, action: Action) -> bool:
        by_person = self.table.person_to_play
        self.table.act(action)
        if self._tips and by_person:
            self._tips.learn()
        self._person_has_moved |= by_person
        self._hint_asked = False
        self._saw_help &= not (by_person and self.table.steps[-1].ends_turn)
        ended = self.table.winner is not None
        self._grades_due = ended and bool(self._store) and is_quick(self.rules)
        self._settle()
        return True

    def _settle(self) -> None:
        """What follows by itself once the position has changed."""
        if self._preferences.pick_pairs or not self.table.seat.is_person:
            self.table.pick_pair()
        self._mark_coaching()

    def _mark_coaching(self) -> None:
        shown = self._solution and (self._hint_asked or self._preferences.live_bar)
        if (shown or self._saw_help) and self.table.person_to_play:
            self.table.note_help()
