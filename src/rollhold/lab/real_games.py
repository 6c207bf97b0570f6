"""Plays games one move at a time, for players that have a memory or are random."""

from collections.abc import Sequence

from rollhold.errors import RollholdError
from rollhold.games import Action, Dice, Move, Rules, Step, random_faces
from rollhold.lab.recording import Recording
from rollhold.players.player import Player
from rollhold.progress import Progress

MAX_GAMES = 1_000_000
MAX_MOVES = 1_000_000  # in one game


def play_in_order(
    rules: Rules,
    players: Sequence[Player],
    games: int,
    seed: int | None,
    progress: Progress,
    recording: Recording | None,
) -> int:
    """Play games, and count the first player's wins. The two take turns to start."""
    if games > MAX_GAMES:
        raise RollholdError(
            f"A player with a memory, or a random one, plays at most {MAX_GAMES:,} games."
        )
    dice, wins = Dice(random_faces(seed)), 0
    with players[0], players[1]:
        for number in range(games):
            progress("Playing", number / games)
            if _winner(rules, players, number % 2, dice, recording) == 0:
                wins += 1
                if recording:
                    recording.add_wins(number)
    return wins


def _winner(
    rules: Rules, players: Sequence[Player], first: int, dice: Dice, recording: Recording | None
) -> int:
    """Play one game, and return who won."""
    state = rules.start(player=first)
    for _ in range(MAX_MOVES):
        action = state.forced or Action.of(players[state.player].roll_again(rules.position(state)))
        faces = dice.roll(state.dice_left) if action is Action.ROLL else ()
        move = Move(action, faces, rules.first_pair(state))
        step = Step(state, move, rules.play(state, move))
        state = step.after
        if recording and step.ends_turn:
            recording.add_turns(step.player, max(0, step.gain))
        if state.winner is not None:
            return state.winner
    raise RollholdError(f"These players had not finished one game after {MAX_MOVES:,} moves.")
