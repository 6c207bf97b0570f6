"""Plays a game in the terminal, one typed line at a time."""

import sys
import time
from contextlib import closing, suppress

from rollhold.app.coach import Coach
from rollhold.app.preferences import Preferences
from rollhold.app.referee import Referee
from rollhold.app.summary import sum_up
from rollhold.app.view import DieState, View
from rollhold.errors import RollholdError, quoted
from rollhold.games import Action, listed, words_for
from rollhold.play.names import NAME_LIMIT, shorten
from rollhold.play.narration import standings_line
from rollhold.solver import solve
from rollhold.storage.store import Store
from rollhold.ui.terminal.answers import meaning_of, read_line
from rollhold.ui.terminal.dice_art import FANCY, draw_dice
from rollhold.ui.terminal.encoding import can_print
from rollhold.ui.terminal.output import print_hint, progress_bar, say, width

PAUSE = 0.8  # seconds before each automatic move
NEWCOMERS_GAMES = 2  # after so many, a player has seen how to get a review
STYLES = ("bold red", "bold blue", "bold magenta", "bold green", "bold cyan", "bold yellow")
_NOTES = {DieState.ASIDE: "aside", DieState.PICKED: "pair"}


class TerminalGame:
    """Prints the referee's views, and turns what the player types into requests."""

    def __init__(self, referee: Referee, store: Store) -> None:
        self._referee, self._coach, self._store = referee, Coach(referee), store
        self._words = words_for(referee.rules)
        self._tips_shown = {""}
        rolling = "Type r or Enter to roll"
        if referee.game.real_dice:
            rolling = f"Type each roll, such as {'342516'[: referee.rules.dice]}; u to undo"
        self._keys = (
            f"{rolling}, {self._words.stop[0]} to {self._words.stop}, "
            "? for a hint, rules for the rules, q to leave."
        )

    def play(self) -> None:
        """Play until the game ends, or the player leaves."""
        referee = self._referee
        with closing(self._coach), suppress(KeyboardInterrupt):
            referee.prefer(Preferences(pick_pairs=True))
            self._greet()
            while self._next(self._coach.view()):
                pass
        if referee.view().winner is None:
            say("\nSaved. `rollhold resume` goes on from here." if referee.is_saved else "")
        elif referee.is_saved:
            self._sum_up()

    def _sum_up(self) -> None:
        """Print the coach's summary of a finished game."""
        self._solve()
        if reviewed := self._coach.view().review:
            with progress_bar() as progress:
                lines, habit = sum_up(self._store, reviewed, progress)
            if not reviewed.is_for_two:
                say(standings_line(reviewed.game, reviewed.steps), "bold")
            for line in lines:
                say(line)
            if habit:
                say("`rollhold practice` drills that habit.")
        if len(self._store.entries(limit=NEWCOMERS_GAMES + 1)) <= NEWCOMERS_GAMES:
            say("`rollhold review` goes through the game.")

    def _greet(self) -> None:
        view = self._referee.view()
        labels = [seat.label for seat in view.game.seats]
        players = " against ".join(labels) if len(labels) == 2 else listed(labels)
        say(f"{self._words.title}: {players}", "bold")
        goal = f"{self._words.goal(len(labels))}. {self._keys}"
        say("\n".join(filter(None, [goal, *view.notices, view.caveat])))
        self._show_where_we_are()

    def _next(self, view: View) -> bool:
        """Make a move that is due, or read and obey one line. Return whether to go on."""
        if view.tip not in self._tips_shown:
            say(f"Tip: {view.tip}", "green")
        self._tips_shown.add(view.tip)
        if view.winner is not None:
            say("\n".join(filter(None, [view.prompt, view.series])), STYLES[view.winner])
            if not view.may_undo:
                return False
            say("Type u to take the last move back, or Enter to finish.")
        elif view.paused:
            say("Type u to go further back, or Enter to go on.")
        elif view.prompt:
            say(view.prompt)
        if view.due:
            self._play_what_is_due()
            return True
        return self._answer(read_line(), view)

    def _answer(self, typed: str, view: View) -> bool:
        """Do what the player has typed. Return whether to go on."""
        match meaning_of(typed):
            case "undo":
                self._undo()
            case _ if view.winner is not None:
                return False
            case Action() if view.paused:
                self._referee.go_on()
            case None if view.game.real_dice and typed.strip()[:1].isdigit():
                self._show_result(self._referee.enter(typed))
            case "quit":
                return False
            case Action() as action:
                self._show_result(self._coach.move(action, sure=True))  # the prompt has warned
            case "hint":
                self._show_hint()
            case "rules":
                say("\n".join([*self._words.how_to_play(len(view.seats)), self._keys]))
            case _:
                say(f"{quoted(typed)} is not a move. {self._keys}")
        return True

    def _undo(self) -> None:
        happened = self._referee.view().happened
        if self._referee.undo():
            say(f"Taken back: {happened}")
        self._show_result(moved=False)

    def _play_what_is_due(self) -> None:
        if sys.stdout.isatty() and sys.stdin.isatty():
            time.sleep(PAUSE)
        with progress_bar() as progress:
            choice = self._referee.think(progress)
        moved = self._referee.play(choice)
        if moved or not self._referee.view().faces_wanted:
            self._show_result(moved)

    def _show_result(self, moved: bool) -> None:
        """Print what came of a request: the move, or why there was none."""
        view = self._referee.view()
        if view.fault:
            raise RollholdError(
                f"{view.fault}\nThat bot has a seat in this game. Mend it and resume, "
                f"or start afresh: `rollhold play {self._referee.rules.name}`."
            )
        if moved:
            self._show_move(view)
        elif view.refusal:
            say(view.refusal)
        else:  # a move was taken back, or the game has gone on elsewhere
            self._show_where_we_are()

    def _show_where_we_are(self) -> None:
        view = self._referee.view()
        self._show_scores(view)
        if view.last and not view.last.ends_turn:
            self._show_move(view)

    def _show_move(self, view: View) -> None:
        """Print the last move: its dice, what it did, and the scores if it ended the turn."""
        assert view.last
        if view.last.move.is_roll:
            faces = [die.face for die in view.dice if die.face]
            notes = [_NOTES.get(die.state, "") for die in view.dice]
            print(draw_dice(faces, notes, width(), can_print(FANCY)))
        say(view.happened)
        if view.last.ends_turn:
            self._show_scores(view)

    def _show_scores(self, view: View) -> None:
        scores = "   ".join(
            f"{shorten(seat.name, NAME_LIMIT)}: {seat.score}" for seat in view.seats
        )
        say(f"\n{scores}", "bold" if view.winner is not None else STYLES[view.player])

    def _show_hint(self) -> None:
        self._coach.ask_for_hint()
        self._solve()
        if hint := self._coach.view().hint:
            print_hint(*hint)

    def _solve(self) -> None:
        if self._coach.wants_solution:
            with progress_bar() as progress:
                self._coach.use(solve(self._referee.rules, progress))
