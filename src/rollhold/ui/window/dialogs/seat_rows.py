"""The seats in the New Game dialog: who sits in each, and their starting score."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QCompleter, QSpinBox, QWidget

from rollhold.app.setup import SeatChoice
from rollhold.games import SEAT_COUNTS, TARGETS
from rollhold.play.game import Seat
from rollhold.play.names import COMPUTER, default_name, shorten
from rollhold.players import LEVELS
from rollhold.ui.window.kit import Button, column, fill, row


class SeatRow(QWidget):
    """The fields for one seat. `known` are names to offer, from earlier games."""

    def __init__(
        self, seat: Seat | None, known: list[str], remove: Callable[["SeatRow"], None]
    ) -> None:
        super().__init__()
        self.who, self.name, self.score = (
            QComboBox(minimumContentsLength=22),
            QComboBox(editable=True, minimumContentsLength=10),
            QSpinBox(prefix="from ", maximum=TARGETS[-1] - 1),
        )
        self.remove = Button("Remove", lambda: remove(self))
        self.who.addItem("Person", None)
        for level, manner in LEVELS.items():
            self.who.addItem(f"{level}: {manner}", level)
        if seat and seat.computer and seat.computer not in LEVELS:  # named on the command line
            self.who.addItem(shorten(seat.computer), seat.bot_path or seat.computer)
        self.who.addItem("Another computer...", "")
        self.who.setCurrentIndex(
            max(0, self.who.findData(seat and (seat.bot_path or seat.computer)))
        )
        self.who.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._known, self._default_name = known, ""
        self.name.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.name.setSizeAdjustPolicy(self.who.sizeAdjustPolicy())
        self.name.setCompleter(QCompleter([], self))  # so that Al is not completed to Alice
        self._offer_names()
        if seat and seat.is_person and not re.fullmatch(r"Player \d", seat.name):
            self.name.setEditText(seat.name)
        self.who.currentIndexChanged.connect(self._offer_names)
        fill(self, row((self.who, 1), (self.name, 1), self.score, self.remove, gap=6))

    @property
    def choice(self) -> SeatChoice:
        """Who the fields say should sit here."""
        chosen, typed = self.who.currentData(), self.name.currentText().strip()
        return SeatChoice(typed) if chosen is None else SeatChoice(computer=chosen or typed)

    def number(self, player: int) -> None:
        """Tell the row which player it is, for its default name and for screen readers."""
        self._default_name = default_name(player)
        for field, what in (
            (self.who, "person or computer"),
            (self.name, "name"),
            (self.score, "starting score"),
            (self.remove, "remove"),
        ):
            field.setAccessibleName(f"{self._default_name}: {what}")
        self._show_placeholder()

    def _offer_names(self) -> None:
        """Reset the name field to suit a person or a computer."""
        chosen = self.who.currentData()
        self.name.clear()
        self.name.addItems(self._known if chosen is None else [])
        self.name.setCurrentIndex(-1)
        self.name.setEnabled(not chosen)
        self._show_placeholder()

    def _show_placeholder(self) -> None:
        hints = {None: self._default_name, "": "hold-at-25, or bot.py"}
        if field := self.name.lineEdit():
            field.setCursorPosition(0)  # so that a long name shows its start
            field.setPlaceholderText(hints.get(self.who.currentData(), COMPUTER))


class SeatRows(QWidget):
    """The list of seats, with buttons to add and remove them."""

    changed = Signal()

    def __init__(self, seats: Sequence[Seat], known: list[str]) -> None:
        super().__init__()
        self._known = known
        self.rows: list[SeatRow] = []
        self.add = Button("Add a seat", lambda: self._add(None))
        self._list = column(gap=4)
        fill(self, column(self._list, row(self.add, None), gap=4))
        for seat in seats:
            self._add(seat)

    def _add(self, seat: Seat | None) -> None:
        self.rows.append(SeatRow(seat, self._known, self._remove))
        self.rows[-1].who.currentIndexChanged.connect(self._renumber)
        self._list.addWidget(self.rows[-1])
        self._renumber()
        if seat is None:
            self.rows[-1].name.setFocus()

    def _remove(self, gone: SeatRow) -> None:
        self.rows.remove(gone)
        gone.hide()
        gone.deleteLater()
        self._renumber()
        self.rows[-1].who.setFocus()

    def _renumber(self) -> None:
        for player, each in enumerate(self.rows):
            each.number(player)
            each.remove.setVisible(len(self.rows) > SEAT_COUNTS[0])
        self.add.setVisible(len(self.rows) < SEAT_COUNTS[-1])
        self.changed.emit()
