"""Drive an ordinary Firefox over WebDriver BiDi. Run as a script, install one if there is none."""

import contextlib
import itertools
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import websocket

NAMES = ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
KEYS = {"Left": "\ue012", "Right": "\ue014", "Tab": "\ue004", "Escape": "\ue00c", "Enter": "\ue007"}
# Every request goes to a closed port, but for those to this machine, which skip a proxy.
PREFERENCES = {
    "network.proxy.type": 1,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
    **{f"network.proxy.{scheme}_port": 9 for scheme in ("http", "ssl")},
}


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "Firefox did not get there in time."
        time.sleep(0.1)
    return found


class Tab:
    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, itertools.count(), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.create", type="tab")["context"]
        size = {"width": 1280, "height": 720}
        self._send("browsingContext.setViewport", context=self._context, viewport=size)

    def _send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv())).get("id") != number:
            if reply["params"].get("level") == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, script):
        expression = f"(async () => JSON.stringify((await ({script})) ?? null))()"
        target = {"context": self._context}
        reply = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def _act(self, kind, actions):
        sources = [{"type": kind, "id": kind, "actions": actions}]
        self._send("input.performActions", context=self._context, actions=sources)

    def press(self, *keys):
        events = itertools.product(keys, ("keyDown", "keyUp"))
        self._act("key", [{"type": kind, "value": KEYS.get(key, key)} for key, kind in events])

    def click(self, selector, across=0.5):
        box = self.evaluate(
            f"""(node => {{
              node.scrollIntoView({{ block: "center", behavior: "instant" }});
              return node.getBoundingClientRect();
            }})(document.querySelector({selector!r}))"""
        )
        spot = {
            "x": round(box["x"] + across * box["width"]),
            "y": round(box["y"] + box["height"] / 2),
        }
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", **spot}, *presses])


@contextlib.contextmanager
def launch(profile):
    lines = [f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in PREFERENCES.items()]
    Path(profile, "user.js").write_text("\n".join(lines))
    options = ["--headless", "--no-remote", "--remote-debugging-port", "0", "--profile", profile]
    with subprocess.Popen([on_path(), *options]) as process:
        try:
            address = Path(profile, "WebDriverBiDiServer.json")
            port = json.loads(until(lambda: address.exists() and address.read_text()))["ws_port"]
            url = f"ws://127.0.0.1:{port}/session"
            yield Tab(websocket.create_connection(url, 120, suppress_origin=True))
        finally:
            process.terminate()


if __name__ == "__main__" and not on_path():
    if not (hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get")):
        sys.exit("The browser tests need Firefox. Install it, and run this again.")
    subprocess.run(["apt-get", "update", "-qq"], check=True)
    subprocess.run(["apt-get", "install", "-y", "-qq", "firefox-esr"], check=True)
