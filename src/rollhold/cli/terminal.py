"""Play in the terminal, a line at a time."""

import sys
import time

from rollhold.cli.dice_art import draw_dice
from rollhold.cli.output import complain, print_hint, progress_bar, say, width
from rollhold.coach.hints import hint
from rollhold.coach.skill import grade_if_quick
from rollhold.coach.tips import Tips
from rollhold.errors import BrokenBot, IllegalMove, Overtaken, RollholdError, quoted
from rollhold.game import with_level
from rollhold.games import words_for
from rollhold.narration import result, what_happened, what_now
from rollhold.players import opponent, stand_in_notice
from rollhold.records.autosave import SavedTable
from rollhold.records.store import Store

PAUSE = 0.8  # seconds before a move that nobody typed
STYLES = ("bold red", "bold blue")
ANSWERS = {
    **dict.fromkeys(["", "r", "roll"], "roll"),
    **dict.fromkeys(["h", "hold", "p", "pass", "stop"], "stop"),
    **dict.fromkeys(["?", "hint"], "hint"),
    **dict.fromkeys(["rules", "help"], "rules"),
    **dict.fromkeys(["q", "quit", "exit"], "quit"),
}


class TerminalGame:
    def __init__(self, store: Store, table: SavedTable) -> None:
        self._store, self._table = store, table
        self._words = words_for(table.rules)
        self._tips = Tips(store)
        self._opponent = opponent(table.game)
        self._keys = (
            f"Type r or Enter to roll, {self._words.stop[0]} to {self._words.stop}, "
            "? for a hint, rules for the rules, q to leave."
        )

    def play(self) -> None:
        try:
            with self._opponent:
                with progress_bar() as progress:
                    self._opponent.get_ready(progress)
                self._greet()
                self._play_to_the_end()
        except BrokenBot as fault:
            way_out = (
                f"Mend it and resume, or start afresh: `rollhold play {self._table.rules.name}`."
            )
            raise RollholdError(f"{fault}\nThis game's opponent is that bot. {way_out}") from None
        except (EOFError, KeyboardInterrupt):
            self._table.leave()
            say("\nSaved. `rollhold resume` goes on from here." if self._table.is_saved else "")

    def _greet(self) -> None:
        game = self._table.game
        other = with_level(game.names[1], game.computer)
        say(f"{self._words.title}: {game.names[0]} against {other}", "bold")
        say(f"{self._words.goal}. {self._keys}")
        if notice := stand_in_notice(game):
            say(notice)

    def _play_to_the_end(self) -> None:
        self._show_where_we_are()
        while self._table.winner is None:
            try:
                self._next_move()
            except IllegalMove as refusal:
                say(str(refusal))
            except Overtaken as news:
                complain(f"{news} Your move was not made. Here it is as it stands now.")
                self._table = self._table.caught_up()
                self._show_where_we_are()
        say(result(self._table), STYLES[self._table.winner])
        self._table.leave()
        if self._table.is_saved:
            say("Luck or skill? `rollhold review` tells.")
            grade_if_quick(self._store, self._table.game)

    def _next_move(self) -> None:
        table = self._table
        table.pick_pair()
        if table.computer_to_play or not table.can_roll:
            if not table.computer_to_play:
                self._show_tip()
                say(what_now(table))
            if sys.stdout.isatty() and sys.stdin.isatty():
                time.sleep(PAUSE)
            table.play(self._opponent.roll_again)
        elif self._ask() == "roll":
            table.roll()
        else:
            table.stop()
        self._show_move()

    def _ask(self) -> str:
        self._show_tip()
        while True:
            say(what_now(self._table))
            typed = input("> ")
            if not sys.stdin.isatty():
                print()
            match ANSWERS.get(typed.strip("\ufeff").strip().lower()):
                case "quit":
                    raise EOFError
                case "hint":
                    self._show_hint()
                case "rules":
                    say("\n".join([*self._words.how_to_play(), self._keys]))
                case None:
                    say(f"{quoted(typed)} is not a move. {self._keys}")
                case move:
                    return move

    def _show_where_we_are(self) -> None:
        self._show_scores()
        if self._table.can_stop:
            self._show_move()

    def _show_move(self) -> None:
        table = self._table
        step = table.steps[-1]
        if step.faces:
            pair = table.rules.first_pair(table.state)
            notes = dict.fromkeys(table.state.aside, "aside") | dict.fromkeys(
                table.pair or pair, "pair"
            )
            beneath = [notes.get(place, "") for place in range(len(step.faces))]
            print(draw_dice(step.faces, beneath, width(), sys.stdout.encoding or "ascii"))
        say(what_happened(table))
        if step.ends_turn:
            self._show_scores()

    def _show_scores(self) -> None:
        table = self._table
        scores = "   ".join(map("{}: {}".format, table.game.names, table.scores))
        say(f"\n{scores}", "bold" if table.winner is not None else STYLES[table.player])
        if table.computer_to_play and not table.can_stop:
            self._show_tip()
            say(what_now(table, automatic=True))

    def _show_tip(self) -> None:
        if tip := self._tips.due(self._table):
            say(f"Tip: {tip}", "green")
            self._tips.learn()

    def _show_hint(self) -> None:
        from rollhold.solver.solution import solve

        with progress_bar() as progress:
            solution = solve(self._table.rules, progress)
        self._table.note_help()
        print_hint(*hint(solution, self._table.state))
