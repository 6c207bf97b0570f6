"""Describes a hosted game for the page, as far as it is the same for every guest."""

from collections import Counter

from rollhold.app.hosting.game import HostedGame
from rollhold.app.hosting.news import Board, Button, Card, Die, Ending, Turn, Verdict
from rollhold.app.hosting.series import wins_so_far
from rollhold.app.view import View
from rollhold.coach.review import Review
from rollhold.coach.verdict import describe_error, story_and_verdict
from rollhold.play.game import turns
from rollhold.play.names import shorten
from rollhold.play.narration import standings
from rollhold.play.table import Table
from rollhold.storage.hosted import Place

TURNS_SHOWN = 60
WORST_SHOWN = 3
MOST_POINTS = 300  # on a line of the graph, roughly


def board_of(game: HostedGame, view: View, places: tuple[Place, ...]) -> Board:
    """Describe the game as it looks to someone whose turn it is not."""
    table, seat = game.referee.table, view.seats[view.player]
    hints = _hints_used(table)
    is_series = any(place.wins for place in places)
    wins = wins_so_far(places, table) if is_series else [0] * len(places)
    return Board(
        id=str(table.game.id),
        moves=len(table.steps),
        at=game.moment,
        cards=[
            Card(
                each.name,
                each.score,
                each.points,
                each.status,
                each.is_lit,
                hints[player],
                wins[player],
            )
            for player, each in enumerate(view.seats)
        ],
        player=view.player,
        dice=[Die(*die) for die in view.dice],
        dice_left=table.state.dice_left,
        has_pairs=table.rules.has_pairs,
        caption=view.caption,
        line=_line_for_onlookers(view),
        roll=Button(*seat.roll),
        stop=Button(*seat.stop),
        rolled=bool(view.last and view.last.move.is_roll),
        drama=view.drama,
        log=[Turn(*turn) for turn in view.log[-TURNS_SHOWN:]],
        may_undo=view.may_undo,
        changed_hands=table.game.changed_hands,
        ending=_ending(table, view) if game.is_over else None,
    )


def _line_for_onlookers(view: View) -> str:
    if not view.person_to_play:
        return f"{view.happened} {view.prompt}".strip()
    name = shorten(view.seats[view.player].name)
    return f"{view.happened} {name} {'has asked for a hint' if view.hint else 'to play'}.".strip()


def _hints_used(table: Table) -> Counter[int]:
    """Count each player's turns with a hint, since a hint helps for the rest of its turn."""
    helped = [turn for turn in turns(table.steps) if any(step.move.helped for step in turn)]
    hints = Counter(turn[0].player for turn in helped if turn[-1].ends_turn)
    if table.has_help:
        hints[table.player] += 1
    return hints


def _ending(table: Table, view: View) -> Ending:
    return Ending(
        view.prompt,
        standings(table.game, table.steps),
        _verdict(view.review) if view.review else None,
    )


def _verdict(reviewed: Review) -> Verdict:
    game = reviewed.game
    if reviewed.is_for_two:
        title, lines = f"{shorten(game.names[0])}'s chance of winning", [reviewed.chances]
    else:
        scores = [game.scores, *(step.after.scores for step in reviewed.steps if step.ends_turn)]
        top = max(map(max, scores))
        title = "The scores"
        lines = [[score / top for score in own] for own in zip(*scores, strict=True)]
    return Verdict(
        # Give no verdict if a seat changed hands, as it would mix up two players' moves.
        text="" if game.changed_hands else " ".join(story_and_verdict(reviewed)),
        graph=title,
        lines=[[round(y, 3) for y in line[:: 1 + len(line) // MOST_POINTS]] for line in lines],
        worst=[
            describe_error(reviewed, decision)
            for _, decision in reviewed.worst(0 if game.changed_hands else WORST_SHOWN)
        ],
    )
