"""Hosting from the window."""

import json
import socket

import pytest
from PySide6.QtGui import QDesktopServices, QGuiApplication
from websockets.sync.client import connect

from rollhold import PigRules
from rollhold.ui.web import addresses
from rollhold.ui.web.addresses import Route
from tests.support import scripted


@pytest.fixture
def ui(open_window, monkeypatch):
    """A window that is hosting on loopback, and believes that it has two adapters."""
    listen = socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda at, **options: listen(("127.0.0.1", 0)))
    routes = [Route("en0", "127.0.0.1"), Route("wg0", "127.0.0.2")]
    monkeypatch.setattr(addresses, "routes", lambda: routes)
    ui = open_window(scripted(PigRules(), ""))
    ui.menu("Play with Friends...")
    yield ui
    ui.window.close()


def test_the_link_follows_the_hosts_choices_and_stops_with_the_window(ui):
    hosting, dialog, first = ui.navigator.friends.hosting, ui.popup, ui.popup.link.text()
    ui.click(dialog.new_link)
    ui.click(ui.popup.buttons["Make a new link"])
    assert first != dialog.link.text() == hosting.link
    dialog.adapter.setCurrentIndex(1)
    assert dialog.link.text().startswith("http://127.0.0.2:")
    ui.window.close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", hosting.port))


def test_skunk_opens_the_projector_in_a_browser(ui, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    ui.click(ui.popup.skunk)
    assert opened == [ui.navigator.friends.hosting.projectors_link]
    assert QGuiApplication.clipboard().text() == opened[0]  # since no browser said that it opened


@pytest.mark.parametrize(("name", "choice"), [("guests", "Remove"), ("tables", "Close the table")])
def test_the_host_can_remove_a_guest_or_close_a_table(name, choice, ui):
    hosting, dialog = ui.navigator.friends.hosting, ui.popup
    origin, rows = hosting.link.rsplit("/", 2)[0], getattr(dialog, name)
    with connect(f"ws{hosting.link[4:]}socket", origin=origin, proxy=None) as page:
        page.send(json.dumps({"do": "Hello", "secrets": ["a" * 32]}))
        page.send(json.dumps({"do": "NewTable", "name": "<b>Ada"}))
        ui.until(lambda: dialog.tables.grid.model().rowCount())
        rows.grid.selectRow(0)
        ui.click(rows.button)
        assert "<b>Ada?" in ui.popup.heading.text()
        ui.click(ui.popup.buttons[choice])
        assert hosting.overview().tables == []
