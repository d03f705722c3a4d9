"""The same user's story in the window and on the page. `./dev frontends` builds them and runs this."""

import math
import re
import time
import unittest

from test_support import PICTURES, Firefox, Page, Phone, Sideways, Window, wait_for

SCENES = ["pyramid", "pinball", "car", "ragdolls", "platformer", "joints", "crowd", "bridge", "artillery", "asteroids"]
WHITE, RED, ASLEEP = 0xF0F2F5, 0xF2545B, 0x59606E
OVERLAYS = {"c": 0xFF00FF, "b": 0x00FF80, "i": 0x00FFFF}
HASHES = {}  # for each number format, the first front end's


class Visit:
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

    def hold(self, key, seconds=0.1):
        self.ui.key(key, True)
        time.sleep(seconds)
        self.ui.key(key, False)

    def click(self, x, y):
        self.ui.press(x, y)
        self.ui.release()

    def show_colours_while_asleep(self):
        self.ui.tap("z")
        self.addCleanup(self.ui.tap, "z")


class Story(Visit):
    def test_every_scene_plays_with_no_complaint(self):
        for scene in SCENES:
            self.open_paused(scene)
            self.ui.tap("p")
            self.run_past(self.STEPS_SHOWN)
            self.ui.tap("p")
            self.assertNotRegex(self.until("paused"), "CLACK_|The world|Something")
            self.assertGreater(self.ui.find(RED)[0], 10)
            self.ui.save(f"{self.FORMAT}-{scene}")
            if scene == "crowd":
                self.assertGreaterEqual(self.figure("moving"), 1000)

    def test_rewinding_retraces_each_step(self):
        seen = [self.open_paused("ragdolls")]
        for step in range(1, 6):
            self.ui.tap(".")
            seen.append(self.until(f"step {step},"))
        hashes = [re.search(r"hash (\w+)", status)[1] for status in seen]
        self.assertEqual(len(set(hashes)), 6)
        self.assertEqual(HASHES.setdefault(self.FORMAT, hashes), hashes)
        self.ui.tap(",")
        self.assertEqual(self.until("step 4,"), seen[4])
        self.ui.key(",", True)
        self.assertEqual(self.until("This is the start"), seen[0].strip() + " This is the start.")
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
        self.show_colours_while_asleep()
        self.open_paused("pyramid")
        self.ui.tap(" ")  # takes over from the script, and the throw is undone by the rewind
        self.ui.tap(".")
        self.until("step 1,")
        self.ui.tap(",")
        self.until("step 0,")
        x, y = wait_for("the ball", lambda: self.where(WHITE), lambda at: at[0] < self.ui.size()[0] / 4)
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
            self.ui.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=fingers[1:])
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
        wait_for("sleep to show by default", lambda: self.ui.find(ASLEEP)[0], lambda count: count > 50)
        for key, color in OVERLAYS.items():
            self.assertLess(self.ui.find(color)[0], 10)
            self.ui.tap(key)
            wait_for(f"overlay {key}", lambda: self.ui.find(color)[0], lambda count: count > 50)
        self.ui.save(f"{self.FORMAT}-overlays")
        for key, color in {**OVERLAYS, "z": ASLEEP}.items():
            self.ui.tap(key)
            wait_for(f"no overlay {key}", lambda: self.ui.find(color)[0], lambda count: count < 10)
        self.ui.tap("z")


