"""A widget that shows a chart, with a cursor over it. The chart is drawn on another thread."""

import threading
from collections.abc import Callable
from functools import partial
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontInfo, QImage, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from rollhold.progress import Progress
from rollhold.ui import charts
from rollhold.ui.colours import Colours
from rollhold.ui.window.kit import theme
from rollhold.ui.window.kit.widgets import CENTRE, timer
from rollhold.ui.window.kit.worker import Worker

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Draw = Callable[["Figure", Colours], None]
_MATPLOTLIB = threading.Lock()  # matplotlib must not run in two threads at once


class Spot(NamedTuple):
    """A place on a chart, in the chart's own units."""

    panel: int
    x: float
    y: float


class _Panel(NamedTuple):
    """Where one of a chart's panels is, so that pixels and chart units can be converted."""

    area: QRectF  # as fractions of the whole picture
    units: QRectF  # the same area, in the chart's own units


class ChartView(QWidget):
    pointed = Signal(object)  # a Spot, or None once the pointer has left
    clicked = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.picture: QImage | None = None
        self._panels: list[_Panel] = []
        self._draw: Draw | None = None
        self._cursor: Spot | None = None
        self._worker = Worker(self.setToolTip)
        self._soon = timer(self, self._redraw)  # gathers several changes into one drawing

    @property
    def drawing(self) -> bool:
        return self._worker.busy or self._soon.isActive()

    @property
    def highest(self) -> float:
        """The top of the chart, in its own units."""
        return max((panel.units.bottom() for panel in self._panels), default=inf)

    def show_chart(self, draw: Draw, keep_old: bool = False) -> None:
        """Draw a new chart. With `keep_old`, the old picture stays until the new one is ready."""
        self._draw = draw
        if not keep_old:
            self.picture, self._panels = None, []
        if not self._soon.isActive():
            self._soon.start(0)
        self.update()

    def set_cursor(self, spot: Spot | None) -> None:
        self._cursor = spot
        self.update()

    def point_of(self, spot: Spot) -> QPointF:
        """Convert a spot on the chart to a point in the widget."""
        area, units = self._panels[spot.panel]
        across = area.left() + area.width() * (spot.x - units.left()) / units.width()
        down = area.bottom() - area.height() * (spot.y - units.top()) / units.height()
        return QPointF(across * self.width(), down * self.height())

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(18 * line, 10 * line)

    def event(self, event: QEvent) -> bool:
        kind = QEvent.Type
        if event.type() in (kind.Show, kind.Resize, kind.StyleChange, kind.DevicePixelRatioChange):
            self._soon.start(60)
        elif event.type() == kind.Leave:
            self.pointed.emit(None)
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit(self._spot_at(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if spot := self._spot_at(event.position()):
            self.clicked.emit(spot)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            if self.picture is None:
                painter.setPen(QColor(colours.muted))
                painter.drawText(self.rect(), CENTRE, "Drawing...")
            else:
                painter.drawImage(self.rect(), self.picture)
            if self._cursor and self._cursor.panel < len(self._panels):
                painter.setPen(QPen(QColor(colours.panel), 2.5))
                painter.setBrush(QColor(colours.text))
                painter.drawEllipse(self.point_of(self._cursor), 5.5, 5.5)
                if self.hasFocus():
                    painter.setPen(QPen(QColor(colours.accent), 2.5))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawEllipse(self.point_of(self._cursor), 11, 11)

    def _spot_at(self, point: QPointF) -> Spot | None:
        """Convert a point in the widget to a spot on the chart, if it is inside a panel."""
        across, down = point.x() / self.width(), point.y() / self.height()
        for number, (area, units) in enumerate(self._panels):
            if area.contains(across, down):
                x = units.left() + units.width() * (across - area.left()) / area.width()
                y = units.top() + units.height() * (area.bottom() - down) / area.height()
                return Spot(number, x, y)
        return None

    def _redraw(self) -> None:
        """Start drawing the chart at the widget's present size, if it is on show."""
        if self._draw and self.isVisible():
            # Charts are lettered in 10 point. Scale them so that this is near the window's text.
            size = self.size().expandedTo(self.minimumSizeHint())
            dpi = min(QFontInfo(self.font()).pixelSize() * 6.6, size.width() / 4.5)
            inches = size.width() / dpi, size.height() / dpi
            job = partial(
                _render, self._draw, theme.colours, inches, dpi * self.devicePixelRatioF()
            )
            self._worker.run(job, self._on_drawn)

    def _on_drawn(self, drawn: tuple[QImage, list[_Panel]]) -> None:
        self.picture, self._panels = drawn
        self.update()


def _render(
    draw: Draw, colours: Colours, inches: tuple[float, float], dpi: float, progress: Progress
) -> tuple[QImage, list[_Panel]]:
    """Draw a chart into an image, and say where its panels are."""
    with _MATPLOTLIB:
        progress("", 0)  # stops here if a newer chart was asked for meanwhile

        figure = charts.new_figure(*inches, colours, dpi)
        draw(figure, colours)
        rgba, width, height = charts.pixels(figure)
        panels = []
        for axes in figure.axes:
            box = axes.get_position()
            area = QRectF(box.x0, 1 - box.y1, box.width, box.height)
            panels.append(_Panel(area, QRectF(*axes.viewLim.bounds)))
        figure.clear()
    return QImage(rgba, width, height, QImage.Format.Format_RGBA8888).copy(), panels
