"""A set of puzzles in the terminal."""

from contextlib import suppress

from rollhold.app.practice import Practice, PuzzleView
from rollhold.games import Action, words_for
from rollhold.ui.terminal.answers import meaning_of, read_line
from rollhold.ui.terminal.output import print_hint, progress_bar, say


def practise(practice: Practice) -> None:
    """Ask each puzzle in turn, until the set ends or the player leaves."""
    with suppress(KeyboardInterrupt):
        while not practice.is_over:
            with progress_bar() as progress:
                puzzle = practice.deal(progress)
            position, words = puzzle.view.position, words_for(puzzle.view.game.rules)
            say(f"\n{puzzle.number}")
            say(f"You have {words.situation(position)}.", "bold")
            if not (action := _ask(puzzle)):
                break
            marked = practice.answer(action)
            say(marked.outcome, "bold green" if marked.right else "bold red")
            print_hint(*marked.hint)
            if marked.source:
                say(marked.source)
    if practice.answers:
        say(f"\n{practice.summary}", "bold")
        if practice.cure:
            say(practice.cure)


def _ask(puzzle: PuzzleView) -> Action | None:
    """Ask a puzzle until it gets an answer. Return None if the player leaves."""
    say(puzzle.question)
    while True:
        typed = read_line()
        answer = meaning_of(typed) if typed.strip() else None  # a stray Enter is no answer
        if isinstance(answer, Action) or answer == "quit":
            return answer if isinstance(answer, Action) else None
        stop = words_for(puzzle.view.game.rules).stop
        say(f"Type r to roll, {stop[0]} to {stop}, or q to leave.")
