"""What the map draws besides the crowd: names, cars, trails, measures, marks and the legend."""

import itertools
import json

from command_case import EXAMPLES, ODD_NAME, ODD_TITLE
from page_case import BLUE
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from test_viewer import TOWER, ViewerCase

CAR, MEASURE, CHOSEN_TRAIL = [0x39, 0x44, 0x5A], [0x93, 0x33, 0xB8], [0x56, 0x60, 0x74]

# Keeps on each canvas the texts of its last drawing, which starts by setting the width.
SPY = """const pens = CanvasRenderingContext2D.prototype, fillText = pens.fillText;
const width = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, "width");
Object.defineProperty(HTMLCanvasElement.prototype, "width", {
    ...width, set(value) { this.written = []; width.set.call(this, value); }});
pens.fillText = function (text, x, y, ...rest) {
    this.canvas.written?.push({text, x, y, width: this.measureText(text).width});
    fillText.call(this, text, x, y, ...rest);
};"""

# Pixels that are bluish, as a trail of the first action is, measured from the canvas's middle.
BLUISH = """const [canvas] = arguments, {width, height} = canvas, found = [];
const {data} = canvas.getContext("2d").getImageData(0, 0, width, height);
for (let i = 0; i < width * height; i++)
    if (data[4 * i + 3] > 60 && data[4 * i + 2] - data[4 * i + 1] > 25)
        found.push([i % width - (width >> 1), Math.floor(i / width) - (height >> 1)]);
return found;"""

# One agent walks east along the middle at 1 m/s. Nothing else that is drawn there is blue.
CORRIDOR = """throng: 1
floor: {at: "0..100, 0..20"}
actions: [{name: Walk}]
areas: [{name: End, action: Walk, at: "99..100, 9..11"}]
entries: [{name: Start, at: "1..2, 9.5..10.5", goals: Walk, agents: 1, speed: 1}]
"""

LONG_NAME = "W" * 60 + "end"
HOSTILE_NAMES = [ODD_NAME, "@SUM(1+1)", "__proto__", "שער 12", "بوابة", LONG_NAME, "')+alert(1)//"]


class MapCase(ViewerCase):
    def setUp(self):
        super().setUp()
        spy = self.page.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": SPY})
        self.addCleanup(self.page.execute_cdp_cmd, "Page.removeScriptToEvaluateOnNewDocument", spy)

    def written(self, canvas="#map"):
        return self.page.execute_script("return arguments[0].written ?? []", self.find(canvas))

    def words(self, canvas="#map"):
        return [each["text"] for each in self.written(canvas)]

    def expect_words(self, *wanted, canvas="#map"):
        self.until(lambda: set(wanted) <= set(self.words(canvas)), f"the map lacks one of {wanted}")

    def legend(self):
        return dict(zip(self.texts("#ground li:has(b) bdi"), self.texts("#ground li b")))

    def run_for(self, seconds):
        """A frame is shown for each second, in ticks of 0.1 s."""
        for _ in range(seconds):
            for _ in range(9):
                self.ask("step")
            self.step_and_show()

    def step_and_show(self):
        seconds = self.ask("frame")["seconds"] + 0.1
        self.press("step")
        self.expect("#clock", f"{int(seconds + 0.01) // 60}:{(seconds + 0.001) % 60:04.1f}")

    def pixels_a_metre(self, width):
        """Of a map that is fitted to a long floor, with a metre to spare at each end."""
        return 0.92 * self.find("#map").size["width"] / (width + 2)


