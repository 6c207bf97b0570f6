"""Who gets in, and what they can do, tried with a plain client on loopback."""

import http.client
import json
import socket
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from rollhold.app.hosting import lobby
from rollhold.ui.web import hosting as hosting_module
from rollhold.ui.web import server
from rollhold.ui.web.hosting import NO_NETWORK, Hosting


@pytest.fixture
def client(hosting):
    with ExitStack() as cleanup:

        def open_(origin=f"http://127.0.0.1:{hosting.port}"):
            address = f"ws{hosting.own_link[4:]}socket"
            return cleanup.enter_context(connect(address, origin=origin, proxy=None))

        yield open_


def ask(client, verb, wanted, **fields):
    """Send a request, and read until some news has the wanted text."""
    client.send(json.dumps({"do": verb, **fields}))
    while wanted not in (news := client.recv(20)):
        pass
    return json.loads(news)


def get(hosting, path, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", hosting.port)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def test_nothing_is_shown_without_the_key_or_to_another_site(hosting, client):
    home = f"/{hosting.hub.lobby.key}/"
    status, headers, _ = get(hosting, home)
    assert status == 200 and "default-src 'none'" in headers["Content-Security-Policy"]
    for path in (
        "/",
        "/main.js",
        "/wrong/",
        "/%C3%A9/",
        f"{home}../server.py",
        f"{home}..%2Fhub.py",
    ):
        assert get(hosting, path)[0] in (403, 404)
    assert get(hosting, home, Host="other.example")[0] == 403
    for origin in ("http://other.example", None):
        with pytest.raises(InvalidStatus):
            client(origin)


def test_a_new_key_shuts_out_the_old_link_and_its_guests(hosting, client):
    guest, home = client(), f"/{hosting.hub.lobby.key}/"
    ask(guest, "ping", "tables")
    hosting.hub.lobby.replace_key()
    with pytest.raises(ConnectionClosed):
        ask(guest, "ping", "tables")
    assert get(hosting, home)[0] == 403


def test_a_public_address_is_allowed_once_it_is_named(store):
    with closing(Hosting(store, True, 0, "https://dice.example/pig/")) as hosting:
        home = f"/{hosting.hub.lobby.key}/"
        assert hosting.links == [f"https://dice.example/pig{home}"]
        assert get(hosting, home, Host="dice.example", Origin="https://dice.example")[0] == 200


def test_a_guest_can_do_nothing_that_is_not_theirs_to_do(client, store):
    ada, ben, watcher = client(), client(), client()
    code = ask(ada, "new", "places", name="Ada", secret="a" * 32)["table"]["code"]
    ask(ben, "join", "places", name="Ben", secret="b" * 32, table=code)
    ask(ada, "computer", "levels are", value="bots/keep_pace.py")
    ask(ada, "target", "from 2 to 100", value=101)
    ask(ben, "start", "maker")
    at = ask(ada, "start", "my_turn")["table"]["at"]
    ask(ben, "roll", "It is Ada's turn", at=at, sure=True)
    ask(ben, "give", "still here", name="Ada")
    ask(ada, "hint", "cannot be done", at=at)
    ask(ada, "enter", "Rollhold rolls the dice", at=at, faces="66")
    ask(watcher, "look", "my_turn", table=code, secrets=[])
    ask(watcher, "roll", "Only the players", at=at, sure=True)
    seen = json.dumps(ask(ada, "roll", "Ada rolled", at=at, sure=True))
    assert str(store.load().live.stream) not in seen and "secret" not in seen
    assert len(store.load().game.moves) == 1


@pytest.mark.parametrize(
    "text", ["", "[]", "[" * 3000, '{"do": "new", "name": 7}', '{"do": "look", "secrets": [0]}']
)
def test_nonsense_is_refused_and_the_guest_stays(text, client):
    (guest := client()).send(text)
    assert "no proper" in guest.recv(20) and ask(guest, "ping", "tables")["tables"] == []


def test_past_a_limit_one_guest_is_refused_and_the_rest_play_on(client, monkeypatch):
    monkeypatch.setattr(lobby, "MOST_TABLES", 1)
    ada = client()
    ask(ada, "new", "Ada", name="Ada", secret="a" * 32)
    ask(client(), "new", "tables are in use", name="Ben", secret="b" * 32)
    for flood, code in ((["x" * 5000], 1009), (['{"do": "ping"}'] * 300, server.TOO_FAST)):
        with pytest.raises(ConnectionClosed) as closed:
            guest = client()
            for text in flood:
                guest.send(text)
            while guest.recv(20):
                pass
        assert closed.value.rcvd is None or closed.value.rcvd.code == code
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 1)
    with pytest.raises(ConnectionClosed, match="no room"):
        client().recv(20)
    assert ask(ada, "start", "my_turn")["table"]["game"]["my_turn"]


def test_an_abandoned_table_expires(client, monkeypatch):
    ada, watcher = client(), client()
    ask(ada, "new", "Ada", name="Ada", secret="a" * 32)
    ask(watcher, "ping", "Ada")
    monkeypatch.setattr(lobby, "ABANDONED_WAITING", 0)
    ada.close()
    ask(watcher, "ping", '"tables":[]')


def test_a_taken_port_gets_a_clear_message_and_a_way_on(store, rollhold):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is taken. Choose another" in rollhold.refuses(
            f"host --local --port {port}"
        )
        store.save_setting(hosting_module._PORT, port)
        with closing(Hosting(store, local=True)) as hosting:
            assert hosting.notes == [f"Port {port} is taken, so this link has port {hosting.port}."]
            assert "hosting already" in rollhold.refuses("host --local")


def test_with_no_network_it_says_so_and_serves_this_machine(store, monkeypatch):
    listen = socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda at, **options: listen(("127.0.0.1", at[1])))
    monkeypatch.setattr(hosting_module.ifaddr, "get_adapters", list)
    with closing(Hosting(store, port=0)) as hosting:
        assert (hosting.links, hosting.notes) == ([hosting.own_link], [NO_NETWORK])
