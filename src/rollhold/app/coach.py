"""The coach at a table: hints, live chances, the tutor, first-game tips and the final review."""

from rollhold.app.referee import Referee
from rollhold.app.reviews import is_quick_to_solve, save_grades
from rollhold.app.tips import Tips
from rollhold.app.view import View
from rollhold.coach.hints import Hint, hint, warning
from rollhold.coach.review import Review, review
from rollhold.games import Action, Move
from rollhold.solver import Solution


class Coach:
    """Adds advice to a referee's game. A front end calls this `view` and `move`, not the referee's.

    Advice needs the game's solution, which can take a while. So whenever `wants_solution` is true,
    the front end calls `use(solve(rules))`, and may do the solving on another thread.
    """

    def __init__(self, referee: Referee, tips: bool = True) -> None:
        self.referee, self._table = referee, referee.table
        self._store = referee.table.store  # with no store, there are no tips and no review
        self._tips = Tips(self._store) if self._store and tips else None
        self._solution: Solution | None = None
        self._moves_at_hint: tuple[Move, ...] | None = None  # set when a hint is asked for
        self._hint: Hint | None = None  # the answer, once the game is solved
        self._review: Review | None = None

    def view(self) -> View:
        """Return the referee's view, with the coach's advice added.

        A player who is shown a hint or the chances has been helped. That is recorded here, so that
        no front end can show advice and forget to record it.
        """
        table, solution = self._table, self._solution
        if self._moves_at_hint != table.game.moves:
            self._moves_at_hint = self._hint = None  # a hint lasts until the next move or undo
        if solution and self._moves_at_hint is not None:
            self._hint = hint(solution, table.state)
        view = self.referee.view()._replace(
            tip=self._tips.tip_for(table) if self._tips else "",
            hint=self._hint,
            review=self._review if self._is_reviewed else None,
        )
        if solution and self.referee.preferences.live_bar:
            view = view._replace(chances=self._chances(solution))
        if view.person_to_play and (view.hint or (view.chances and table.state.has_choice)):
            self.referee.note_help()
        return view

    def move(self, action: Action, sure: bool = False) -> bool:
        """Ask the referee for a move, which the tutor may question first."""
        return self.referee.move(action, sure, self._tutor)

    def ask_for_hint(self) -> None:
        """Put a hint in the view, as soon as the game is solved."""
        if self._table.person_to_play:
            self.referee.pick_pair()  # a hint's points are those with the pair set aside
            self._moves_at_hint = self._table.game.moves

    @property
    def wants_solution(self) -> bool:
        """Whether there is advice or a review that is waiting for `use`."""
        preferences = self.referee.preferences
        hint_is_due = self._moves_at_hint is not None and self._hint is None
        advising = hint_is_due or preferences.live_bar or preferences.tutor
        return self._review_is_due or (advising and self._solution is None)

    def use(self, solution: Solution) -> None:
        """Take the game's solution. If the game is over, review it and save its grades."""
        self._solution = solution
        if self._review_is_due and self._store:
            self._review = review(solution, self._table.game)
            save_grades(self._store, [self._review])

    def borrow(self, solution: Solution) -> None:
        """Work out the advice from a solution, as `use` does, and then let go of the solution.

        A solution takes megabytes, so a server with many tables cannot keep one for each.
        """
        self.use(solution)
        self.view()
        self._solution = None

    def close(self) -> None:
        """Finish with this game: close its referee, and save which tips have been shown."""
        self.referee.close()
        if self._tips:
            self._tips.close()

    @property
    def _is_reviewed(self) -> bool:
        """Whether `_review` is of the game as it stands. An undo makes it out of date."""
        return self._review is not None and self._review.game == self._table.game

    @property
    def _review_is_due(self) -> bool:
        can_review = self._store is not None and is_quick_to_solve(self._table.rules)
        return can_review and self._table.winner is not None and not self._is_reviewed

    def _chances(self, solution: Solution) -> tuple[tuple[int, float], ...]:
        """Return the last two players with their chances, or nothing while more are still in."""
        state = self._table.state
        players = [0, 1] if len(state.scores) == 2 else solution.rules.still_in(state.scores)
        return (
            tuple((at, solution.chance(state, at)) for at in players) if len(players) == 2 else ()
        )

    def _tutor(self, action: Action) -> str:
        """Return the tutor's warning about an action, or "". A warning counts as help."""
        if not (self.referee.preferences.tutor and self._solution):
            return ""
        if text := warning(self._solution, self._table.state, Move(action, pair=self._table.pair)):
            self.referee.note_help()
        return text or ""