class Names(MapCase):
    def assert_apart(self):
        for a, b in itertools.combinations(self.written(), 2):
            overlap = min(a["x"] + a["width"], b["x"] + b["width"]) - max(a["x"], b["x"])
            self.assertFalse(abs(a["y"] - b["y"]) < 11 and overlap > 0.5, (a, b))

    def test_entries_and_obstacles_are_named_until_the_switch_is_off(self):
        self.view(EXAMPLES / "street.yaml", "--paused")
        self.expect_words("SouthWest", "NorthWest", "East", "Bins", "Roadworks", "Kerbs", "Cafe")
        self.assert_apart()
        self.click("[data-switch='Delivery']")
        self.expect_words("Delivery", " · closed")
        for row in ("Obstacle", "Road", "Crossing", "Entry"):
            self.expect(".map-legend", row)
        self.assertNotIn("Lift", self.texts(".map-legend")[0])
        self.click(".names")
        self.until(lambda: len(self.words()) == 1)
        self.assertRegex(self.words()[0], r"^\d+ m$")

    def test_a_line_of_gates_has_one_name_until_its_gates_have_room(self):
        gates = "gate_lines: [{name: Line2, action: Walk, from: [50, 0], to: [50, 20], gates: 3}]"
        self.view(self.write(CORRIDOR + gates), "--paused")
        self.expect_words("Line2")
        self.assertNotIn("Line2_1", self.words())
        for _ in range(4):
            self.press("zoom-in")
        self.expect_words("Line2_2")
        self.assertNotIn("Line2", self.words())

    def test_a_station_names_its_stairs_and_vehicles(self):
        self.view(EXAMPLES / "metro.yaml", "--paused")
        self.expect_words("Level 0", "Level 1", "Gates", "Red", "Blue", "RedLift", "BlueStairs")
        self.assert_apart()

    def test_a_name_keeps_off_a_crowd(self):
        crowd = CORRIDOR.replace("1..2, 9.5..10.5", "40..60, 4..16").replace(": 1,", ": 600,")
        self.view(self.write(crowd), "--paused")
        dots = self.until(lambda: self.pixels_of("#map", BLUE))
        top, bottom = min(y for _, y in dots), max(y for _, y in dots)
        left, right = min(x for x, _ in dots), max(x for x, _ in dots)
        size = self.find("#map").size

        def is_clear():
            (label,) = [each for each in self.written() if each["text"] == "Start"]
            x, y = label["x"] - size["width"] / 2, label["y"] - size["height"] / 2
            return not (top < y < bottom and left - label["width"] < x < right)

        self.until(is_clear, "the name stayed in the crowd")

    def test_hostile_names_stay_text_everywhere(self):
        def boxes(y):
            return [f"{20 * i + 4}..{20 * i + 7}, {y}..{y + 3}" for i in range(len(HOSTILE_NAMES))]

        def named(y, **members):
            return [{"name": n, "at": at, **members} for n, at in zip(HOSTILE_NAMES, boxes(y))]

        lifts = [
            {"name": f"{name}L", "from": start, "to": end, "to_level": 0}
            for name, start, end in zip(HOSTILE_NAMES[:2], boxes(2), boxes(2)[3:])
        ]
        edge = {"from": [90, 0], "to": [110, 0]}
        scenario = {
            "throng": 1,
            "floor": {"at": "0..140, 0..50", "ground": named(12, closed=True), "lifts": lifts},
            "actions": [{"name": "Go", "takes": 1000}],
            "areas": named(22, action="Go"),
            "entries": named(32, goals="Go", agents=1),
            "measures": [*named(42), {"name": "קו 1", "line": "LINESTRING (12 0, 12 9)"}],
            "gate_lines": [
                {"name": 'G "1"', "action": "Go", "gates": 1, "from": [125, 0], "to": [125, 5]}
            ],
            "vehicles": [{"name": "+V()", "action": "Go", "every": 60, "doors": 1, **edge}],
        }
        path = self.write(json.dumps(scenario))
        self.view(path, "--paused")
        short = [name for name in HOSTILE_NAMES if name not in (LONG_NAME, ODD_NAME)]
        self.until(lambda: all(self.words().count(name) == 4 for name in short), "names are lost")
        self.expect_words("@SUM(1+1)L", "קו 1", 'G "1"', "+V()")
        self.assert_apart()
        cut = next(each for each in self.written() if each["text"].endswith("…end"))
        self.assertLessEqual(cut["width"], 150)
        size = self.find("#map").size
        x, y = cut["x"] + 20 - size["width"] / 2, cut["y"] - size["height"] / 2
        ActionChains(self.page).move_to_element_with_offset(self.find("#map"), x, y).perform()
        self.until(lambda: self.find("#map").get_attribute("title") == LONG_NAME)

        self.throng("run", path, "--ticks", 3, "--report", self.folder / "report.html")
        self.page.get((self.folder / "report.html").as_uri())
        self.expect_words(*short, canvas="#replay canvas")
        self.assertEqual(self.texts("img"), [])


class Cars(MapCase):
    def test_a_car_has_its_size_and_heading(self):
        lane = "lanes: [{from: [44, 2], to: [56, 18], every: 1, speed: 2}]"
        self.view(self.write(CORRIDOR.replace('0..20"}', f'0..20", {lane}}}')), "--paused")
        while not self.ask("frame")["floor"]["cars"]:
            self.ask("step")
        self.run_for(2)
        self.assertEqual(self.ask("frame")["floor"]["lanes"][0]["count"], 1)
        self.press("zoom-in")
        scale = 2 * self.pixels_a_metre(100)

        def is_car():
            """Along and across the lane, whose direction is 0.6, 0.8. Soft edges are left out."""
            pixels = self.pixels_of("#map", CAR) or [(0, 0)]
            along = [(0.6 * x - 0.8 * y) / scale for x, y in pixels]
            across = [(0.8 * x + 0.6 * y) / scale for x, y in pixels]
            length, width = max(along) - min(along), max(across) - min(across)
            return 4 < length <= 4.2 and 1.6 < width <= 1.8

        self.until(is_car, "no car of 4.2 by 1.8 m lies along the lane")
        self.expect(".map-legend", "Car")


