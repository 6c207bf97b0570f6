"""A small table that shows one move of a review, with the better move marked on it."""

from PySide6.QtWidgets import QGridLayout, QWidget

from rollhold.app.moments import Moment, Option
from rollhold.play.game import Game
from rollhold.ui.window.kit import CENTRE, FixedLinesLabel, Label, clear, column, fill, restyle, row
from rollhold.ui.window.table.dice_row import DiceRow
from rollhold.ui.window.table.felt import Felt
from rollhold.ui.window.table.player_card import SmallCard

MAX_OPTIONS = 3


class MomentTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cards: list[SmallCard] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        self.dice, self.caption = DiceRow(min_height=56), Label(role="caption")
        self.options = [Label(role="option", align=CENTRE) for _ in range(MAX_OPTIONS)]
        self.said = FixedLinesLabel("felt", lines=2, align=CENTRE)
        choice = row(None, self.caption, *self.options, None, gap=6)
        fill(
            self, column(self._grid, (Felt((self.dice, 1), choice, self.said, margin=8), 1), gap=6)
        )

    def show_moment(self, moment: Moment, game: Game) -> None:
        if len(self.cards) != len(moment.seats):
            self._make_cards(len(moment.seats))
        for card, seat in zip(self.cards, moment.seats, strict=True):
            card.show_seat(seat, game)
        self.dice.show_dice(moment.dice)
        self.caption.setText(moment.caption)
        self.said.setText(moment.said)
        for label, option in zip(self.options, moment.options, strict=False):
            label.setText(_words_for(option))
            role = "best" if option.is_best else "worse" if option.was_played else "option"
            restyle(label, "role", role)
        for at, label in enumerate(self.options):
            label.setVisible(at < len(moment.options))

    def _make_cards(self, seats: int) -> None:
        clear(self.cards)
        self.cards, across = list(map(SmallCard, range(seats))), 2 if seats in (2, 4) else 3
        for place in range(3):
            self._grid.setColumnStretch(place, 1 if place < across else 0)
        for player, card in enumerate(self.cards):
            self._grid.addWidget(card, *divmod(player, across))


def _words_for(option: Option) -> str:
    notes = []
    if option.was_played:
        notes.append("played")
    if option.is_best:
        notes.append("best")
    return f"{option.label}\n{', '.join(notes)}"
