"""What guests are shown, as plain values. It never holds a secret, or the dice to come."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from rollhold.app.hosting.places import free_places
from rollhold.app.hosting.table import HIGHEST_TARGET, HostedTable
from rollhold.app.referee import Referee
from rollhold.app.setup import variant_choices
from rollhold.app.view import View, caveat
from rollhold.coach.review import Review
from rollhold.coach.verdict import describe_error, verdict
from rollhold.games import GAMES, words_for
from rollhold.games.rules import SEAT_COUNTS, TARGETS
from rollhold.games.words import listed
from rollhold.play.game import turns
from rollhold.play.names import shorten
from rollhold.players import LEVELS

TURNS_SHOWN = 60
WORST_SHOWN = 3
Shown = dict[str, Any]


def listing(table: HostedTable) -> Shown:
    """A table as the first page lists it."""
    free = bool(free_places(table.places)) if table.referee else len(table.places) < SEAT_COUNTS[-1]
    return {
        "code": table.code,
        "title": words_for(table.rules).full_title,
        "players": listed([shorten(place.seat.name) for place in table.places] or ["Nobody"]),
        "started": table.referee is not None,
        "free": free,
    }


class TableView:
    """A table at one moment. The slow part is worked out once, and shared by all who see it."""

    def __init__(self, table: HostedTable) -> None:
        self._table, self._places = table, list(table.places)
        self._view = view = table.coach.view() if table.coach else None
        words = words_for(table.rules)
        self._shared = listing(table) | {
            "at": table.moment,
            "goal": words.goal(len(self._places)),
            "rules": words.how_to_play(len(self._places)),
            "settings": _settings(table),
        }
        self._game = _game(table.referee, view) if table.referee and view else None
        self.is_due = bool(view and view.due)

    def for_guest(self, secrets: Collection[str]) -> Shown:
        table, view = self._table, self._view
        free = free_places(self._places)
        places = [
            {
                "name": p.seat.name,
                "computer": p.seat.computer,
                "mine": p.secret in secrets,
                "away": p.is_away,
                "open": player in free,
            }
            for player, p in enumerate(self._places)
        ]
        game = None
        if self._game and view:
            mine = self._places[view.player].secret in secrets and view.winner is None
            shared_dice = any(place["mine"] for place in places) and not view.person_to_play
            game = self._game | {
                "my_turn": mine,
                "line": view.line if mine or not view.person_to_play else _for_onlookers(view),
                "faces_wanted": view.faces_wanted if mine or shared_dice else 0,
                "paused": view.paused and (mine or shared_dice),
                "hint": view.hint._asdict() if view.hint and mine else None,
                "question": view.question._asdict() if view.question and mine else None,
                "pick_pairs": any(p.pick_pairs for p in self._places if p.secret in secrets),
            }
        return self._shared | {"places": places, "leads": table.leads(secrets), "game": game}


def _for_onlookers(view: View) -> str:
    name = shorten(view.seats[view.player].name)
    return f"{view.happened} {name} {'has asked for a hint' if view.hint else 'to play'}.".strip()


def _settings(table: HostedTable) -> Shown:
    rules = table.rules
    return {
        "game": rules.name,
        "variant": rules.variant,
        "target": rules.target,
        "hints": table.hints,
        "real_dice": table.real_dice,
        "games": [[name, name.title()] for name in GAMES],
        "variants": variant_choices(rules),
        "levels": list(LEVELS),
        "targets": [TARGETS[0], HIGHEST_TARGET],
        "caveat": caveat([place.seat.computer for place in table.places]),
    }


def _game(referee: Referee, view: View) -> Shown:
    table, last, seat = referee.table, view.last, view.seats[view.player]
    # A hint helps for the rest of its turn, so it is the turns that are counted.
    helped = [turn for turn in turns(table.steps) if any(step.move.helped for step in turn)]
    hints = Counter(turn[0].player for turn in helped if turn[-1].ends_turn)
    hints[view.player] += table.has_help
    return {
        "seats": [
            {
                "name": s.name,
                "score": s.score,
                "points": s.points,
                "status": s.status,
                "lit": s.is_lit,
                "hints": hints[player],
            }
            for player, s in enumerate(view.seats)
        ],
        "player": view.player,
        "winner": view.winner,
        "dice": [die._asdict() for die in view.dice],
        "has_pairs": table.rules.has_pairs,
        "caption": view.caption,
        "roll": seat.roll._asdict(),
        "stop": seat.stop._asdict(),
        "rolled": bool(last and last.move.is_roll),
        "drama": view.drama,
        "log": view.log[-TURNS_SHOWN:],
        "series": view.series,
        "may_undo": view.may_undo,
        "result": view.prompt if view.winner is not None else "",
        "review": _review(view.review) if view.review else None,
    }


def _review(reviewed: Review) -> Shown:
    game, names = reviewed.game, reviewed.game.names
    if reviewed.is_for_two:
        title, lines = f"{shorten(names[0])}'s chance of winning", [reviewed.chances]
    else:
        scores = [game.scores, *(step.after.scores for step in reviewed.steps if step.ends_turn)]
        top = max(map(max, scores))
        title, lines = (
            "The scores",
            [[score / top for score in own] for own in zip(*scores, strict=True)],
        )
    return {
        "verdict": verdict(reviewed),
        "graph": title,
        "lines": [[round(height, 3) for height in line[:: 1 + len(line) // 300]] for line in lines],
        "worst": [
            describe_error(reviewed, decision) for _, decision in reviewed.worst(WORST_SHOWN)
        ],
    }