class Trails(MapCase):
    def trail_metres(self, canvas="#map"):
        """The length of what is bluish, but for the area at the far end."""
        scale = 0.92 * self.find(canvas).size["width"] / 102
        xs = [x for x, _ in self.page.execute_script(BLUISH, self.find(canvas)) if x < 35 * scale]
        return (max(xs) - min(xs)) / scale if xs else 0

    def expect_trail(self, least, most, canvas="#map"):
        self.until(lambda: least < self.trail_metres(canvas) < most, f"no trail of {least} m")

    def test_a_trail_has_its_length_whichever_frames_were_seen(self):
        self.view(self.write("tick: 3\n" + CORRIDOR), "--paused")
        self.click(".names")
        self.click(".trails")
        for _ in range(6):
            self.step()
        self.expect_trail(9.8, 11)

    def test_a_trail_follows_the_ground_and_starts_again_when_time_goes_back(self):
        self.view(self.write(CORRIDOR), "--paused")
        self.click(".names")
        self.run_for(15)
        self.expect_trail(0, 1)
        self.click(".trails")
        self.expect_trail(9.5, 11)
        self.find("#map").send_keys(Keys.LEFT)
        self.expect_trail(9.5, 11)
        for _ in range(3):
            self.press("zoom-in")
        self.until(lambda: self.trail_metres() == 0, "the agent stayed in view")
        self.press("fit")
        self.expect_trail(9.5, 11)

        self.find("#search").send_keys("0")

        def chosen_metres():
            xs = [x for x, y in self.pixels_of("#map", CHOSEN_TRAIL) if abs(y) < 20] or [0]
            return (max(xs) - min(xs)) / self.pixels_a_metre(100)

        self.until(lambda: 13 < chosen_metres() < 15.5, "the chosen trail is no longer")
        self.press("restart")
        self.click("#details [data-close]")
        self.expect_trail(0, 1)

    def test_the_replay_rebuilds_trails_at_any_time(self):
        report = self.folder / "report.html"
        self.throng("run", self.write(CORRIDOR), "--seconds", 25, "--report", report)
        self.page.get(report.as_uri())
        self.click("#replay .names")
        self.click("#replay .trails")
        slider = self.find("#replay input[aria-label='Time']")
        for share, metres in ((1, 10), (0.2, 5), (0.8, 10), (0, 0)):
            script = "const [s, share] = arguments; s.value = s.max * share;"
            self.page.execute_script(script + "s.dispatchEvent(new Event('input'))", slider, share)
            self.expect_trail(metres - 1, metres + 1.2, "#replay canvas")

    def test_a_trail_does_not_cross_from_one_level_to_another(self):
        self.view(self.write(TOWER.replace("0..4, 0..6", "21..24, 0..6")), "--paused")
        self.click(".names")
        self.click(".trails")
        self.until(lambda: self.pixels_of("#map", BLUE))
        self.run_for(1)
        while not any(y < 0 for _, y in self.pixels_of("#map", BLUE)):
            self.run_for(1)
        self.run_for(1)
        heights = {y for _, y in self.page.execute_script(BLUISH, self.find("#map"))}
        self.assertTrue(min(heights) < 0 < max(heights))
        self.assertEqual(heights & set(range(-5, 5)), set())


class Measures(MapCase):
    def test_readings_are_the_summarys_and_the_arrow_points_forward(self):
        measures = """measures:
          - {name: Ahead, line: "LINESTRING (4 0, 4 20)"}
          - {name: Against, line: "LINESTRING (5 20, 5 0)"}
          - {name: Hall, at: "6..8, 9..11"}
          - {name: Far, line: "LINESTRING (50 2, 50 18)"}"""
        path = self.write(CORRIDOR + measures)
        self.view(path, "--paused")
        self.run_for(6)
        counted = self.run_json(path, "--ticks", 61)["measures"]
        self.assertEqual((counted["Ahead"]["forward"], counted["Against"]["backward"]), (1, 1))
        notes = {("Ahead", " · 1"), ("Against", " · 1 back"), ("Hall", " · 0.25 per m²")}
        self.until(lambda: notes <= set(itertools.pairwise(self.words())), "a reading is wrong")
        self.click(".names")
        self.until(lambda: len(self.words()) == 1)
        near_far = [x for x, _ in self.pixels_of("#map", MEASURE) if abs(x) < 50]
        self.assertTrue(min(near_far) > -3 and max(near_far) > 8, near_far)

    def test_a_map_of_a_window_of_time_has_no_present_readings(self):
        self.view(self.write(CORRIDOR + 'measures: [{name: Hall, at: "6..8, 9..11"}]'), "--paused")
        for kind, has_reading in (("Delay", False), ("Level of service, now", True)):
            Select(self.find("#map-kind")).select_by_visible_text(kind)
            self.until(lambda wanted=has_reading: (" · 0.00 per m²" in self.words()) == wanted)
            self.expect_words("Hall")


