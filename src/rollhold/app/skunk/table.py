"""The class's table: who is in it, and what each request does. It has no clock of its own."""

from typing import Any

from msgspec import structs

from rollhold.app.hosting.guests import Guest
from rollhold.app.hosting.requests import Hello, Ping
from rollhold.app.skunk import messages
from rollhold.app.skunk.lesson import SLIDES
from rollhold.app.skunk.messages import Step
from rollhold.errors import RollholdError
from rollhold.games.dice import Dice, Faces, check_faces, random_faces, secret_seed
from rollhold.games.skunk import Game
from rollhold.play.names import name_key, new_name, shorten
from rollhold.storage.hosted import Pupil, SkunkState, load_skunk
from rollhold.storage.store import Store

MOST_PUPILS = 200
COUNT = 3  # seconds
TOO_LATE = "Your tap reached the host too late, so you stayed standing."


class NameTaken(RollholdError):
    """Another phone has joined under this name."""

    def __init__(self, name: str) -> None:
        super().__init__(f"The class has a {shorten(name)} already. Add an initial.")
        self.name = name


def steps_in(state: SkunkState) -> list[Step]:
    """List the steps that the teacher can take now. The first is the usual one."""
    game = state.game
    if state.count is not None or state.wants_dice:
        return [Step.UNDO, Step.CLOSE]
    if game.is_over:
        onward = [Step.NEXT] if state.slide < len(SLIDES) else []
        return [*onward, Step.BACK if state.slide else Step.UNDO, Step.AGAIN, Step.CLOSE]
    moves = [Step.ROLL]
    if game.in_round and not game.standing:
        # A class may keep its scores on paper, and then only the teacher can see who is standing.
        moves = [Step.END_ROUND, Step.ROLL] if game.rounds[-1].sat else [Step.ROLL, Step.END_ROUND]
    return [*moves, *([Step.UNDO] if game.rounds or state.earlier else []), Step.CLOSE]


