"""The same user's story in the window and on the page. `./dev frontends` builds them and runs this."""

import math
import re
import unittest

from test_support import PICTURES, Page, Phone, Window, wait_for

SCENES = ["pyramid", "pinball", "car", "ragdolls", "platformer", "joints", "crowd", "bridge", "artillery", "asteroids"]
WHITE, RED, ASLEEP = 0xF0F2F5, 0xF2545B, 0x59606E
OVERLAYS = {"c": 0xFF00FF, "b": 0x00FF80, "i": 0x00FFFF}
HASHES = {}  # for each number format, the first front end's


class Story:
    @classmethod
    def setUpClass(cls):
        PICTURES.mkdir(exist_ok=True)
        cls.ui = cls.DRIVER(cls.FORMAT)
        cls.addClassCleanup(cls.ui.close)

    def until(self, pattern):
        return wait_for(pattern, self.ui.status, lambda status: re.search(pattern, status))

    def figure(self, name):
        return int(re.search(rf"{name} (\d+)", self.ui.status())[1])

    def run_past(self, step):
        wait_for(f"step {step}", lambda: self.figure("step"), lambda now: now > step)

    def open_paused(self, scene):
        self.ui.tap(".")
        self.until("paused")
        self.ui.tap(str((SCENES.index(scene) + 1) % 10))
        return self.until(f"{scene} in {self.FORMAT}.*, step 0,.*paused")

    def where(self, color):
        return wait_for(f"colour {color:x}", lambda: self.ui.find(color), lambda found: found[0])[1:]

    def test_every_scene_plays_with_no_complaint(self):
        for scene in SCENES:
            self.open_paused(scene)
            self.ui.tap("p")
            self.run_past(self.STEPS_SHOWN)
            self.ui.tap("p")
            self.assertNotIn("CLACK_", self.until("paused"))
            self.assertGreater(self.ui.find(RED)[0], 10)
            self.ui.save(f"{self.FORMAT}-{scene}")
            if scene == "crowd":
                self.assertGreaterEqual(self.figure("moving"), 1000)

    def test_rewinding_retraces_each_step(self):
        seen = [self.open_paused("ragdolls")]
        for step in range(1, 6):
            self.ui.tap(".")
            seen.append(self.until(f"step {step},"))
        hashes = [status.split()[-1] for status in seen]
        self.assertEqual(len(set(hashes)), 6)
        self.assertEqual(HASHES.setdefault(self.FORMAT, hashes), hashes)
        self.ui.tap(",")
        self.assertEqual(self.until("step 4,"), seen[4])
        self.ui.key(",", True)
        self.assertEqual(self.until("step 0,"), seen[0])
        self.ui.key(",", False)

    def test_a_press_on_nothing_drops_a_shape(self):
        self.open_paused("pyramid")
        width, height = self.ui.size()
        for dropped in range(1, 5):
            self.ui.press(width * dropped / 5, height * 0.4 - (height * 0.2 if width > height else 0))
            self.ui.release()
            self.until(f"moving {22 + dropped},")
            self.ui.tap("n")

    def test_a_dragged_body_follows_the_pointer(self):
        self.open_paused("pyramid")
        self.ui.tap(" ")  # takes over from the script, and the throw is undone by the rewind
        self.ui.tap(".")
        self.until("step 1,")
        self.ui.tap(",")
        self.until("step 0,")
        x, y = wait_for("the ball", lambda: self.where(WHITE), lambda at: at[0] < self.ui.size()[0] / 5)
        self.ui.press(x, y)
        self.until("dragging")
        goal = (x + 20, y - self.ui.size()[0] / 4)
        self.ui.drag(*goal)
        self.until("dragging")
        if self.DRIVER is not Phone:
            self.ui.tap("p")
        else:  # a second finger
            pause = self.ui.box('[data-key="p"]')
            fingers = [{"x": goal[0], "y": goal[1] + self.ui.box("canvas")["y"], "id": 0},
                       {"x": pause["x"] + 9, "y": pause["y"] + 9, "id": 1}]
            self.ui.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=fingers)
        wait_for("the ball to rise", lambda: self.where(WHITE), lambda at: math.dist(at, goal) < 6)
        self.ui.release()
        wait_for("the ball to fall", lambda: self.where(WHITE), lambda at: abs(at[1] - y) < 6)
        self.assertNotIn("dragging", self.ui.status())

    def test_a_held_button_moves_the_hero(self):
        self.open_paused("platformer")
        self.ui.tap("s")
        self.ui.tap("p")
        self.run_past(20)
        start = self.where(RED)[0]
        self.ui.key("a", True)  # the script would go right
        wait_for("the hero to go left", lambda: self.where(RED)[0], lambda x: x < start - 3)
        self.ui.key("a", False)

    def test_each_overlay_comes_and_goes(self):
        self.open_paused("pyramid")
        self.ui.key(".", True)
        self.until("awake 0,")
        self.ui.key(".", False)
        for key, color in {**OVERLAYS, "z": ASLEEP}.items():
            self.assertLess(self.ui.find(color)[0], 10)
            self.ui.tap(key)
            wait_for(f"overlay {key}", lambda: self.ui.find(color)[0], lambda count: count > 50)
        self.ui.save(f"{self.FORMAT}-overlays")
        for key, color in {**OVERLAYS, "z": ASLEEP}.items():
            self.ui.tap(key)
            wait_for(f"no overlay {key}", lambda: self.ui.find(color)[0], lambda count: count < 10)


class WindowFloat(Story, unittest.TestCase):
    DRIVER, FORMAT, STEPS_SHOWN = Window, "float", 110


class WindowFixed(Story, unittest.TestCase):
    DRIVER, FORMAT, STEPS_SHOWN = Window, "fixed", 10


class PageFloat(Story, unittest.TestCase):
    DRIVER, FORMAT, STEPS_SHOWN = Page, "float", 170


class PhoneFixed(Story, unittest.TestCase):
    DRIVER, FORMAT, STEPS_SHOWN = Phone, "fixed", 10
