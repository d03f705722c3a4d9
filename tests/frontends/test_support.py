"""Drives the window under Xvfb, and the page in Chromium and Firefox, with the input events that a user would make."""

import base64
import json
import os
import socket
import struct
import subprocess
import tempfile
import time
import zlib
from pathlib import Path

BUILD = Path(os.environ["CLACK_BUILD_DIR"])
PICTURES = BUILD / "pictures"
PATIENCE = 60  # seconds; it only ends a hang


def wait_for(what, look, holds=bool):
    end = time.monotonic() + PATIENCE
    while not holds(seen := look()):
        assert time.monotonic() < end, f"waited for {what}, and last saw {seen!r}"
        time.sleep(0.02)
    return seen


def stop(process):
    process.terminate()
    process.wait()


class Window:
    """The status is the title, and the pixels come from the X server's own frame buffer."""

    WIDTH, HEIGHT = 1200, 780
    NAMES = {" ": "space", ".": "period", ",": "comma"}

    def __init__(self, number_format):
        self.folder = tempfile.TemporaryDirectory()
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-fbdir", self.folder.name]
            + ["-screen", "0", f"{self.WIDTH}x{self.HEIGHT}x24"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        with self.server.stdout as told:
            display = ":" + told.readline().strip()
        self.env = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11", "SDL_RENDER_DRIVER": "software",
                    "SDL_FRAMEBUFFER_ACCELERATION": "0", "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1"}
        self.program = subprocess.Popen([BUILD / f"host/ports/sdl/sandbox.{number_format}"], env=self.env)
        self.id = wait_for("the window", lambda: self.xdotool("search", "--name", ", step "))
        self.xdotool("windowfocus", "--sync", self.id)

    def close(self):
        self.xdotool("key", "Escape")
        try:
            assert self.program.wait(PATIENCE) == 0
        finally:
            stop(self.program)
            stop(self.server)
            self.folder.cleanup()

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=False).stdout.strip()

    def status(self):
        return self.xdotool("getwindowname", self.id)

    def key(self, key, down):
        self.xdotool("keydown" if down else "keyup", self.NAMES.get(key, key))

    def tap(self, key):
        self.xdotool("key", self.NAMES.get(key, key))

    def press(self, x, y):
        self.xdotool("mousemove", round(x), round(y), "mousedown", 1)

    def drag(self, x, y):
        self.xdotool("mousemove", round(x), round(y))

    def release(self):
        self.xdotool("mouseup", 1)

    def size(self):
        return self.WIDTH, self.HEIGHT - 100

    def pixels(self):
        """Blue, green, red and a spare byte for each."""
        return Path(self.folder.name, "Xvfb_screen0").read_bytes()[-4 * self.WIDTH * self.HEIGHT:]

    def find(self, color):
        """How many pixels of the scene have a colour, and their middle."""
        width, height = self.size()
        words = memoryview(self.pixels()).cast("I")[:width * height]
        found = [i for i, word in enumerate(words) if word & 0xFFFFFF == color]
        count = len(found) or 1
        return len(found), sum(i % width for i in found) / count, sum(i // width for i in found) / count

    def save(self, name):
        pixels, rgb = self.pixels(), bytearray(3 * self.WIDTH * self.HEIGHT)
        for channel in range(3):
            rgb[channel::3] = pixels[2 - channel::4]
        rows = b"".join(b"\0" + rgb[at:at + 3 * self.WIDTH] for at in range(0, len(rgb), 3 * self.WIDTH))
        chunks = [b"IHDR" + struct.pack(">2I5B", self.WIDTH, self.HEIGHT, 8, 2, 0, 0, 0),
                  b"IDAT" + zlib.compress(rows, 9), b"IEND"]
        png = b"".join(struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
        (PICTURES / f"window-{name}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + png)


class Page:
    """A desktop's browser, with keys and a mouse. Chromium takes its commands on descriptors 3 and 4."""

    NAME, DEVICE = "page", {"width": 1000, "height": 720, "mobile": False, "deviceScaleFactor": 1}

    def __init__(self, number_format):
        self.folder = tempfile.TemporaryDirectory()
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
                 "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
                 "--remote-debugging-pipe", f"--user-data-dir={self.folder.name}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        self.browser = subprocess.Popen(["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *flags],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unread, self.events, self.calls, self.session = b"", [], 0, {}
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)
        for domain in ("Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setDeviceMetricsOverride", **self.DEVICE)
        self.call("Emulation.setTouchEmulationEnabled", enabled=self.DEVICE["mobile"])
        self.call("Page.navigate", url=(BUILD / "page/clack.html").as_uri())
        wait_for("the page", self.status, lambda status: ", step " in status)
        if number_format == "fixed":
            self.tap("f")

    def close(self):
        self.session = {}
        self.call("Browser.close")
        self.browser.communicate(timeout=PATIENCE)
        subprocess.run(["rm", "-rf", self.folder.name], check=False)  # its children may still be writing
        errors = [e for e in self.events if e["method"] in ("Runtime.exceptionThrown", "Log.entryAdded")
                  and e["params"].get("entry", {}).get("level", "error") == "error"]
        fetched = [e["params"]["request"]["url"] for e in self.events if e["method"] == "Network.requestWillBeSent"]
        assert not errors, errors
        assert fetched == [(BUILD / "page/clack.html").as_uri()], fetched

    def call(self, method, **params):
        self.calls += 1
        self.browser.stdin.write(json.dumps({"id": self.calls, "method": method, "params": params, **self.session}).encode() + b"\0")
        self.browser.stdin.flush()
        while True:
            while b"\0" not in self.unread:
                more = self.browser.stdout.read1()
                assert more, "Chromium has gone"
                self.unread += more
            text, _, self.unread = self.unread.partition(b"\0")
            message = json.loads(text)
            if message.get("id") == self.calls:
                assert "error" not in message, message
                return message["result"]
            self.events.append(message)

    def value(self, script):
        return self.call("Runtime.evaluate", expression=script, returnByValue=True)["result"].get("value")

    def status(self):
        return self.text("#status") + " " + self.text("#notice")

    def text(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)})?.textContent") or ""

    def box(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")

    def size(self):
        box = self.box("canvas")
        return box["width"], box["height"]

    def key(self, key, down):
        self.call("Input.dispatchKeyEvent", type="keyDown" if down else "keyUp", key=key, text=key * down,
                  windowsVirtualKeyCode=32 * (key == " "))

    def tap(self, key):
        self.key(key, True)
        self.key(key, False)

    def point(self, phase, x, y):
        kind = ("mousePressed", "mouseMoved", "mouseReleased")[phase]
        self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", buttons=int(phase < 2), clickCount=1)

    def press(self, x, y):
        self.point(0, x, y + self.box("canvas")["y"])

    def drag(self, x, y):
        self.point(1, x, y + self.box("canvas")["y"])

    def release(self):
        self.point(2, 0, 0)

    def find(self, color):
        return self.value("""(color => {
            const canvas = document.querySelector("canvas"), {width, height} = canvas;
            const bytes = canvas.getContext("2d").getImageData(0, 0, width, height).data;
            let count = 0, x = 0, y = 0;
            for (let i = 0; i < width * height; i++)
                if ((bytes[4 * i] << 16 | bytes[4 * i + 1] << 8 | bytes[4 * i + 2]) === color)
                    count++, x += i %% width, y += i / width;
            return [count, x / (count || 1) / devicePixelRatio, y / (count || 1) / devicePixelRatio];
        })(%d)""" % color)

    def save(self, name):
        png = base64.b64decode(self.call("Page.captureScreenshot")["data"])
        (PICTURES / f"{self.NAME}-{name}.png").write_bytes(png)


class Phone(Page):
    """Everything is done by touch: a key is the button that stands for it."""

    NAME, DEVICE = "phone", {"width": 390, "height": 780, "mobile": True, "deviceScaleFactor": 2}

    def point(self, phase, x, y):
        kind = ("touchStart", "touchMove", "touchEnd")[phase]
        self.call("Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": y}] if phase < 2 else [])

    def key(self, key, down):
        selector = f'[data-key="{key}"]'
        if down:
            self.value(f"document.querySelector('{selector}').scrollIntoView({{block: 'center'}})")
        box = wait_for("a button", lambda: self.box(selector), lambda box: box["width"])
        self.point(0 if down else 2, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


class Sideways(Phone):
    NAME, DEVICE = "sideways", {"width": 750, "height": 340, "mobile": True, "deviceScaleFactor": 2}


class Firefox(Page):
    """By its Marionette protocol, on a port of its own choosing: a length, a colon, and JSON."""

    NAME = "firefox"

    def __init__(self, number_format):
        self.folder = tempfile.TemporaryDirectory()
        profile = Path(self.folder.name)
        (profile / "user.js").write_text('user_pref("marionette.port", 0);\n')
        self.browser = subprocess.Popen(["firefox-esr", "--headless", "--marionette", "--offline", "--profile", profile],
                                        env={**os.environ, "HOME": str(profile)}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        told = profile / "MarionetteActivePort"
        port = wait_for("Firefox", lambda: told.exists() and told.read_text())
        with socket.create_connection(("127.0.0.1", int(port)), PATIENCE) as connection:
            self.stream = connection.makefile("rwb")
        self.receive()
        self.call("NewSession")
        self.call("SetWindowRect", width=1000, height=800)
        self.call("Navigate", url=(BUILD / "page/clack.html").as_uri())
        wait_for("the page", self.status, lambda status: ", step " in status)
        if number_format == "fixed":
            self.tap("f")

    def close(self):
        self.stream.close()
        stop(self.browser)
        subprocess.run(["rm", "-rf", self.folder.name], check=False)

    def receive(self):
        length = b""
        while not length.endswith(b":"):
            more = self.stream.read(1)
            assert more, "Firefox has gone"
            length += more
        return json.loads(self.stream.read(int(length[:-1])))

    def call(self, method, **params):
        message = json.dumps([0, 1, f"WebDriver:{method}", params]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, error
        return result

    def value(self, script):
        return self.call("ExecuteScript", script=f"return {script}", args=[])["value"]

    def act(self, device, *actions):
        self.call("PerformActions", actions=[{"type": device, "id": device, "actions": actions}])

    def key(self, key, down):
        self.act("key", {"type": "keyDown" if down else "keyUp", "value": key})

    def point(self, phase, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        steps = [move, {"type": "pointerDown", "button": 0}], [move], [{"type": "pointerUp", "button": 0}]
        self.act("pointer", *steps[phase])

    def save(self, name):
        (PICTURES / f"{self.NAME}-{name}.png").write_bytes(base64.b64decode(self.call("TakeScreenshot")["value"]))
