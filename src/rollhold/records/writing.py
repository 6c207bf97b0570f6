"""Writes a game as a record."""

from rollhold.games import words_for
from rollhold.games.dice import write_faces
from rollhold.games.rules import Places, State, Step
from rollhold.play.game import Game, turns
from rollhold.records.format import HELPED, KEYS, UNFINISHED, VERSION, WORDY_KEYS, key_of


def write_record(game: Game) -> str:
    rules = game.rules
    header = {
        "game": rules.name,
        "variant": rules.variant,
        "target": rules.target,
        "player 1": game.names[0],
        "player 2": game.names[1],
        "computer": game.seats[1].computer,
        "scores": "{} {}".format(*game.scores) if any(game.scores) else None,
        "seed": game.seed,
        "dice": "given" if game.given_dice else None,
        "date": game.date,
        "id": game.id,
    }
    lines = [f"rollhold {VERSION}"]
    lines += [f"{key}: {value}" for key, value in header.items() if value is not None]
    lines.append("")
    for turn in turns(game.replay()):
        lines.append(f"{_head(game, turn[0].player)}: {' '.join(_tokens(game, turn))}")
    return "\n".join(lines) + "\n"


def _head(game: Game, player: int) -> str:
    """The player's name, or their number where a name could be misread."""
    name, other = game.names[player], key_of(game.names[1 - player])
    unclear = key_of(name) in (*KEYS, "1", "2") or ":" in name or name.startswith("#")
    # Against a player called Date, only numbered turns show that the date is not their turn.
    return str(player + 1) if unclear or (other in KEYS and other not in WORDY_KEYS) else name


def _tokens(game: Game, turn: list[Step]) -> list[str]:
    tokens = []
    for before, move, _ in turn:
        tokens += _bracket(game, before, move.pair)
        played = write_faces(move.faces) if move.is_roll else words_for(game.rules).stop
        tokens.append(played + HELPED if move.helped else played)
    if not turn[-1].ends_turn:
        state = turn[-1].after
        tokens += _bracket(game, state, game.picked if len(game.picked) == 2 else ())
        if not state.dice_left:
            tokens.append(UNFINISHED)
    return tokens


def _bracket(game: Game, state: State, pair: Places) -> list[str]:
    if not game.rules.pairs(state):
        return []
    return [f"({write_faces(state.faces[place] for place in pair)})"]
