"""The table: the players, the dice, the turns so far and the coach."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QLayout, QWidget

from rollhold.app.setup import against_the_computer
from rollhold.app.view import Drama
from rollhold.games import FACES, Action, Step
from rollhold.ui.window.kit import (
    CENTRE,
    Button,
    FixedLinesLabel,
    Label,
    announce,
    clear,
    column,
    fill,
    reserve_space,
    row,
)
from rollhold.ui.window.table.dice_row import DiceRow
from rollhold.ui.window.table.felt import Felt
from rollhold.ui.window.table.keypad import Keypad
from rollhold.ui.window.table.move_buttons import MoveButtons, TurnBar
from rollhold.ui.window.table.pacer import Pacer
from rollhold.ui.window.table.player_card import NarrowCard, TableCard, WideCard


class PlayTab(QWidget):
    """The Play tab. It starts with just the table, to paint sooner. `add_side` adds the rest."""

    renaming = Signal(int)  # this player wants another name

    def __init__(self, pacer: Pacer) -> None:
        super().__init__()
        self._pacer = pacer
        self.cards: list[TableCard] = []
        self.turn_bar: TurnBar | None = None  # only at a larger table
        self.offer: Button | None = None  # made for the first game with nobody in the second seat
        self.keypad: Keypad | None = None  # made for the first game with real dice
        self.tip = FixedLinesLabel("tip", lines=2, align=CENTRE)
        self.dice = DiceRow()
        self.caption = Label(role="caption", align=CENTRE)
        self.status = FixedLinesLabel("status", lines=2, align=CENTRE)
        self.skip = Button("Skip", pacer.skip, tip="Key: S")
        self.pick_pairs = QCheckBox("Pick pairs for me")
        self.pick_pairs.setProperty("role", "felt")
        self.skip.setAccessibleDescription("Finish the computer's turn at once")
        self._lay_out()

        self.dice.clicked.connect(self._on_die)
        pacer.opened.connect(self._on_new_game)
        pacer.thrown.connect(self._on_throw)
        pacer.thinking.connect(self.status.setText)
        pacer.changed.connect(self._refresh)

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        """Return what each key does. Keys that do the same thing are separated by spaces."""
        return {
            "R": partial(self._pacer.move, Action.ROLL),
            "H P": partial(self._pacer.move, Action.STOP),
            "S": self._pacer.skip,
            "?": self._pacer.ask_for_hint,
            "U Ctrl+Z": self._pacer.undo,
            "Backspace": self._on_backspace,
            **{str(digit): partial(self._on_digit, digit) for digit in range(10)},
        }

    @property
    def buttons(self) -> list[MoveButtons]:
        """Each player's buttons at a table for two, or else the one pair that they share."""
        own = [card.buttons for card in self.cards if isinstance(card, WideCard)]
        return [self.turn_bar.buttons] if self.turn_bar else own

    def add_side(self, side: QLayout, top: QWidget) -> None:
        """Fill the column beside the table, and put a strip above everything."""
        fill(self._side, side)
        self._whole.insertWidget(0, top)

    def _lay_out(self) -> None:
        reserve_space(self.tip)
        left, right = row(self.skip, None), row(None, self.pick_pairs)
        reserve_space(self.skip)
        middle = row((left, 1), self.caption, (right, 1), gap=4)
        self._under_dice = column()
        self.felt = Felt(self.tip, (self.dice, 1), self._under_dice, middle, self.status)
        self._side = QWidget()
        # Two cards lie over the felt. More need the window's whole width.
        self._over_felt, self._across = row(), row(gap=6)
        self._halves = row((column(self._over_felt, (self.felt, 1)), 5), (self._side, 2))
        self._whole = column(self._across, (self._halves, 1))
        fill(self, self._whole)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def fit_width(self, width: int) -> None:
        """Move the log and the coach below the table, if a large font leaves no room beside it."""
        line = self.status.fontMetrics().height()
        cramped = width < 34 * line
        way = QBoxLayout.Direction
        self._halves.setDirection(way.TopToBottom if cramped else way.LeftToRight)
        self._side.setMinimumHeight(14 * line if cramped else 0)
        reserve_space(self.tip, not cramped)

    def _on_new_game(self) -> None:
        """Make sure that there is a card for each seat, and a keypad if the dice are real."""
        game = self._pacer.view.game
        if len(game.seats) != len(self.cards):
            self._make_cards(len(game.seats))
        if game.real_dice and not self.keypad:
            self.keypad = Keypad(self._pacer)
            self._under_dice.addWidget(self.keypad)
        if self.keypad:
            self.keypad.setVisible(game.real_dice)

    def _make_cards(self, seats: int) -> None:
        """Replace the players' cards with one for each seat."""
        self.setFocus()
        clear(filter(None, [*self.cards, self.turn_bar]))
        move, rename = self._pacer.move, self.renaming.emit
        self.turn_bar, self.offer = TurnBar(move) if seats > 2 else None, None
        self.cards = [
            NarrowCard(player, rename) if self.turn_bar else WideCard(player, move, rename)
            for player in range(seats)
        ]
        for card in self.cards:
            (self._across if self.turn_bar else self._over_felt).addWidget(card, 1)
        if self.turn_bar:
            self._over_felt.addWidget(self.turn_bar)

    def _offer_computer(self, is_offered: bool) -> None:
        """Show or hide the second card's offer to let the computer play."""
        if is_offered and not self.offer and isinstance(card := self.cards[1], WideCard):
            self.offer = Button("Let the computer play", self._pacer.seat_the_computer)
            card.beside_score.addWidget(self.offer)
        if self.offer:
            self.offer.setVisible(is_offered)

    def _on_die(self, place: int) -> None:
        if self._click_rolls():
            self._pacer.move(Action.ROLL)
        else:
            self._pacer.pick(place)

    def _click_rolls(self) -> bool:
        """Whether a click on the dice should roll them, because there is nothing to pick."""
        view = self._pacer.view
        seat = view.seats[view.player]
        return seat.roll.allowed and not (view.game.rules.has_pairs and seat.stop.allowed)

    def _on_digit(self, digit: int) -> None:
        if self._pacer.view.game.real_dice:
            self._pacer.add_face(digit)
        elif digit in FACES:
            self._pacer.pick(digit - 1)

    def _on_backspace(self) -> None:
        if self._pacer.view.entered:
            self._pacer.undo()

    def _on_throw(self, step: Step) -> None:
        self.felt.show_drama(Drama.NONE)
        self.dice.tumble(aside=step.before.aside + step.move.pair)
        self.status.setText("Rolling...")

    def _refresh(self) -> None:
        """Draw the pacer's view."""
        view, game, focused = self._pacer.view, self._pacer.view.game, self.window().focusWidget()
        for card, seat in zip(self.cards, view.seats, strict=True):
            card.may_rename = not self._pacer.detour
            card.show_seat(seat, game)
        if self.turn_bar:
            self.turn_bar.show_turn(view)
        self._offer_computer(not self._pacer.detour and bool(against_the_computer(game)))
        clickable = view.person_to_play and not view.entered
        self.dice.show_dice(view.dice, clickable, rolls=self._click_rolls())
        self.caption.setText(view.caption)
        self.felt.show_drama(view.drama, shake=not self._pacer.preferences.less_motion)
        self.pick_pairs.setVisible(
            game.rules.has_pairs and not game.real_dice and view.winner is None
        )
        self.pick_pairs.setChecked(self._pacer.preferences.pick_pairs)
        self.tip.setVisible(bool(view.tip))
        self.skip.setText("Go on" if view.paused else "Skip")
        self.skip.setVisible(view.paused or (view.due and not view.person_to_play))
        line = f"{view.fault} Mend it, and press Skip." if view.fault else view.line
        for label, text in ((self.tip, view.tip), (self.status, line)):
            if text != label.text():
                label.setText(text)
                announce(label, text)
        # Qt hands a disabled button's focus to any other, even one that would change the game.
        lost = (
            focused
            and self.isAncestorOf(focused)
            and not (focused.isEnabled() and focused.isVisibleTo(self))
        )
        if lost or focused is self:
            self.take_focus()

    def take_focus(self) -> None:
        """Give the focus to the next move's button, if there is one."""
        buttons = [button for each in self.buttons for button in (each.roll, each.stop)]
        next((button for button in buttons if button.isEnabled()), self).setFocus()
