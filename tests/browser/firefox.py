"""Drives a stock Firefox, which Playwright cannot, through WebDriver BiDi."""

import base64
import itertools
import json
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from websockets.sync.client import connect

NAMES = ("firefox-esr", "firefox")
# Keeps Firefox's own services from calling out.
PREFERENCES = {"network.proxy.type": 0, "network.dns.disabled": True}


def find():
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def running():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in PREFERENCES.items())
        Path(profile, "user.js").write_text("\n".join(lines))
        call = [find(), "--headless", "--profile", profile, "--remote-debugging-port", "0"]
        with subprocess.Popen(call, stderr=subprocess.PIPE, text=True) as process:
            try:
                address = next(filter(None, (re.search(r"ws://\S+", n) for n in process.stderr)))
                with connect(f"{address[0]}/session", max_size=None, proxy=None) as socket:
                    yield Firefox(socket)
            finally:
                process.kill()


class Firefox:
    def __init__(self, socket):
        self.socket, self.numbers = socket, itertools.count()
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        size = {"width": 1366, "height": 768}
        self.send("browsingContext.setViewport", context=self.tab, viewport=size)

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(90))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self.send("input.releaseActions", context=self.tab)  # An earlier test may have failed.
        for address in ("about:blank", url):  # Or the wait could end on the last page's figure.
            self.send("browsingContext.navigate", context=self.tab, url=address, wait="complete")
        self.wait_for("document.querySelector('[data-figure=roc] .main-svg') !== null")

    def evaluate(self, expression):
        answer = self.send(
            "script.evaluate",
            expression=f"JSON.stringify({expression})",
            target={"context": self.tab},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait_for(self, expression):
        deadline = time.monotonic() + 60
        while not self.evaluate(expression):
            assert time.monotonic() < deadline, expression
            time.sleep(0.1)

    def box(self, selector):
        return self.evaluate(f"document.querySelector('{selector}').getBoundingClientRect()")

    def press_at(self, selector, share=0.5):
        self.move_to(selector, share)
        self._act("pointer", {"type": "pointerDown", "button": 0})

    def move_to(self, selector, share):
        box = self.box(selector)
        x, y = box["x"] + share * box["width"], box["y"] + box["height"] / 2
        self._act("pointer", {"type": "pointerMove", "x": round(x), "y": round(y)})

    def release(self):
        self._act("pointer", {"type": "pointerUp", "button": 0})

    def type_and_enter(self, text):
        keys = [*text, "\ue007"]
        self._act("key", *({"type": way, "value": k} for k in keys for way in ("keyDown", "keyUp")))

    def print(self):
        pdf = self.send(
            "browsingContext.print", context=self.tab, background=True, orientation="landscape"
        )
        return base64.b64decode(pdf["data"])

    def _act(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.tab, actions=[source])
