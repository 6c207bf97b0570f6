"""The port and the address in the host's link. Whatever the link says, these listen on loopback."""

import socket
from contextlib import closing

import ifaddr
import pytest

from rollhold.errors import RollholdError
from rollhold.ui.web import hosting as hosting_module
from rollhold.ui.web.addresses import NO_NETWORK, Addresses
from rollhold.ui.web.hosting import Hosting


@pytest.fixture
def adapters(monkeypatch):
    listen = socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda at, **options: listen(("127.0.0.1", at[1])))

    def connect(**addresses):
        found = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return connect


@pytest.mark.parametrize("virtual", ["wg0", "TAP-Windows Adapter V9", "bridge100", "utun3"])
def test_the_first_guess_passes_over_a_virtual_adapter(virtual, adapters, store):
    adapters(lo="127.0.0.1", **{virtual: "192.168.64.1"}, en0="10.0.0.7")
    assert Addresses(store, False, "").chosen == ("en0", "10.0.0.7")


def test_the_hosts_choice_is_remembered_by_the_adapters_name(adapters, store):
    adapters(en0="192.168.1.7", en1="10.0.0.7")
    Addresses(store, False, "", adapter="EN1")
    adapters(en0="192.168.1.7", en1="10.0.0.99")
    assert Addresses(store, False, "").chosen.address == "10.0.0.99"
    adapters(en0="192.168.1.7")
    assert Addresses(store, False, "").note == "en1 is not connected, so the link uses en0."
    with pytest.raises(RollholdError, match="The choices are en0 and name"):
        Addresses(store, False, "", adapter="en9")


def test_the_command_offers_every_adapter_and_the_local_name(adapters, rollhold, monkeypatch):
    adapters(en0="192.168.1.7", wg0="10.0.0.7")
    monkeypatch.setattr(socket, "gethostname", lambda: "Study.lan")
    monkeypatch.setattr(Hosting, "wait", lambda self: None)
    said = rollhold("host --port 0 --adapter wg0").out
    assert "to play: http://10.0.0.7:" in said and '(--adapter "en0")' in said
    assert "http://study.local:" in said and "#host=" in said


def test_with_no_network_it_says_so_and_serves_this_machine(adapters, store):
    adapters()
    with closing(Hosting(store, port=0)) as hosting:
        assert hosting.link.startswith("http://127.0.0.1:") and hosting.notes == [NO_NETWORK]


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
