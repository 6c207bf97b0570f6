"""Names each moment of a game, so that a request can say which one it answers.

A name is made from what is stored, so it still holds after a restart. A page may therefore send a
request again and again, and learn that the first one did arrive.
"""

import zlib
from dataclasses import replace

from rollhold.app.hosting.requests import Enter, Move, Undo
from rollhold.play.game import LiveGame


def moment_of(live: LiveGame, moves: int | None = None) -> str:
    """Name the game as it stands, or as it stood after so many moves."""
    game = replace(live.game, moves=live.game.moves[:moves])
    line = zlib.crc32(game.line_of_play.encode())
    return f"{len(game.moves)} {game.id} {line} {len(live.undone)}"


def moment_after(live: LiveGame, request: Enter | Move | Undo) -> str | None:
    """Return the moment to which a request has led, or None if the game does not have it."""
    moves, made = live.game.moves, request.at.partition(" ")[0]
    if isinstance(request, Undo):
        return moment_of(live) if made == str(len(moves) + 1) else None
    at = next((at for at in range(len(moves)) if str(at) == made), None)
    if at is None or moment_of(live, at) != request.at:
        return None
    if isinstance(request, Enter):
        is_same = moves[at].faces == request.faces
    else:
        is_same = moves[at].action is request.action
    return moment_of(live, at + 1) if is_same else None
