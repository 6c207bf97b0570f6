"""Firefox and WebKitGTK, each behind the same three methods: `evaluate`, `click` and `type`."""

import json
import os
import re
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.webkitgtk.service import Service
from websockets.sync.client import connect

from tests.support import running

# Whatever Firefox fetches by itself goes to a proxy that is not there. Loopback bypasses it.
STAY_ON_THIS_MACHINE = {
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": 9,
    "network.proxy.socks5_remote_dns": True,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
}


class Firefox:
    """Driven by WebDriver BiDi, as Debian has no geckodriver and Playwright needs its own build."""

    def __init__(self, socket, link):
        self._socket = socket
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]
        self._ask("browsingContext.navigate", context=self._tab, url=link, wait="complete")

    def evaluate(self, expression):
        return self._evaluate(expression).get("value")

    def click(self, selector):
        element = self._evaluate(f"document.querySelector({json.dumps(selector)})")
        origin = {"type": "element", "element": {"sharedId": element["sharedId"]}}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *press])

    def type(self, text):
        self._act("key", [{"type": k, "value": key} for key in text for k in ("keyDown", "keyUp")])

    def _evaluate(self, expression):
        asked = {"expression": expression, "target": {"context": self._tab}, "awaitPromise": False}
        return self._ask("script.evaluate", **asked)["result"]

    def _act(self, kind, actions):
        device = {"type": kind, "id": kind, "actions": actions}
        self._ask("input.performActions", context=self._tab, actions=[device])

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self._socket.recv(60))
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit:
    def __init__(self, driver, link):
        self._driver = driver
        driver.get(link)

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def click(self, selector):
        self._driver.find_element(By.CSS_SELECTOR, selector).click()

    def type(self, text):
        self._driver.switch_to.active_element.send_keys(text)


@contextmanager
def firefox(program, folder, link):
    settings = [f'user_pref("{k}", {json.dumps(v)});' for k, v in STAY_ON_THIS_MACHINE.items()]
    (folder / "user.js").write_text("\n".join(settings), "utf-8")
    command = [program, "--headless", "--profile", folder, "--remote-debugging-port", "0"]
    with running(command, stderr=subprocess.PIPE, env=_environment(folder)) as process:
        address = next(
            found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line))
        )
        with connect(f"{address}/session", proxy=None) as socket:
            yield Firefox(socket, link)


@contextmanager
def webkit(program, folder, link):
    with running(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE) as screen:
        display = f":{screen.stdout.readline().strip()}"
        service = Service(program, env=_environment(folder) | {"DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield WebKit(driver, link)


def _environment(home):
    return {"PATH": os.environ["PATH"], "HOME": str(home)}
