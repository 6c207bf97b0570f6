"""The New Game dialog."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from rollhold.app.opening import start
from rollhold.app.referee import Referee
from rollhold.app.setup import last_setup, set_up
from rollhold.errors import RollholdError
from rollhold.games import GAMES, rules_for
from rollhold.games.rules import TARGETS, Rules
from rollhold.play.game import Game
from rollhold.play.names import COMPUTER, NAME_LIMIT, short, usual_name
from rollhold.players import LEVELS
from rollhold.progress import Progress
from rollhold.storage.store import Store
from rollhold.ui.window.popups import Dialog
from rollhold.ui.window.widgets import Button, Label, Steady, announce, column, fill, row
from rollhold.ui.window.worker import Worker


class NewGameDialog(Dialog):
    def __init__(
        self, parent: QWidget, store: Store, game: str, play: Callable[[Referee], None]
    ) -> None:
        super().__init__(parent, "New Game")
        self._store, self._play = store, play
        self.game, self.variant, self.opponent = QComboBox(), QComboBox(), QComboBox()
        self.names = [QLineEdit(), QLineEdit()]
        self.target, self.scores = QSpinBox(), [QSpinBox(), QSpinBox()]
        self.note = Steady("strong", lines=2)  # the levels' strengths, or why the game cannot start
        self.start_button = Button("Start", self._try_to_start, role="main")
        self._measuring = Worker(self.note.setText)
        self._form = QFormLayout()
        self._add_fields()

        self.game.setCurrentIndex(list(GAMES).index(game))
        self._load_players(last_setup(store, game))
        self._load_rules()
        self.game.currentIndexChanged.connect(self._load_rules)
        for chooser in (self.variant, self.opponent):
            chooser.currentIndexChanged.connect(self._refresh)
        self.target.valueChanged.connect(self._refresh)
        self.finished.connect(self._on_close)

        body = QWidget()
        fill(body, column(Label("New game", "title"), self._form, self.note, None))
        self.lay_out(body, [Button("Cancel", self.reject), self.start_button])
        self.game.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._try_to_start()
        else:
            super().keyPressEvent(event)

    def _add_fields(self) -> None:
        for game in GAMES:
            self.game.addItem(game.title(), game)
        self.variant.setPlaceholderText("None")
        self.target.setRange(TARGETS[0], TARGETS[-1])
        self.target.setKeyboardTracking(False)
        for seat, name, score in zip(map(usual_name, (0, 1)), self.names, self.scores, strict=True):
            name.setPlaceholderText(seat)
            name.setMaxLength(2 * NAME_LIMIT)  # Qt counts some characters twice
            score.setRange(0, TARGETS[-1] - 1)
            score.setAccessibleName(f"{seat}'s starting score")
        for label, field in (
            ("Game", self.game),
            ("Variant", self.variant),
            ("Target", self.target),
            ("Your name", self.names[0]),
            ("Opponent", self.opponent),
            ("Their name", self.names[1]),
        ):
            field.setAccessibleName(label)
            self._form.addRow(Label(label), field)
        self._form.addRow(
            Label("Starting scores"), row((self.scores[0], 1), Label("to"), (self.scores[1], 1))
        )
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.setHorizontalSpacing(16)

    def _load_players(self, usual: Game) -> None:
        self.opponent.addItem("A friend at this screen", None)
        for level, manner in LEVELS.items():
            self.opponent.addItem(f"Computer, {level}: {manner}", level)
        other = usual.seats[1]
        chosen = other.bot_path or other.computer
        if chosen and chosen not in LEVELS:  # it was named on the command line
            self.opponent.addItem(f"Computer, {short(other.computer or '')}", chosen)
        self.opponent.setCurrentIndex(self.opponent.findData(chosen) if chosen else 0)
        for player, seat in enumerate(usual.seats):
            if seat.is_person and seat.name != usual_name(player):
                self.names[player].setText(seat.name)

    def _load_rules(self) -> None:
        """Each game has its own target, variant and scores. The players stay as they are."""
        usual = last_setup(self._store, self.game.currentData())
        with QSignalBlocker(self.variant), QSignalBlocker(self.target):
            self.variant.clear()
            self.variant.addItems(usual.rules.variants)
            self.variant.setCurrentText(usual.rules.variant or "")
            self.variant.setEnabled(bool(usual.rules.variants))
            self.target.setValue(usual.rules.target)
        for field, score in zip(self.scores, usual.scores, strict=True):
            field.setValue(score)
        self._refresh()

    def _rules(self) -> Rules:
        variant = self.variant.currentText() or None
        return rules_for(self.game.currentData(), self.target.value(), variant)

    def _refresh(self) -> None:
        is_person = self.opponent.currentData() is None
        self.names[1].setEnabled(is_person)
        self.names[1].setPlaceholderText(usual_name(1) if is_person else COMPUTER)
        self.note.setText("Measuring the levels...")
        self._measuring.run(partial(_strengths, self._rules()), self.note.setText)

    def _try_to_start(self) -> None:
        computer = self.opponent.currentData()
        self.target.interpretText()
        names = [field.text().strip() or field.placeholderText() for field in self.names]
        scores = self.scores[0].value(), self.scores[1].value()
        try:
            game = set_up(self._rules(), names[:1] if computer else names, computer, scores)
            referee = start(self._store, game)
        except RollholdError as error:
            self._measuring.cancel()
            self.note.setText(str(error))
            announce(self.note, str(error))
            return
        self.accept()
        self._play(referee)

    def _on_close(self) -> None:
        self.target.blockSignals(True)  # it reports a half-typed number as it loses the focus
        self._measuring.cancel()


def _strengths(rules: Rules, progress: Progress) -> str:
    from rollhold.lab.tournament import level_strengths  # NumPy loads on the worker's thread

    wins = level_strengths(rules, lambda task, done: progress("Measuring the levels", done))
    said = " and ".join(f"{level} wins {100 * chance:.0f}" for level, chance in wins.items())
    return f"Of 100 games against perfect, {said}. Nobody can expect more than 50."
