"""The seats in the New Game dialog: who sits in each, and their starting score."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QCompleter, QFileDialog, QSpinBox, QWidget

from rollhold.app.setup import SeatChoice, default_names
from rollhold.games import SEAT_COUNTS, TARGETS, Rules, Scores, simple_play_for
from rollhold.play.game import Seat
from rollhold.play.names import COMPUTER, default_name, shorten
from rollhold.players import LEVELS, is_bot_file
from rollhold.ui.window.kit import Button, clear, column, drop_down, fill, row
from rollhold.ui.window.table.marks import Badge

_STOP_AT, _BROWSE = "stop at", "browse"  # two choices that are not yet players


class SeatRow(QWidget):
    """The fields for one seat. `known` are names to offer, from earlier games."""

    changed = Signal()

    def __init__(
        self, seat: Seat | None, known: list[str], remove: Callable[["SeatRow"], None]
    ) -> None:
        super().__init__()
        self._known, self._badge = known, Badge(0)
        self.who, self.name = drop_down("", 15), drop_down("", 8)
        self.points = QSpinBox(maximum=TARGETS[-1], value=20)
        self.score = QSpinBox(prefix="from ", maximum=TARGETS[-1] - 1)
        self.remove = Button("Remove", lambda: remove(self))
        self.name.setEditable(True)
        self.name.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.name.setCompleter(QCompleter([], self))  # so that Al is not completed to Alice
        fields = (self.name, 2), (self.who, 3), self.points, self.score, self.remove
        fill(self, row(self._badge, *fields, gap=6))

        self.who.addItem("A person", None)
        for level, manner in LEVELS.items():
            self.who.addItem(f"{COMPUTER}: {level}", level)
            self.who.setItemData(self.who.count() - 1, manner, Qt.ItemDataRole.ToolTipRole)
        self.who.addItem(f"{COMPUTER}: stops at", _STOP_AT)
        self.who.addItem("A bot's file...", _BROWSE)
        if seat and seat.computer:
            self._choose(seat.bot_path or seat.computer)
        self._before = self.who.currentIndex()  # the choice before the latest change
        self._offer_names(not (seat and seat.computer))
        self._on_choice()
        if seat and not re.fullmatch(rf"Player \d|{COMPUTER}( \d)?", seat.name):
            self.name.setEditText(seat.name)
        self.who.currentIndexChanged.connect(self._on_choice)

    def choice(self, rules: Rules) -> SeatChoice:
        """Return who the fields say should sit here."""
        computer = self.who.currentData()
        if computer == _STOP_AT:
            computer = f"{simple_play_for(rules).stop_at_name}-{self.points.value()}"
        return SeatChoice(self.name.currentText().strip(), computer)

    def number(self, player: int, default: str) -> None:
        """Tell the row which player it is, and the name that it gets if none is typed."""
        self._badge.player = player
        self._badge.update()
        for field, what in (
            (self.who, "person or computer"),
            (self.name, "name"),
            (self.points, "points to stop at"),
            (self.score, "starting score"),
            (self.remove, "remove"),
        ):
            field.setAccessibleName(f"{default_name(player)}: {what}")
        if typed := self.name.lineEdit():
            typed.setCursorPosition(0)  # so that a long name shows its start
            typed.setPlaceholderText(default)

    def _choose(self, computer: str) -> None:
        """Choose a level, a player such as hold-at-25, or a bot's file."""
        if is_bot_file(computer):
            self.who.insertItem(self.who.count() - 1, shorten(Path(computer).name), computer)
        elif computer not in LEVELS:
            self.points.setValue(int(computer.rpartition("-")[2]))
            computer = _STOP_AT
        self.who.setCurrentIndex(self.who.findData(computer))

    def _on_choice(self) -> None:
        """Ask for a bot's file if one is wanted, and suit the other fields to the choice."""
        chosen = self.who.currentData()
        if chosen == _BROWSE:
            path, _ = QFileDialog.getOpenFileName(self, "Choose a bot", "", "Python files (*.py)")
            with QSignalBlocker(self.who):
                self.who.setCurrentIndex(self._before)
                if is_bot_file(path):
                    self._choose(path)
            chosen = self.who.currentData()
        if (chosen is None) != (self.who.itemData(self._before) is None):
            self._offer_names(chosen is None)
        self._before = self.who.currentIndex()
        self.points.setVisible(chosen == _STOP_AT)
        self.changed.emit()

    def _offer_names(self, is_person: bool) -> None:
        self.name.clear()
        self.name.addItems(self._known if is_person else [])
        self.name.setCurrentIndex(-1)


class SeatRows(QWidget):
    """The list of seats, with buttons to add and remove them."""

    changed = Signal()

    def __init__(self, seats: Sequence[Seat], known: list[str]) -> None:
        super().__init__()
        self._known = known
        self.rows: list[SeatRow] = []
        self.add = Button("Add a seat", lambda: self._add(None))
        self.with_scores = QCheckBox("Starting scores")
        self._list = column(gap=4)
        fill(self, column(self._list, row(self.add, None, self.with_scores), gap=4))
        for seat in seats:
            self._add(seat)
        self.with_scores.toggled.connect(self._renumber)

    @property
    def scores(self) -> Scores:
        """The starting scores. While they are folded away, they do not count."""
        return tuple(each.score.value() for each in self.rows if self.with_scores.isChecked())

    def _add(self, seat: Seat | None) -> None:
        self.rows.append(SeatRow(seat, self._known, self._remove))
        self.rows[-1].changed.connect(self._renumber)
        self._list.addWidget(self.rows[-1])
        self._renumber()
        if seat is None:
            self.rows[-1].name.setFocus()

    def _remove(self, gone: SeatRow) -> None:
        self.rows.remove(gone)
        clear([gone])
        self._renumber()
        self.rows[-1].who.setFocus()

    def _renumber(self) -> None:
        names = default_names([SeatChoice(computer=each.who.currentData()) for each in self.rows])
        for player, each in enumerate(self.rows):
            each.number(player, names[player])
            each.score.setVisible(self.with_scores.isChecked())
            each.remove.setVisible(len(self.rows) > SEAT_COUNTS[0])
        self.add.setVisible(len(self.rows) < SEAT_COUNTS[-1])
        self.changed.emit()
