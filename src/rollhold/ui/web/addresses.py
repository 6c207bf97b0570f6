"""The addresses by which guests can reach this machine."""

import re
import socket
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from rollhold.errors import RollholdError, quoted
from rollhold.games import listed
from rollhold.storage.settings import Setting
from rollhold.storage.store import Store

BY_NAME = "name"  # chosen in place of an adapter, for the link with this machine's .local name
NO_NETWORK = (
    "This computer is on no network, so only it can open the link. "
    "Join a Wi-Fi network or a phone's hotspot, and host again."
)
_ADAPTER = Setting[str]("host adapter", "", str)
_VIRTUAL = re.compile(
    "(?i)docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|ppp"
    "|.*(virtual|tunnel|wireguard|tailscale|zerotier|vpn)"
)


class Route(NamedTuple):
    """One way to reach this machine."""

    adapter: str
    address: str


def local_name() -> str:
    """Return the name by which other devices on its network can find this machine."""
    return f"{socket.gethostname().lower().partition('.')[0]}.local"


def routes() -> list[Route]:
    """List the ways to reach this machine, the likeliest first. Nothing is contacted."""
    found = [
        Route(adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]

    def unlikeliness(route: Route) -> tuple[bool, bool]:
        is_from_home_router = route.address.startswith("192.168.")
        return bool(_VIRTUAL.match(route.adapter)), not is_from_home_router

    return [*sorted(found, key=unlikeliness), Route(BY_NAME, local_name())] if found else []


class Addresses:
    """The routes to this machine, and the host's choice among them, which is remembered."""

    def __init__(self, store: Store, local: bool, public_url: str, adapter: str = "") -> None:
        self._store, self.public_url = store, _checked(public_url)
        self.routes = [] if local else routes()
        self.note = "" if local or self.routes else NO_NETWORK
        remembered = store.setting(_ADAPTER)
        self.chosen = self._named(remembered) or next(iter(self.routes), None)
        if adapter:
            self.choose(adapter)
        elif remembered and self.chosen and not self._named(remembered):
            self.note = f"{remembered} is not connected, so the link uses {self.chosen.adapter}."

    def choose(self, adapter: str) -> None:
        """Use an adapter's address in the link from now on."""
        if not (route := self._named(adapter)):
            names = dict.fromkeys(route.adapter for route in self.routes)
            choices = f"The choices are {listed(names)}." if names else "None is in use."
            raise RollholdError(f"No adapter called {quoted(adapter)} is connected. {choices}")
        self.chosen = route
        self._store.save_setting(_ADAPTER, route.adapter)

    def _named(self, adapter: str) -> Route | None:
        return next((r for r in self.routes if r.adapter.lower() == adapter.lower()), None)


def _checked(public_url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(public_url)
        if not public_url or (parts.scheme in ("http", "https") and parts.hostname):
            return public_url.rstrip("/")
    raise RollholdError(
        f"A public address is like https://dice.example.org, not {quoted(public_url)}."
    )
