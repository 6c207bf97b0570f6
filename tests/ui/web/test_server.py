"""Who gets in, and what they can do, tried with a plain client on loopback."""

import json
import socket
import subprocess
import sys
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from rollhold.app.hosting import lobby
from rollhold.errors import RollholdError
from rollhold.ui.web import pages, server
from rollhold.ui.web.hosting import Hosting
from tests.app.hosting.party import secret_of
from tests.support import ROLLHOLD
from tests.ui.web.client import ask, get, is_told_on_closing
from tests.ui.web.page_types import MESSAGES, page_types


@pytest.fixture
def client(hosting, connection):
    """Opens a page in the browser of this name."""

    def open_(browser, **hello):
        page = connection(hosting.link)
        ask(page, "Hello", "link", secrets=[secret_of(browser)], **hello)
        return page

    return open_


def test_the_pages_types_are_the_servers():
    for path, kinds in MESSAGES.items():
        assert path.read_text(encoding="utf-8") == page_types(*kinds), "Run `make page-types`."


def test_nothing_is_shown_without_the_key_or_to_another_site(hosting, connection):
    home = f"/{hosting.hub.lobby.key}/"
    status, headers, _ = get(hosting, home)
    assert status == 200 and "default-src 'none'" in headers["Content-Security-Policy"]
    assert f"'self' ws://127.0.0.1:{hosting.port}" in headers["Content-Security-Policy"]
    wrong = ["/", "/main.js", "/wrong/", "/%C3%A9/", f"{home}../server.py", f"{home}..%2Fhub.py"]
    assert {get(hosting, path)[0] for path in wrong} == {403, 404}
    assert get(hosting, home, Host="other.example")[0] == 403
    assert get(hosting, home, Host=f"{socket.gethostname().partition('.')[0]}.local")[0] == 200
    for origin in ("http://other.example", None):
        with pytest.raises(InvalidStatus):
            connection(hosting.link, origin=origin)


def test_a_new_key_shuts_out_the_old_link_and_closes_its_tables(hosting, client, store):
    guest, home = client("Ada"), f"/{hosting.hub.lobby.key}/"
    ask(guest, "NewTable", "Ada", name="Ada")
    hosting.start_afresh()
    assert is_told_on_closing(guest, "no longer works") and get(hosting, home)[0] == 403
    assert hosting.overview().tables == [] and lobby.Lobby(store).tables == {}


def test_tables_do_not_outlive_the_new_key_option(store, connection):
    with closing(Hosting(store, local=True, port=0)) as hosting:
        ask(page := connection(hosting.link), "Hello", "link", secrets=["a" * 32])
        ask(page, "NewTable", "Ada", name="Ada")
    for new_key, tables in ((False, 1), (True, 0), (False, 0)):
        with closing(Hosting(store, local=True, port=0, new_key=new_key)) as hosting:
            assert len(hosting.overview().tables) == tables


def test_a_public_address_is_allowed_once_it_is_named(store):
    with closing(Hosting(store, True, 0, "https://dice.example/pig/")) as hosting:
        home = f"/{hosting.hub.lobby.key}/"
        assert hosting.link == f"https://dice.example/pig{home}"
        status, headers, _ = get(hosting, home, Host="dice.example", Origin="https://dice.example")
        assert status == 200 and "wss://dice.example" in headers["Content-Security-Policy"]


def test_a_guest_can_do_nothing_that_is_not_theirs_to_do(client, store):
    ada, ben, watcher = map(client, ("Ada", "Ben", "Watcher"))
    code = ask(ada, "NewTable", "Ada", name="Ada")["table"]["code"]
    ask(ben, "Join", "Ben", name="Ben", table=code)
    ask(ada, "AddComputer", "levels are", level="bots/keep_pace.py")
    ask(ada, "Choose", "from 2 to 100", target=101)
    ask(ben, "Start", "maker")
    at = ask(ada, "Start", "my_turn")["table"]["board"]["at"]
    ask(ben, "Move", "It is Ada's turn", at=at, action="roll")
    ask(ben, "ChangeSeat", "cannot be done", seat="Ada", action="stand in")
    ask(ben, "CloseTable", "Only the host", table=code)
    ask(ada, "AskHint", "without hints", at=at)
    ask(ada, "Enter", "Rollhold rolls the dice", at=at, faces=[6, 6])
    assert ask(watcher, "Ping", "Ada")["overview"]["guests"] is None
    ask(watcher, "Look", "my_turn", table=code)
    ask(watcher, "Move", "Only the players", at=at, action="roll")
    seen = json.dumps(ask(ada, "Move", "Ada rolled", at=at, action="roll"))
    assert str(store.load().live.stream) not in seen and secret_of("Ada") not in seen
    assert len(store.load().game.moves) == 1


@pytest.mark.parametrize(
    "text", ["", "[]", "[" * 3000, '{"do": "NewTable", "name": 7}', '{"do": "Hello"}']
)
def test_nonsense_is_refused_and_the_guest_stays(text, client):
    (guest := client("Ada")).send(text)
    assert "not understood" in guest.recv(20)
    assert ask(guest, "Ping", "tables")["overview"]["tables"] == []


def test_a_page_left_open_from_an_earlier_release_is_told_to_reload(hosting, connection):
    (page := connection(hosting.link)).send('{"do": "look", "table": "", "secrets": []}')
    assert is_told_on_closing(page, "Reload")


SEATED = '"is_mine":true,"is_away"'


