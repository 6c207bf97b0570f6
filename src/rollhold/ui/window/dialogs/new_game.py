"""The New Game dialog."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain, repeat

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from rollhold.app.opening import start
from rollhold.app.referee import Referee
from rollhold.app.setup import last_setup, seats_for, variant_choices
from rollhold.app.view import caveat
from rollhold.errors import RollholdError
from rollhold.games import GAMES, TARGETS, Rules, rules_for
from rollhold.play.game import Game, LiveGame
from rollhold.progress import Progress
from rollhold.storage.database import StoreUnavailable
from rollhold.storage.store import Store
from rollhold.ui.window.dialogs.popups import Dialog
from rollhold.ui.window.dialogs.seat_rows import SeatRows
from rollhold.ui.window.kit import (
    Button,
    FixedLinesLabel,
    Label,
    Worker,
    announce,
    group,
    named,
    restyle,
    row,
)

MAX_NAMES_OFFERED = 30


class NewGameDialog(Dialog):
    def __init__(
        self, parent: QWidget, store: Store, game: str, play: Callable[[Referee], None]
    ) -> None:
        super().__init__(parent, "New Game")
        self._store, self._play = store, play
        setup, known = last_setup(store, game), list[str]()
        with suppress(StoreUnavailable):
            known = store.people()[:MAX_NAMES_OFFERED]
        self.game, self.variant = named(QComboBox(), "Game"), named(QComboBox(), "Variant")
        self.target = named(
            QSpinBox(prefix="to ", minimum=TARGETS[0], maximum=TARGETS[-1]), "Target"
        )
        self.seats = SeatRows(setup.seats, known)
        self.real_dice = QCheckBox("Real dice: we roll, and Rollhold keeps score")
        self.note = FixedLinesLabel("muted", lines=2)  # the levels' strengths, or an error
        self.start_button = Button("Start", self._try_to_start, role="main")
        self._measuring = Worker(self.note.setText)
        for name in GAMES:
            self.game.addItem(name.title(), name)
        self.target.setKeyboardTracking(False)

        rules = row(self.game, self.target, (self.variant, 1), None, gap=6)
        body = group(Label("New game", "title"), rules, self.seats, self.real_dice, self.note, None)
        self.lay_out(body, [Button("Cancel", self.reject), self.start_button])

        self.game.setCurrentIndex(list(GAMES).index(game))
        self.real_dice.setChecked(setup.real_dice)
        self._load_rules()
        self.game.currentIndexChanged.connect(self._load_rules)
        for changed in (self.variant.currentIndexChanged, self.target.valueChanged):
            changed.connect(self._refresh)
        self.seats.changed.connect(self._on_seats)
        self.finished.connect(self._on_close)
        self.game.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._try_to_start()
        else:
            super().keyPressEvent(event)

    def _load_rules(self) -> None:
        """Show the chosen game's last target, variant and scores. The players stay as they are."""
        setup = last_setup(self._store, self.game.currentData())
        with QSignalBlocker(self.variant), QSignalBlocker(self.target):
            self.variant.clear()
            for variant, label in variant_choices(setup.rules):
                self.variant.addItem(label, variant)
            self.variant.setCurrentIndex(self.variant.findData(setup.rules.variant))
            self.variant.setVisible(bool(setup.rules.variants))
            self.target.setValue(setup.rules.target)
        for each, score in zip(self.seats.rows, chain(setup.scores, repeat(0)), strict=False):
            each.score.setValue(score)
        self.seats.with_scores.setChecked(any(setup.scores))
        self._refresh()

    def _rules(self) -> Rules:
        return rules_for(self.game.currentData(), self.target.value(), self.variant.currentData())

    def _on_seats(self) -> None:
        self._refresh()
        QTimer.singleShot(0, self, self.fit)  # once the rows have been laid out

    def _refresh(self) -> None:
        """Update the note about the computer's levels."""
        self._measuring.cancel()
        restyle(self.note, "role", "muted")
        computers = [each.who.currentData() for each in self.seats.rows]
        if len(computers) > 2:
            self.note.setText(caveat(computers))
        elif any(computers):
            self.note.setText("Measuring the levels...")
            self._measuring.run(partial(_strengths, self._rules()), self.note.setText)
        else:
            self.note.clear()

    def _try_to_start(self) -> None:
        """Start the game, or else say what is wrong and stay open."""
        self.target.interpretText()
        rules, rows = self._rules(), self.seats.rows
        try:
            seats = seats_for(rules, [each.choice(rules) for each in rows])
            game = Game(
                rules, seats, scores=self.seats.scores, real_dice=self.real_dice.isChecked()
            )
            referee = start(self._store, LiveGame(game))
        except RollholdError as error:
            self._measuring.cancel()
            restyle(self.note, "role", "strong")
            self.note.setText(str(error))
            announce(self.note, str(error))
            return
        self.accept()
        self._play(referee)

    def _on_close(self) -> None:
        self.target.blockSignals(True)  # it reports a half-typed number as it loses the focus
        self._measuring.cancel()


def _strengths(rules: Rules, progress: Progress) -> str:
    """Measure the levels against perfect play, and say how they do."""
    from rollhold.lab.tournament import level_strengths  # NumPy loads on the worker's thread

    wins = level_strengths(rules, lambda task, done: progress("Measuring the levels", done))
    said = " and ".join(f"{level} wins {100 * chance:.0f}" for level, chance in wins.items())
    return f"Of 100 games against perfect, {said}. Nobody can expect more than 50."