class Hosts(MapCase):
    def test_the_bushfire_tells_houses_fires_and_deaths_apart(self):
        self.view("--view", program=("examples/bushfire",))
        self.until(lambda: self.legend().get("Shelter") == "2")
        self.assertEqual(self.texts("#host-note:not([hidden])"), [])
        shapes = [
            path.get_attribute("d")
            for path in self.page.find_elements("css selector", "#ground li path")
        ]
        self.assertEqual(len(set(shapes[:6])), 6)
        self.ask("pace", paused=True)
        self.ask("restart")
        self.until(lambda: self.legend()["Death"] == "0")
        self.ask("pace", paused=False, speed=1000)
        self.until(lambda: self.ask("frame")["over"])
        self.until(lambda: self.legend()["Death"] != "0" and "Over" in self.texts("#play"))
        counts = {name: int(count) for name, count in self.legend().items()}
        houses = [counts[f"{state} house"] for state in ("Standing", "Damaged", "Burnt")]
        self.assertTrue(sum(houses) == 100 and min(houses) > 0, houses)
        self.assertLess(counts["Death"], self.ask("frame")["finished"])

    def test_a_kind_of_marks_name_stays_text_and_in_its_row(self):
        name = f"{ODD_TITLE} \u202eשער {'W' * 500}"
        path = self.write(CORRIDOR + "name: " + json.dumps(name))
        self.view(path, program=("tests/pages_builder",))
        self.until(lambda: self.legend() == {name: "0"})
        self.assertLess(self.find("#ground li").size["width"], 300)
        self.assertEqual(self.texts("img"), [])

    def test_too_many_marks_are_thinned_but_all_are_counted(self):
        self.view("--view", "--residents", 10000, program=("examples/bushfire",))
        self.ask("pace", paused=True)
        self.until(lambda: self.legend().get("Shelter") == "200")
        window = {"west": -10, "south": -10, "east": 2000, "north": 2000}
        viewport = {"window": window, "columns": 1, "rows": 1, "mostDots": 0}
        houses = self.ask("frame", viewport=viewport)["marks"][1:4]
        self.assertEqual(sum(kind["total"] for kind in houses), 10000)
        most = max(houses, key=lambda kind: kind["total"])
        self.assertGreater(most["every"], 1)
        drawn = len(most["circles"]) / 3
        self.assertAlmostEqual(drawn * most["every"] / most["total"], 1, delta=0.1)
        self.expect(".map-legend", f"1 in {most['every']} drawn")

    def test_a_scenario_says_that_it_lacks_its_host(self):
        for name in ("bushfire", "city", "flagbomber"):
            path = EXAMPLES / name / f"{name}.yaml"
            for command in ("check", "run"):
                said = self.throng(command, path).stderr
                self.assertIn("is written for a host", said)
                self.assertIn("brings in no agents", said)
                self.assertIn(f"its host: build/examples/{name}", said)
        self.view(EXAMPLES / "bushfire" / "bushfire.yaml")
        self.expect("#host-note", "build/examples/bushfire --view")
        self.click("#host-note button")
        self.assertFalse(self.find("#host-note").is_displayed())

    def test_any_scenario_can_need_or_name_a_host(self):
        self.assertEqual(self.throng("check", self.write(CORRIDOR)).stderr, "")
        waiting = CORRIDOR.replace("{name: Walk}", "{name: Walk, takes: host}")
        self.view(self.write(waiting), "--paused")
        self.expect("#host-note", "`takes: host`, such as 'Walk'")
        empty = self.write(waiting.replace("agents: 1", "rate: 0"))
        self.assertIn("is written for a host", self.throng("check", empty).stderr)
        path = self.write(CORRIDOR + "host: " + json.dumps(ODD_TITLE + "\n\x1b[2J"))
        self.assertIn(f"its host: {ODD_TITLE}  [2J\n", self.throng("check", path).stderr)
        self.view(path, "--paused")
        self.expect("#host-note code", ODD_TITLE)
        self.assertEqual(self.texts("img"), [])

    def test_a_scenario_with_no_agents_says_so_unless_it_is_given_some(self):
        path = self.write(CORRIDOR.replace("agents: 1", "rate: 0"))
        self.view(path)
        self.expect("#host-note", "brings in no agents")
        self.view(path, "--agents", 2, "--paused")
        self.assertEqual(self.texts("#host-note:not([hidden])"), [])
