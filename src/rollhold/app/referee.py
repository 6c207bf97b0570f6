"""The referee runs one game for any front end: requests go in, and a view comes out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rollhold.app.preferences import Preferences
from rollhold.app.view import Question, View, view_of, with_faces_entered
from rollhold.errors import BrokenBot, ChangedElsewhere, IllegalMove, RollholdError
from rollhold.games import Action, Faces, check_faces, count, read_faces, words_for
from rollhold.play.game import Game, Seat
from rollhold.play.names import shorten
from rollhold.players import player_in
from rollhold.players.player import Player
from rollhold.progress import Progress, no_progress
from rollhold.storage.saved_table import SavedTable

ComputerChoice = Action | BrokenBot  # what a computer player has decided, or why it could not


class Referee:
    """Checks people's requests, makes their moves, and plays the computer's seats.

    It has no clock, thread or widget. After each request, the front end draws `view()`. If the
    view says that a move is `due`, the front end pauses and then calls `play(think())`. Thinking
    can be slow, but it changes nothing, so it may run on another thread.

    A request that is refused raises no error. The next view says why it was refused.
    """

    def __init__(self, table: SavedTable) -> None:
        self.table, self.rules = table, table.rules
        self.preferences = Preferences()
        self._players = self._computer_players()
        # A move was taken back, so the computer must not just repeat it.
        self._paused = table.is_after_undo
        self._computer_rolls = False  # it has chosen to roll, and a person must enter its dice
        self._entered: Faces = ()  # the first faces of a roll of real dice
        self._refusal = self._fault = ""
        self._question: Question | None = None
        with self._request():
            self._pick_pair_if_automatic()

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def is_saved(self) -> bool:
        """Whether every move is in the store."""
        return self.table.number is not None

    def view(self) -> View:
        """Describe the game as it stands, and how the last request went."""
        table, faces_wanted = self.table, self._faces_wanted
        passes_by_itself = self.preferences.pick_pairs and table.state.forced is Action.STOP
        automatic = table.winner is None and (passes_by_itself or not table.seat.is_person)
        view = view_of(table)._replace(
            due=automatic and not faces_wanted and not self._paused,
            paused=automatic and not faces_wanted and self._paused,
            faces_wanted=faces_wanted,
            refusal=self._refusal,
            fault=self._fault,
            question=self._question,
        )
        if faces_wanted and not view.person_to_play:
            dice = count(faces_wanted, "die", "dice")
            view = view._replace(prompt=f"{shorten(table.seat.name)} rolls: throw {dice} for it.")
        return with_faces_entered(view, self._entered) if self._entered else view

    # Requests from people.

    def move(
        self, action: Action, sure: bool = False, tutor: Callable[[Action], str] = lambda _: ""
    ) -> bool:
        """Roll or stop for the person to play, and return whether the move was made.

        Unless the player is `sure`, a doubtful move is held back, and the view has a question.
        `tutor` returns a warning about an action, or "" to let it through.
        """
        with self._request():
            self._check_person_to_play()
            if self._entered:
                raise IllegalMove("Enter the rest of the roll first, or undo it.")
            self.rules.check(self.table.state, action, self.table.pair)
            if sure or not (doubt := self._doubt_about(action) or tutor(action)):
                self.table.act(action)
                return self._after_move()
            title = f"Before you {words_for(self.rules).action(action)}"
            self._question = Question(action, title, doubt)
        return False

    def enter(self, faces: Faces | str) -> bool:
        """Enter a roll of real dice for whoever is to play, and return whether it was accepted."""
        with self._request():
            if not self._faces_wanted:
                self._check_person_to_play()
            faces = read_faces(faces) if isinstance(faces, str) else check_faces(faces)
            self.table.pick_pair()
            self.table.enter(faces)
            return self._after_move()
        return False

    def add_face(self, face: int) -> bool:
        """Enter one real die, and return whether that completed a roll."""
        with self._request():
            faces = check_faces((*self._entered, face))
            if len(faces) >= self._faces_wanted:
                return self.enter(faces)
            self._entered = faces
        return False

    def pick(self, place: int) -> None:
        """Pick a die for a pair, or release it."""
        with self._request():
            self._check_person_to_play()
            self.table.pick(place)

    def pick_pair(self) -> None:
        """Pick a pair for the person to play, if one is lying there."""
        with self._request():
            self.table.pick_pair()

    def undo(self) -> bool:
        """Take back the last face entered, or else the last move. Return whether there was one."""
        with self._request():
            if self._entered:
                self._entered = self._entered[:-1]
                return True
            self.table.undo()
            return self._after_move(paused=True)
        return False

    def go_on(self) -> None:
        """Let the computer play on after an undo."""
        self._paused = False

    def reseat(self, seats: tuple[Seat, ...]) -> None:
        """Go on with other players."""
        with self._request():
            if seats[self.table.player] != self.table.seat:
                self._entered, self._computer_rolls = (), False
            self.table.reseat(seats)
            self._players = self._computer_players()
            self._pick_pair_if_automatic()

    def rename(self, old: str, new: str) -> None:
        """Call a person by another name in this game. Raise RollholdError if it is taken."""
        self.table.rename(old, new)

    def prefer(self, preferences: Preferences) -> None:
        """Use these preferences from now on."""
        before, self.preferences = self.preferences, preferences
        with self._request():
            if preferences.pick_pairs and not before.pick_pairs:
                self.table.pick_pair()

    def note_help(self) -> None:
        """Record that a person has been shown perfect play, as by a hint or the strategy map."""
        with suppress(ChangedElsewhere):  # the next move will find that out, and say so
            self.table.note_help()

    def dismiss(self) -> None:
        """Forget the last request's refusal or question, now that the player has moved on."""
        self._refusal, self._fault, self._question = "", "", None

    def catch_up(self) -> None:
        """Take in any change that reached the stored game another way, such as an import."""
        if self.table.catch_up():
            with self._request():
                self._after_move()

    def close(self) -> None:
        """Save anything that is unsaved, and stop any bots."""
        self.table.leave()
        for player in self._players.values():
            player.close()

    # Moves that are due.

    def get_ready(self, progress: Progress) -> None:
        """Load the computer players now. Unlike `think`, this raises BrokenBot."""
        for player in self._players.values():
            player.get_ready(progress)

    def think(self, progress: Progress = no_progress) -> ComputerChoice:
        """Decide the move that is due, without making it."""
        if forced := self.table.state.forced:
            return forced
        player, position = self._players[self.table.player], self.table.position
        try:
            player.get_ready(lambda task, done: progress("The computer is thinking", done))
            return Action.of(player.roll_again(position))
        except BrokenBot as fault:
            return fault

    def play(self, choice: ComputerChoice) -> bool:
        """Make the move that `think` chose, and return whether it was made.

        If a bot was broken, the move stays due and can be tried again.
        """
        with self._request():
            if isinstance(choice, BrokenBot):
                self._fault = str(choice)
            elif choice is Action.ROLL and self.game.real_dice:
                self._computer_rolls = True
            else:
                self.table.pick_pair()
                self.table.act(choice)
                return self._after_move()
        return False

    @property
    def _faces_wanted(self) -> int:
        """How many real dice may be entered now."""
        table = self.table
        rolls = table.seat.is_person or self._computer_rolls or not table.can_stop
        return table.state.dice_left if self.game.real_dice and table.can_roll and rolls else 0

    def _computer_players(self) -> dict[int, Player]:
        seats = enumerate(self.table.seats)
        return {player: player_in(seat, self.rules) for player, seat in seats if seat.computer}

    @contextmanager
    def _request(self) -> Iterator[None]:
        """Wrap a request, so that whatever stops it becomes a message and not an exception."""
        self.dismiss()
        try:
            yield
        except ChangedElsewhere as news:
            assert self.table.store
            self.table.store.tell(f"{news} Nothing was overwritten: here it is as it stands now.")
            self.catch_up()
        except RollholdError as refusal:
            self._refusal = str(refusal)

    def _check_person_to_play(self) -> None:
        if self.table.winner is not None:
            raise IllegalMove("The game is over.")
        if not self.table.person_to_play:
            raise IllegalMove(f"It is {shorten(self.table.seat.name)}'s turn.")

    def _doubt_about(self, action: Action) -> str:
        """Return a warning if a stop leaves a pair lying, or loses with a roll left. Else ""."""
        table, doubts = self.table, []
        if action is Action.STOP:
            ruin = words_for(self.rules).ruin(table.state, table.stop_points)
            extra = table.stop_points - table.state.points
            if ruin and (table.can_roll or extra):
                total = table.scores[table.player] + table.stop_points
                doubts.append(f"That takes you to {total}, and you {ruin}.")
            if extra:
                doubts.append(
                    f"A pair is still lying there. Leaving it costs you {extra} more points."
                )
            elif doubts:
                doubts.append("You still have a roll.")
        return " ".join(doubts)

    def _after_move(self, paused: bool = False) -> bool:
        """Get ready for the next move. Return True, for the request to pass on."""
        self._paused, self._computer_rolls, self._entered = paused, False, ()
        self._pick_pair_if_automatic()
        return True

    def _pick_pair_if_automatic(self) -> None:
        if self.preferences.pick_pairs or self.game.real_dice or not self.table.seat.is_person:
            self.table.pick_pair()
