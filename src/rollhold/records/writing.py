"""Writes a game as a record."""

from collections.abc import Sequence

from rollhold.games import Places, State, Step, words_for, write_faces
from rollhold.play.game import Game, turns
from rollhold.records.format import (
    COMPUTERS,
    HELPED,
    KEYS,
    NUMBERS,
    SEATS,
    UNFINISHED,
    WORDY_KEYS,
    key_of,
)


def write_record(game: Game) -> str:
    """Write a game as text. Use the oldest format that can hold it, for old releases to read."""
    rules, seats = game.rules, game.seats
    is_simple = len(seats) == 2 and seats[0].is_person and not game.real_dice
    computers = dict(zip(COMPUTERS, (seat.computer for seat in seats), strict=False))
    header = {
        "game": rules.name,
        "variant": rules.variant,
        "target": rules.target,
        **dict(zip(SEATS, game.names, strict=False)),
        **({"computer": seats[1].computer} if is_simple else computers),
        "scores": " ".join(map(str, game.scores)) if any(game.scores) else None,
        "seed": game.seed,
        "dice": "real" if game.real_dice else "given" if game.given_dice else None,
        "changed hands": "yes" if game.changed_hands else None,
        "date": game.date,
        "id": game.id,
    }
    lines = [f"rollhold {3 if game.changed_hands else 1 if is_simple else 2}"]
    lines += [f"{key}: {value}" for key, value in header.items() if value is not None]
    lines.append("")
    heads = _heads(game.names)
    for turn in turns(game.replay()):
        lines.append(f"{heads[turn[0].player]}: {' '.join(_tokens(game, turn))}")
    if game.first and not game.moves:  # every move was taken back, so only this shows who starts
        lines.append(f"{heads[game.first]}:")
    return "\n".join(lines) + "\n"


def _heads(names: Sequence[str]) -> list[str]:
    """Choose how each player's lines start: with their name, or a number if that is clearer."""
    keys = list(map(key_of, names))
    # If a player is called Date, say, then `date: 2026-01-02` looks like their turn. Numbering
    # every turn shows that it is not.
    all_unclear = any(
        key in KEYS and key not in (*WORDY_KEYS, *SEATS[len(names) :]) for key in keys
    )
    return [
        number if all_unclear or key in (*KEYS, *NUMBERS) or ":" in name or name[0] == "#" else name
        for number, name, key in zip(NUMBERS, names, keys, strict=False)
    ]


def _tokens(game: Game, turn: list[Step]) -> list[str]:
    """List the words of one turn: its rolls, its pairs in brackets, and how it ended."""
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
    """Write the pair that was set aside, such as (34), or () if one was left lying."""
    if not game.rules.pairs(state):
        return []
    return [f"({write_faces(state.faces[place] for place in pair)})"]
