"""Works out what each guest is shown of a table."""

from copy import copy

from msgspec.structs import replace

from rollhold.app.hosting.boards import board_of
from rollhold.app.hosting.guests import Guest
from rollhold.app.hosting.moments import moment_after
from rollhold.app.hosting.news import (
    Advice,
    Board,
    ClaimNews,
    Doubt,
    Ending,
    Listing,
    Option,
    Receipt,
    Sitter,
    Stage,
    TableNews,
    WaitingRoom,
)
from rollhold.app.hosting.requests import Enter, Move, Undo, Wish
from rollhold.app.hosting.table import HIGHEST_TARGET, HostedTable
from rollhold.app.setup import variant_choices
from rollhold.app.view import View, caveat
from rollhold.games import GAMES, listed, words_for
from rollhold.games.rules import TARGETS
from rollhold.play.names import shorten
from rollhold.players import LEVELS


class TableView:
    """A table at one moment. The slow part is worked out once, and shared by all who see it.

    It keeps copies, so it can be read while another thread is changing the table.
    """

    def __init__(self, table: HostedTable) -> None:
        game, settings, rules = table.game, table.settings, table.settings.rules
        self.seating = copy(table.seating)
        self._wishes, self._still_reading = table.wishes, table.still_reading
        self._view = game.coach.view() if game else None
        self._live = game.referee.table.live if game else None
        self._undone = game.undone if game else ""
        words, seats = words_for(rules), len(self.seating.places)
        self._shared = TableNews(
            code=table.code,
            title=words.full_title,
            goal=words.goal(seats),
            rules=words.how_to_play(seats),
            target=rules.target,
            hints=settings.hints,
            real_dice=settings.real_dice,
            waiting=None if game else _waiting_room(table),
            board=board_of(game, self._view, self.seating.places) if game and self._view else None,
        )
        # The moment of the game, if the next move is an automatic one.
        self.due_at = game.moment if game and self._view and self._view.due else None

    @property
    def is_playing(self) -> bool:
        """Whether a game has begun, and is not over."""
        return bool(self._view and self._view.winner is None)

    def receipt_for(self, request: Enter | Move | Undo) -> Receipt:
        return Receipt(request.at, moment_after(self._live, request) if self._live else None)

    def listing(self) -> Listing:
        """Describe the table for the list of tables."""
        seating, board, room = self.seating, self._shared.board, self._shared.waiting
        stage = Stage.FINISHED if board and board.ending else Stage.PLAYING
        if stage is Stage.PLAYING and not board:
            stage = Stage.WAITING
        return Listing(
            code=self._shared.code,
            title=self._shared.title,
            players=listed([shorten(place.name) for place in seating.places] or ["Nobody"]),
            stage=Stage.DESERTED if seating.is_deserted else stage,
            has_room=bool(room and room.has_room and not room.is_closed),
            open_seat=next((place.name for place in seating.places if place.is_open), None),
        )

    def listing_for(self, guest: Guest, listing: Listing) -> Listing:
        """Add what the list of tables says to one guest alone."""
        is_mine, notices = self.seating.knows(guest), self._notices(guest)
        if not (is_mine or notices):
            return listing
        return replace(listing, is_mine=is_mine, notice=notices[-1] if notices else "")

    def for_guest(self, guest: Guest) -> TableNews:
        seating, shared = self.seating, self._shared
        own, owns = seating.played_by(guest), bool(seating.owned_by(guest))
        sitters = [
            Sitter(
                name=place.name,
                # A person's name is still on a seat in which the computer stands in.
                computer="computer"
                if place.computer and (place.owner or place.is_open)
                else place.computer,
                is_mine=player in own,
                is_away=seating.is_away(player),
                is_open=place.is_open,
                actions=seating.actions(guest, player),
            )
            for player, place in enumerate(seating.places)
        ]
        board = None
        if shared.board and self._view:
            board = self._board_for(own, shared.board, self._view)
        return replace(
            shared,
            waiting=self._waiting_room_for(guest, shared.waiting) if shared.waiting else None,
            board=board,
            sitters=sitters,
            claims=[
                ClaimNews(claim.number, claim.seat, claim.guest.id == guest.id)
                for claim in seating.claims
                if owns or claim.guest.id == guest.id
            ],
            notices=self._notices(guest),
            leaving_closes=owns and len(seating.owners) == 1,
        )

    def _notices(self, guest: Guest) -> list[str]:
        return [each.text for each in self.seating.unread if each.reader in guest.ids]

    def _waiting_room_for(self, guest: Guest, room: WaitingRoom) -> WaitingRoom:
        seating, leader = self.seating, self.seating.leader
        return replace(
            room,
            anyone_starts=seating.is_stalled and len(set(seating.owners)) > 1,
            has_onlookers=seating.has_onlookers,
            leader=leader.name if leader else None,
            i_lead=seating.may_set_up(guest),
        )

    def _board_for(self, own: list[int], board: Board, view: View) -> Board:
        """Add what only some may see or do, for a guest who plays these seats."""
        my_turn = view.player in own and view.winner is None
        may_throw = my_turn or (bool(own) and not view.person_to_play)  # as for a computer
        hint, doubt = (view.hint, view.question) if my_turn else (None, None)
        reasons = [text for text in (hint.chances, hint.reason) if text] if hint else []
        may_run_ahead = view.due and view.game.real_dice and bool(board.dice_left)  # of a computer
        line = view.line if my_turn else board.line
        return replace(
            board,
            my_turn=my_turn,
            line=self._undone if self._undone and not view.refusal else line,
            wants_face=may_throw and (bool(view.faces_wanted) or may_run_ahead),
            paused=may_throw and view.paused,
            pick_pairs=any(self.seating.places[player].pick_pairs for player in own),
            hint=Advice(hint.advice, reasons) if hint else None,
            doubt=Doubt(*doubt) if doubt else None,
            ending=self._ending_for(own, board.ending) if board.ending else None,
        )

    def _ending_for(self, own: list[int], ending: Ending) -> Ending:
        def names(players: list[int]) -> str:
            return listed([shorten(self.seating.places[player].name, 12) for player in players])

        my_wish = next((self._wishes[player] for player in own if player in self._wishes), None)
        # The next game waits until everyone wants the same, so say who wants something else.
        sentences = [
            f"{names(players)} would like {words}."
            for wish, words in ((Wish.REMATCH, "a rematch"), (Wish.CHANGE, "to change the game"))
            if wish is not my_wish
            if (players := [player for player, each in self._wishes.items() if each is wish])
        ]
        if my_wish and not sentences and self._still_reading:
            sentences.append(f"Waiting for {names(self._still_reading)}.")
        readiness = " ".join(sentences)
        return replace(ending, my_wish=my_wish, readiness=readiness)


def _waiting_room(table: HostedTable) -> WaitingRoom:
    rules = table.settings.rules
    return WaitingRoom(
        game=rules.name,
        games=[Option(name, name.title()) for name in GAMES],
        variant=rules.variant,
        variants=[Option(*choice) for choice in variant_choices(rules)],
        lowest_target=TARGETS[0],
        highest_target=HIGHEST_TARGET,
        levels=list(LEVELS),
        caveat=caveat([place.computer for place in table.seating.places]),
        has_room=table.seating.has_room,
        is_closed=table.settings.is_closed,
    )
