"""A player's card, with their name, score and progress to the target. It comes in three sizes."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame

from rollhold.app.view import SeatView
from rollhold.games import Action
from rollhold.play.game import Game
from rollhold.ui.window.kit import LEFT, RIGHT, ElidedLabel, Label, column, fill, row, smooth, theme
from rollhold.ui.window.table.marks import Badge, Bar, Pencil
from rollhold.ui.window.table.move_buttons import MoveButtons


class PlayerCard(QFrame):
    """What every size of card has. Each subclass lays it out."""

    def __init__(self, player: int, name_role: str, score_role: str) -> None:
        super().__init__()
        self._player, self._lit = player, False
        self.name, self.score = ElidedLabel(role=name_role), Label(role=score_role)
        self.name.setProperty("player", player)
        self._bar = Bar(player)

    def show_seat(self, seat: SeatView, game: Game) -> None:
        self.name.setText(seat.name)
        self.score.setText(str(seat.score))
        self._bar.set_shares(seat.score / game.rules.target, seat.points / game.rules.target)
        self.setAccessibleName(f"{seat.name}: {seat.score}. {seat.status}".strip())
        self.score.setAccessibleName(f"{seat.name}'s score: {seat.score}")
        self._lit = seat.is_lit
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours
        edge, thickness = (colours.players[self._player], 3) if self._lit else (colours.line, 1)
        inset = thickness / 2
        with smooth(QPainter(self)) as painter:
            painter.setPen(QPen(QColor(edge), thickness))
            painter.setBrush(QColor(colours.panel))
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 14, 14
            )


class SmallCard(PlayerCard):
    """A card in a review."""

    def __init__(self, player: int) -> None:
        super().__init__(player, "strong", "title")
        fill(self, column(self.name, row(self._bar, self.score, gap=6), gap=0), 6)


class TableCard(PlayerCard):
    """A card on the table. If there is a `rename`, a click on a person's name calls it."""

    def __init__(self, player: int, name_role: str, rename: Callable[[int], None] | None) -> None:
        super().__init__(player, name_role, "score")
        self.may_rename = rename is not None
        self.pencil = Pencil()
        if rename:
            self.pencil.clicked.connect(lambda: rename(player))
        self.turn = ElidedLabel(role="strong", align=RIGHT)
        self.turn.setProperty("player", player)
        self._kind = ElidedLabel(role="muted", align=RIGHT)

    def show_seat(self, seat: SeatView, game: Game) -> None:
        super().show_seat(seat, game)
        self.pencil.setVisible(self.may_rename and seat.computer is None)
        self.pencil.setAccessibleName(f"Change {seat.name}'s name")
        self.turn.setText(seat.status)
        self._kind.setText(seat.computer or "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.pencil.isVisible() and self.name.geometry().contains(event.position().toPoint()):
            self.pencil.click()


class WideCard(TableCard):
    """A card at a table for two, with its own buttons."""

    def __init__(
        self, player: int, move: Callable[[Action], None], rename: Callable[[int], None] | None
    ) -> None:
        super().__init__(player, "title", rename)
        self.buttons, self._target = MoveButtons(move), Label(role="muted")
        self.beside_score = row(self.score, (column(None, self.turn, self._kind, None, gap=0), 1))
        heading, bar = row((self.name, 1), self.pencil), row(self._bar, self._target)
        fill(self, column(heading, self.beside_score, bar, self.buttons, gap=6), 14)

    def show_seat(self, seat: SeatView, game: Game) -> None:
        super().show_seat(seat, game)
        self._target.setText(str(game.rules.target))
        self.buttons.show_seat(self._player, seat, game.real_dice)


class NarrowCard(TableCard):
    """A card at a larger table, where up to six lie in a row."""

    def __init__(self, player: int, rename: Callable[[int], None]) -> None:
        super().__init__(player, "strong", rename)
        heading = row((self.name, 1), self.pencil, gap=2)
        self._kind.setAlignment(LEFT)
        self.turn.setAlignment(LEFT)
        foot = row((self.turn, 1), (self._kind, 1), Badge(player), gap=2)
        fill(self, column(heading, self.score, self._bar, foot, gap=2), 9)

    def show_seat(self, seat: SeatView, game: Game) -> None:
        super().show_seat(seat, game)
        self.turn.setVisible(bool(seat.status))  # there is room for only one of the two
        self._kind.setVisible(not seat.status)