class Visitor(Visit):
    """What someone who has read nothing might try on the page."""

    def is_in_view(self, selector):
        box, (width, height) = self.ui.box(selector), self.ui.value("[innerWidth, innerHeight]")
        return box["width"] > 0 and min(box["x"], box["y"], width - box["right"], height - box["bottom"]) >= -1

    def take_over(self, scene):
        self.open_paused(scene)
        self.ui.tap("a")
        self.ui.tap("p")
        self.run_past(30)

    def test_it_explains_itself_and_the_scene_has_room(self):
        self.open_paused("car")
        self.ui.value("scrollTo(0, 0)")
        self.assertIn("clack 2D physics", self.ui.text("header"))
        self.assertEqual(self.ui.text("#title"), "a car drives over hills to a flag")
        self.assertRegex(self.ui.text("#help"), "Drag.*drop.*play")
        self.assertTrue(all(map(self.is_in_view, ("h1", "canvas", '[data-key="d"]'))))
        self.assertGreaterEqual(self.ui.size()[1], 300)
        self.ui.save("opening")

    def test_upright_is_one_small_lift(self):
        self.show_colours_while_asleep()
        self.take_over("car")
        self.ui.tap("p")
        self.until("paused")
        count, x, y = self.ui.find(RED)
        metre = math.sqrt(count / 1.75) / self.ui.value("devicePixelRatio")  # by the area of its hull
        self.ui.tap("p")
        self.hold(" ")
        self.ui.tap("p")
        self.until("paused")
        self.assertTrue(0 < y - self.where(RED)[1] < metre)

    def test_the_car_follows_the_pointer_and_is_not_lost(self):
        self.show_colours_while_asleep()
        self.take_over("car")
        x, y = self.where(RED)
        goal = x + self.ui.size()[0] / 5, y - self.ui.size()[1] / 5
        self.ui.press(x, y)
        self.until("dragging")
        self.ui.drag(*goal)
        wait_for("the car to follow", lambda: self.where(RED), lambda at: math.dist(at, goal) < 12)
        self.ui.release()
        wait_for("the camera to find it", lambda: self.where(RED), lambda at: math.dist(at, (x, y)) < 40)
        self.assertNotIn("Won", self.ui.status())

    def test_a_full_world_says_so_and_then_stops(self):
        self.open_paused("pyramid")
        self.ui.tap(".")
        self.until("step 1,")
        width, height = self.ui.size()
        for i in range(400):  # a press on a shape that was dropped only grabs it
            self.click(width * (i % 20 + 0.5) / 20, height * (i // 20 + 0.5) / 20)
            if i > 100 and "full" in self.ui.status():
                break
        self.until("The world is full")
        self.assertTrue(self.is_in_view("#notice"))
        self.ui.tap(",")
        self.assertNotIn("full", self.until("step 0,"))
        self.click(self.ui.size()[0] / 2, 110)
        self.assertNotIn("full", self.until("moving 23,"))

    def test_a_change_of_format_releases_the_keys_and_keeps_the_shape(self):
        self.open_paused("pyramid")
        self.ui.tap("n")
        shape = wait_for("another shape", lambda: self.ui.text('[data-key="n"]'), lambda name: "box" not in name)
        self.ui.key(".", True)
        self.run_past(2)
        for number_format in ("fixed", "float")[:: 1 if self.FORMAT == "float" else -1]:
            self.ui.value("""document.querySelector('[data-key="f"]').click()""")
            self.until(f"in {number_format}")
            time.sleep(0.1)
            self.assertEqual((self.figure("step"), self.ui.text('[data-key="n"]')), (0, shape))
        self.ui.key(".", False)
        for _ in range(3):
            self.ui.tap("n")

    def test_space_works_the_button_that_has_the_focus(self):
        self.open_paused("pyramid")
        self.ui.value("""document.querySelector('[data-key="3"]').focus()""")
        for down in True, False:
            (Firefox if self.DRIVER is Firefox else Page).key(self.ui, " ", down)
        self.until("car in")
        self.ui.value("document.activeElement.blur()")

    def test_the_score_shows(self):
        self.open_paused("pinball")
        self.until("Score: 0")
        self.assertTrue(self.is_in_view("#notice"))


class WindowFloat(Story, unittest.TestCase):
    DRIVER, FORMAT, STEPS_SHOWN = Window, "float", 110


class WindowFixed(Story, unittest.TestCase):
    DRIVER, FORMAT, STEPS_SHOWN = Window, "fixed", 10


class PageFloat(Story, unittest.TestCase):
    DRIVER, FORMAT, STEPS_SHOWN = Page, "float", 170


class PhoneFixed(Story, unittest.TestCase):
    DRIVER, FORMAT, STEPS_SHOWN = Phone, "fixed", 10


class PageVisitor(Visitor, unittest.TestCase):
    DRIVER, FORMAT = Page, "float"


class SidewaysVisitor(Visitor, unittest.TestCase):
    DRIVER, FORMAT = Sideways, "fixed"


class FirefoxFloat(Story, Visitor, unittest.TestCase):
    DRIVER, FORMAT, STEPS_SHOWN = Firefox, "float", 10