class SkunkTable:
    """Changes `state`, which is replaced whole each time. Its user saves it, and then shows it."""

    def __init__(self, store: Store) -> None:
        self.state = load_skunk(store)
        self._dice = Dice(random_faces(secret_seed()))
        if not self.state.wants_dice:
            self._change(count=None)  # a count that was cut short has rolled nothing

    def handle(self, guest: Guest, request: messages.Request) -> None:
        match request:
            case Hello() | Ping() | messages.Stand():
                pass
            case messages.Join():
                self._join(guest, request)
            case messages.Sit(at=moment):
                self._sit(guest, moment)
            case _ if not guest.is_host:
                raise RollholdError("Only the host can do that.")
            case messages.Order(step=step):
                # A step that cannot be taken is mostly a key pressed twice, and needs no message.
                if step in steps_in(self.state):
                    self._take(step)
                elif step is Step.END_ROUND and self.state.game.standing:
                    raise RollholdError("Someone is still standing, so the round goes on.")
            case messages.UseRealDice(on=on):
                self._change(real_dice=on)
                if self.state.wants_dice and not on:
                    self._roll(self._dice.roll(2))  # a roll is due, and the choices stay closed
            case messages.Enter(faces=faces):
                self._enter(check_faces(faces))
            case messages.Rename(name=name, to=to):
                pupil, to = self._pupil_called(name), new_name(to)
                if self._find(to) not in (None, pupil):
                    raise NameTaken(to)
                self._change_pupil(pupil, name=to)
            case messages.Remove(name=name):
                self._remove(self._pupil_called(name))
            case messages.Answer(name=name, agree=agree):
                pupil = self._pupil_called(name)
                guest_id = pupil.claimant if agree and pupil.claimant else pupil.guest
                self._change_pupil(pupil, guest=guest_id, claimant="")

    def close(self) -> None:
        """Forget the class and its games."""
        self.state = SkunkState(moment=self.state.moment + 1)

    # The count. Whoever has the clock calls these.

    def tick(self) -> None:
        """Count down by one. At 0 the phones close their choices, but a late one is still taken."""
        assert self.state.count
        self._change(count=self.state.count - 1)

    def finish_count(self) -> None:
        """Take no more choices, and roll. The dice are drawn only now, so nobody can know them."""
        if self.state.real_dice:
            self._change(wants_dice=True)
        else:
            self._roll(self._dice.roll(2))

    # Pupils.

    def _join(self, guest: Guest, request: messages.Join) -> None:
        if self.state.pupil_of(guest.id):
            return  # a double tap
        name = new_name(request.name)
        for pupil in self.state.pupils:
            if pupil.claimant == guest.id:
                self._change_pupil(pupil, claimant="")
        pupils = self.state.pupils
        if namesake := self._find(name):
            if not request.is_namesake:
                raise NameTaken(name)
            self._change_pupil(namesake, claimant=guest.id)
        elif len(pupils) >= MOST_PUPILS:
            raise RollholdError(f"This class is full. Skunk takes at most {MOST_PUPILS} players.")
        else:
            number = max((pupil.number for pupil in pupils), default=0) + 1
            self._change(pupils=(*pupils, Pupil(number, name, guest.id)))

    def _sit(self, guest: Guest, moment: int) -> None:
        state, pupil = self.state, self.state.pupil_of(guest.id)
        if not pupil or pupil.last_tap == moment:
            return  # a phone repeats its tap until it hears that the host has it
        if moment != state.moment or state.wants_dice:
            raise RollholdError(TOO_LATE)
        self._change(game=state.game.sit(pupil.number))
        self._change_pupil(pupil, last_tap=moment)

    def _remove(self, pupil: Pupil) -> None:
        self._change(
            pupils=tuple(each for each in self.state.pupils if each != pupil),
            game=self.state.game.without(pupil.number),
            earlier=tuple(game.without(pupil.number) for game in self.state.earlier),
        )

    def _find(self, name: str) -> Pupil | None:
        return next((p for p in self.state.pupils if name_key(p.name) == name_key(name)), None)

    def _pupil_called(self, name: str) -> Pupil:
        if not (pupil := self._find(name)):
            raise RollholdError(f"Nobody in the class is called {shorten(name)} now.")
        return pupil

    def _change_pupil(self, pupil: Pupil, **changes: Any) -> None:
        changed = structs.replace(pupil, **changes)
        self._change(pupils=tuple(changed if p == pupil else p for p in self.state.pupils))

    # The game.

    def _take(self, step: Step) -> None:
        state = self.state
        match step:
            case Step.ROLL:
                self._change(count=COUNT)
            case Step.END_ROUND:
                self._move_to(state.game.end_round(self._dice))
            case Step.UNDO:
                self._undo()
            case Step.NEXT:
                self._change(slide=state.slide + 1)
            case Step.BACK:
                self._change(slide=state.slide - 1)
            case Step.AGAIN:
                self._move_to(Game(), earlier=(*state.earlier, state.game))
            case Step.CLOSE:
                self.close()

    def _enter(self, faces: Faces) -> None:
        if not self.state.wants_dice:
            raise RollholdError("No roll is due. The choices have to close first.")
        if len(faces) != 2:
            raise RollholdError(f"A roll has two dice, not {len(faces)}.")
        self._roll(faces)

    def _roll(self, faces: Faces) -> None:
        self._move_to(self.state.game.roll(faces, (pupil.number for pupil in self.state.pupils)))

    def _undo(self) -> None:
        """Take back the count, or else the latest move, or else Play again."""
        state, rounds = self.state, self.state.game.rounds
        if state.count is not None or (state.wants_dice and not rounds):
            self._change(count=None, wants_dice=False)
        elif not rounds:
            self._move_to(state.earlier[-1], earlier=state.earlier[:-1])
        else:
            self._move_to(state.game.undo())
            if state.real_dice and not rounds[-1].missed:
                # The dice were mistyped, and the class has seen them. So the choices stay closed.
                self._change(wants_dice=True)

    def _move_to(self, game: Game, **changes: Any) -> None:
        """Begin a new moment. A tap that answers an earlier one no longer counts."""
        moment = self.state.moment + 1
        self._change(game=game, moment=moment, count=None, wants_dice=False, slide=0, **changes)

    def _change(self, **changes: Any) -> None:
        self.state = structs.replace(self.state, **changes)
