"""Random sits, delays, undos and restarts always end with the totals that the rules give."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from rollhold.app.skunk.messages import Enter, Sit, Step, UseRealDice
from rollhold.errors import RollholdError
from rollhold.games.dice import Dice, random_faces
from rollhold.storage.hosted import SKUNK, save_hosted
from tests.app.skunk.classroom import Classroom

NAMES = ["Ada", "Ben", "Cy", "Di"]
EVENTS = (
    ["tap"] * 4 + ["arrive"] * 4 + ["go on"] * 6 + ["look", "repeat", "join", "undo", "restart"]
)


class Paper:
    """A score sheet with its own copy of the rules. It lists what happened, and adds that up."""

    def __init__(self):
        self.lines = []

    def add_up(self):
        totals, standing, points, is_on = dict.fromkeys(NAMES, 0), set(), 0, False
        for what, *details in self.lines:
            if what == "sit":
                standing.remove(details[0])
                totals[details[0]] += points
            elif what == "end":
                is_on = False
            else:
                faces, present = details
                if not is_on:
                    standing, points = set(present), 0
                points, is_on = points + sum(faces), 1 not in faces
                if faces == (1, 1):
                    totals |= dict.fromkeys(standing, 0)
        return totals, standing if is_on else set()

    def undo(self):
        while self.lines.pop()[0] == "sit":
            pass


class Lesson:
    """Does each event to both the table and the paper."""

    def __init__(self, store, real_dice, seed):
        save_hosted(store, SKUNK, None)
        self.present, self.paper, self.dice = NAMES[:2], Paper(), Dice(random_faces(seed))
        self.room = Classroom(store, *self.present).teacher(UseRealDice(real_dice))
        self.moves = 0  # rolls and undos. A tap is in time if there has been none since its look
        self.seen, self.on_the_way, self.arrived = {}, [], []

    @property
    def state(self):
        return self.room.table.state

    def look(self, name):
        self.seen[name] = self.room.view.board.at, self.moves

    def tap(self, name):
        if name not in self.seen:
            self.look(name)
        self.on_the_way.append((name, *self.seen.pop(name)))

    def arrive(self, name):
        if self.on_the_way:
            self.arrived.append(self.on_the_way.pop(NAMES.index(name) % len(self.on_the_way)))
            name, at, moves = self.arrived[-1]
            if moves == self.moves and name in self.paper.add_up()[1] and not self.state.wants_dice:
                self.paper.lines.append(("sit", name))
            with suppress(RollholdError):
                self.room.pupil(name, Sit(at))

    def repeat(self, name):
        self.on_the_way += self.arrived[-1:]

    def join(self, name):
        if name not in self.present:
            self.present = [*self.present, name]
            self.room.join(name)

    def restart(self, name):
        self.room.restart()

    def undo(self, name):
        if self.state.count is None and self.paper.lines:
            self.paper.undo()
            self.moves += 1
        self.room.teacher(Step.UNDO)

    def go_on(self, name):
        """Press Space, let a second pass, or enter the dice: whichever is due."""
        room, step = self.room, self.room.view.projector.main_step
        if self.state.count:
            room.table.tick()
        elif self.state.count == 0 and not self.state.wants_dice:
            room.table.finish_count()
            if not self.state.real_dice:
                self._write("roll", room.view.board.faces, self.present)
        elif self.state.wants_dice:
            room.teacher(Enter(faces := self.dice.roll(2)))
            self._write("roll", faces, self.present)
        elif step is Step.END_ROUND:
            room.teacher(step)
            self._write("end")
        elif step is Step.ROLL:
            room.count_down()

    def _write(self, *line):
        self.paper.lines.append(line)
        self.moves += 1

    def check(self):
        totals, standing = self.paper.add_up()
        phones = self.room.view.phones.values()
        assert {me.name: (me.score, me.is_standing) for me in phones} == {
            name: (totals[name], name in standing) for name in self.present
        }


@settings(max_examples=60)
@given(real_dice=st.booleans(), rng=st.randoms(use_true_random=True))
def test_the_totals_are_those_of_a_score_sheet(store, real_dice, rng):
    lesson = Lesson(store, real_dice, rng.getrandbits(32))
    for _ in range(3000):
        getattr(lesson, rng.choice(EVENTS).replace(" ", "_"))(rng.choice(NAMES))
        lesson.check()
        if lesson.state.game.is_over:
            break
    assert lesson.state.game.is_over