def test_leaving_a_waiting_room_gives_up_the_seat_so_no_table_is_deserted(client, monkeypatch):
    ada = client("Ada")
    for _ in range(6):
        ask(ada, "NewTable", SEATED, name="Ada")
        ask(ada, "Look", '"tables":[]', table="")
    code = ask(ada, "NewTable", SEATED, name="Ada")["table"]["code"]
    second_tab = client("Ada", table=code)
    ask(ada, "Look", "tables", table="")
    assert ask(second_tab, "Start", "my_turn")
    monkeypatch.setattr(lobby, "MOST_TABLES", 1)
    ask(client("Cy"), "NewTable", "tables are in use", name="Cy")


def test_a_game_waits_for_its_player_until_they_sit_elsewhere(client):
    ada, ben = client("Ada"), client("Ben")
    code = ask(ada, "NewTable", SEATED, name="Ada")["table"]["code"]
    ask(ben, "Join", SEATED, name="Ben", table=code)
    ask(ada, "Start", "my_turn")
    assert ask(ada, "Look", "tables", table="")["my_game"] == "Ada and Ben"
    ask(ada, "NewTable", SEATED, name="Ada")
    assert ask(ben, "Ping", "Ada has left the table")["table"]["sitters"][0]["is_open"]


def test_a_name_that_another_browser_has_is_asked_about_at_any_table(client, hosting):
    ask(client("One"), "NewTable", SEATED, name="Sam")
    other = client("Two")
    assert ask(other, "NewTable", '"namesake":{"name":"SAM"', name="SAM")["overview"]
    ask(other, "NewTable", SEATED, name="Sam", is_namesake=True)
    assert len(hosting.overview().tables) == 2


def test_the_hosts_list_has_names_and_one_row_for_watchers_without(client, hosting):
    code = ask(client("Ada"), "NewTable", SEATED, name="Ada")["table"]["code"]
    client("Ben", name="Ben"), client("Newcomer")
    watchers = [client(f"W{number}", table=code) for number in range(3)]
    rows = hosting.overview().guests
    assert [row.name for row in rows] == ["Ada", "Ben", "3 guests with no name"]
    hosting.remove_guest(rows[-1].id)
    assert all(is_told_on_closing(each, "removed") for each in watchers)


def test_a_player_who_was_away_is_told_that_their_table_closed(client, hosting):
    with client("Ada") as ada:
        code = ask(ada, "NewTable", SEATED, name="Ada")["table"]["code"]
    hosting.close_table(code)
    ada = client("Ada")
    assert ask(ada, "Ping", "The host has closed")["problem"] == ""
    ask(ada, "Dismiss", '"closed":""', table="", text="")


def test_one_device_cannot_take_all_the_tables_by_making_up_guests(store):
    tables = lobby.Lobby(store)
    for _ in range(lobby.MOST_FROM_AN_ADDRESS):
        tables.new_table("192.0.2.1")
    with pytest.raises(RollholdError, match="from your address"):
        tables.new_table("192.0.2.1")
    assert tables.new_table("192.0.2.2")


def test_a_flood_ends_one_page_and_the_rest_play_on(client, monkeypatch):
    monkeypatch.setattr(server, "BURST", 60)
    monkeypatch.setattr(server, "RATE", 0)  # so that a slow machine can flood too
    ada = client("Ada")
    ask(ada, "NewTable", "Ada", name="Ada")
    for flood, code in ((["x" * 5000], 1009), (['{"do": "Ping"}'] * 300, pages.TOO_FAST.code)):
        with pytest.raises(ConnectionClosed) as closed:
            guest = client("Ben")
            for text in flood:
                guest.send(text)
            while guest.recv(20):
                pass
        assert closed.value.rcvd is None or closed.value.rcvd.code == code
    assert ask(ada, "Start", "my_turn")["table"]["board"]["my_turn"]


def test_watchers_never_keep_out_someone_who_has_a_seat(client, hosting):
    with client("Ada") as ada:
        code = ask(ada, "NewTable", "Ada", name="Ada")["table"]["code"]
    hosting.hub.most_pages = 2
    watchers = [client("Ben"), client("Cy")]
    with pytest.raises(ConnectionClosed, match="no room"):
        client("Di")
    assert ask(client("Ada", table=code), "Start", "my_turn")
    assert is_told_on_closing(watchers[-1], "no room")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open files")
def test_with_256_open_files_a_crowd_does_not_stop_the_saving(connection, store):
    command = [
        "sh",
        "-c",
        'ulimit -n 256; exec "$@"',
        "sh",
        *ROLLHOLD,
        "host",
        "--local",
        "--port=0",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as host:
        try:
            link, refused = host.stdout.readline().split()[-1], 0
            for number in range(300):
                try:
                    ask(connection(link), "Hello", "link", secrets=[f"{number:032}"])
                except ConnectionClosed:
                    refused += 1
                if number == 0:
                    ask(ada := connection(link), "Hello", "link", secrets=["a" * 32])
                    ask(ada, "NewTable", "Ada", name="Ada")
            at = ask(ada, "Start", "my_turn")["table"]["board"]["at"]
            ask(ada, "Move", "Ada rolled", at=at, action="roll")
        finally:
            host.kill()
        assert (host.stderr.read(), store.count()) == ("", 1) and 0 < refused < 250


def test_an_abandoned_table_expires(client, monkeypatch):
    ada, watcher = client("Ada"), client("Watcher")
    ask(ada, "NewTable", "Ada", name="Ada")
    ask(watcher, "Ping", "Ada")
    monkeypatch.setattr(lobby, "ABANDONED_WAITING", 0)
    ada.close()
    ask(watcher, "Ping", '"tables":[]')


def test_a_game_deleted_from_the_history_closes_its_table(client, dice, store):
    ask(ada := client("Ada"), "NewTable", "Ada", name="Ada")
    at = ask(ada, "Start", "my_turn")["table"]["board"]["at"]
    ask(ada, "Move", "Ada rolled", at=at, action="roll")
    store.delete(1)
    assert ask(ada, "Ping", "deleted that game")["overview"]["tables"] == []
