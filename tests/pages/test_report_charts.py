"""The report's measures, times of day and marks of events, against the summary and arithmetic."""

import itertools
import json

from command_case import ODD_NAME
from page_case import PageCase
from selenium.webdriver import ActionChains

HALL = """throng: 1
starts: "23:59:30"
floor: 0..30, 0..4
kinds: [{name: Quick, speed: 1.5}, {name: Slow, speed: 0.8}]
actions: [{name: GoEast}, {name: GoWest}]
areas:
  - {name: EastEnd, action: GoEast, at: [29..30, 0..4]}
  - {name: WestEnd, action: GoWest, at: [0..1, 0..4]}
entries:
  - {name: West, at: [1..6, 0..4], goals: GoEast, agents: 40, kinds: [Quick, Slow]}
  - {name: East, at: [24..29, 0..4], goals: GoWest, timetable: {50 s: 10}}
measures:
  - {name: Middle, line: "LINESTRING (15 0, 15 4)", window: 4}
  - {name: Start, at: [1..6, 0..4], above: 1}
"""
BELLS = """throng: 1
tick: 1
globals: [{name: Busy}, {name: Late}]
actions: [{name: Pay, takes: 1000000}]
areas: [{name: Till, action: Pay, capacity: 1}]
entries: [{name: Door, goals: Pay, timetable: {0 s: 1, 40 s: 2}}]
"""


class ChartCase(PageCase):
    def report(self, text, *arguments):
        path = self.folder / "report.html"
        summary = self.run_json(self.write(text), *arguments, "--report", path)
        self.page.get(path.as_uri())
        self.find("#actions .time")
        return summary

    def rows(self, section):
        return [
            dict(zip(*([cell.text for cell in cells] for cells in pair)))
            for table in self.page.find_elements("css selector", f"{section} table")
            for row in table.find_elements("css selector", "tbody tr")
            for pair in [
                (table.find_elements("tag name", "th"), row.find_elements("tag name", "td"))
            ]
        ]

    def drawn(self, figure):
        """Each line of a chart as shares of its width, and values read against its axis."""
        self.find(f"{figure} polyline")
        return self.page.execute_script(
            """const figure = arguments[0], rules = [...figure.querySelectorAll(".grid")];
            const [x1, x2, zero] = ["x1", "x2", "y1"].map((key) => +rules[0].getAttribute(key));
            const top = rules.at(-1);
            const unit = top.nextSibling.textContent / (zero - top.getAttribute("y1"));
            return [...figure.querySelectorAll("polyline")].map((line) =>
                [...line.points].map(({x, y}) => [(x - x1) / (x2 - x1), (zero - y) * unit]));""",
            self.find(figure),
        )

    def point_at(self, selector):
        self.page.execute_script(
            "arguments[0].scrollIntoView({block: 'center'})", self.find(selector)
        )
        ActionChains(self.page).move_to_element(self.find(selector)).perform()


def area_under(points, seconds):
    return sum((b[0] - a[0]) * seconds * b[1] for a, b in zip(points, points[1:]))


class Measures(ChartCase):
    def test_the_area_under_each_flow_is_its_crossings(self):
        for options in ([], ["--warmup", 11.3]):
            summary = self.report(HALL, *options)
            line = summary["measures"]["Middle"]
            areas = [area_under(each, summary["seconds"]) for each in self.drawn("#lines .chart")]
            # A warm-up that ends between two moments widens one step a little.
            self.assertAlmostEqual(areas[0], line["forward"], delta=1.5 if options else 0.01)
            self.assertAlmostEqual(areas[1], line["backward"], delta=0.01)
            self.assertEqual(self.rows("#lines")[0]["Forward"], str(line["forward"]))
        self.assertEqual(line["backward"], 10)
        self.assertTrue(0 < line["forward"] < 40)

    def test_a_resumed_run_charts_only_its_own_crossings(self):
        snapshot = self.folder / "half.snapshot"
        before = self.run_json(self.write(HALL), "--seconds", 13, "--save", snapshot)
        summary = self.report(HALL, "--resume", snapshot)
        counts = [each["measures"]["Middle"]["forward"] for each in (before, summary)]
        area = area_under(self.drawn("#lines .chart")[0], summary["seconds"] - 13)
        self.assertGreater(counts[0], 5)
        self.assertAlmostEqual(area, counts[1] - counts[0], delta=1.01)
        self.expect("#coverage", "resumed at 23:59:43")

    def test_a_shape_s_chart_has_its_peak_and_its_mean(self):
        summary = self.report(HALL)
        shape = summary["measures"]["Start"]
        peaks, means = self.drawn("#shapes .chart")
        self.assertAlmostEqual(max(y for _, y in peaks), shape["peak_density"], delta=0.002)
        self.assertAlmostEqual(area_under(means, 1), shape["mean_density"], delta=0.005)
        speeds = [y for line in self.drawn("#shapes .chart-grid > :last-child") for _, y in line]
        self.assertTrue(min(speeds) < shape["mean_speed"] < max(speeds) < 2)
        self.assertEqual(self.rows("#shapes")[0]["Peak density"], f"{shape['peak_density']:.2f}")

    def test_it_has_clearance_and_delay(self):
        summary = self.report(HALL)
        minutes, seconds = divmod(round(summary["levels"]["0"]["clearance_seconds"]), 60)
        self.assertEqual(self.rows("#levels")[0]["Clear after"], f"{minutes} min {seconds} s")
        rows = self.rows("#delay")
        self.assertEqual(
            {row["Kind"]: int(row["Journeys"]) for row in rows if "Kind" in row},
            {name: kind["journeys"] for name, kind in summary["kinds"].items()},
        )
        self.assertEqual(
            {(row["From"], row["To"], row["Journeys"]) for row in rows if "From" in row},
            {("West", "EastEnd", "40"), ("East", "WestEnd", "10")},
        )

    def test_its_top_says_how_long_where_and_how_many(self):
        summary = self.report(HALL)
        minutes, seconds = divmod(round(summary["evacuation_seconds"]), 60)
        peak = summary["measures"]["Start"]["peak_density"]
        expected = [f"{minutes} min {seconds} s", f"{peak:.1f} per m²", "50"]
        self.assertEqual(self.texts(".answer strong"), expected)

    def test_with_no_shapes_its_top_names_the_most_crowded_place(self):
        room = """throng: 1
floor:
  at: 0..40, 0..10
  ground:
    - {at: [30..31, 0..4.5], closed: true}
    - {at: [30..31, 5.5..10], closed: true}
    - {name: Doorway, at: [30..31, 4.5..5.5]}
actions: [{name: Leave}]
areas: [{name: Exit, action: Leave, at: [39..40, 0..10]}]
entries: [{name: In, at: [0..20, 0..10], goals: Leave, agents: 150}]
"""
        self.report(room)
        self.expect(".answer[href='#maps']", "at walkway level F, near Doorway")
        self.report(room.replace("agents: 150", "agents: 1"))
        self.expect(".answer[href='#maps']", "Nowhere")

    def test_names_stay_text(self):
        names = {"Middle": ODD_NAME, "Start": "__proto__", "EastEnd": "constructor"}
        text = HALL + f"events: [{{name: {json.dumps(ODD_NAME)}, at: 5 s, close: WestEnd}}]"
        for old, new in names.items():
            text = text.replace(f"name: {old},", f"name: {json.dumps(new)},")
        self.report(text, "--seconds", 45)
        self.expect("#lines h3", ODD_NAME)
        self.expect("#shapes h3", "__proto__")
        self.expect("#delay", "constructor")
        self.expect("header", ODD_NAME)
        self.point_at("#actions .event-tick")
        self.expect("#actions .event-tip", f"{ODD_NAME} at 23:59:35.0")

    def test_of_many_measures_it_charts_the_first_and_says_so(self):
        lines = '  - {name: L<i>, for: i in 1..400, line: "LINESTRING (<i/20> 0, <i/20> 4)"}\n'
        self.report(HALL + lines, "--seconds", 20)
        self.assertEqual(len(self.texts("#lines .chart-grid > :not([hidden])")), 8)
        self.expect("#lines", "Only the scenario's first measures have charts")
        self.assertEqual(len(self.texts("#lines .chart-grid > *")), 99)


class TimesAndEvents(ChartCase):
    def marks(self):
        data = json.loads(self.texts("#data")[0])
        return [
            (mark["name"], mark["first"], mark["last"], mark["count"]) for mark in data["marks"]
        ]

    def test_the_time_of_day_goes_on_past_midnight(self):
        self.report("starts: 23:40\n" + BELLS, "--seconds", "40 min")
        labels = self.texts("#actions .time")
        self.assertEqual([labels[0], labels[-1]], ["23:40", "Day 2 00:20"])
        self.assertIn("Day 2 00:00", labels)
        self.point_at("#actions svg")
        self.expect("#actions .legend", "at 23:59:")
        self.expect("header", "23:40:00 to Day 2 00:20:00")

    def test_long_labels_keep_apart_at_any_width(self):
        overlaps = """return [...document.querySelectorAll(".chart")].flatMap((chart) =>
            [...chart.querySelectorAll(".time")].filter((label, i, all) => i > 0 &&
                label.getBoundingClientRect().left < all[i - 1].getBoundingClientRect().right + 4)
        ).map((label) => label.textContent)"""
        for width, seconds in itertools.product((420, 760, 1000, 1100), (5, 90, 900)):
            self.use_window(width, 800)
            self.report("starts: 23:59:59\n" + BELLS, "--seconds", seconds)
            self.assertEqual(self.page.execute_script(overlaps), [], (width, seconds))

    def test_hours_are_rounded_to_the_nearest_minute(self):
        for seconds, text in ((3769, "1 h 3 min"), (7190, "2 h 0 min")):
            self.report(BELLS, "--seconds", seconds)
            self.expect("header", f"ran for {text}")

    def test_labels_fall_on_round_times_over_several_days(self):
        self.report("starts: 07:13\n" + BELLS.replace("tick: 1", "tick: 60"), "--seconds", "72 h")
        labels = [
            "12:00",
            "Day 2 00:00",
            "Day 2 12:00",
            "Day 3 00:00",
            "Day 3 12:00",
            "Day 4 00:00",
        ]
        self.assertEqual(self.texts("#actions .time"), labels)

    def test_midnight_is_a_time_of_day_and_no_start_is_not(self):
        for start, first in (("starts: 00:00\n", "00:00"), ("", "0:00")):
            self.report(start + BELLS, "--seconds", 600)
            self.assertEqual(self.texts("#actions .time")[0], first)

    def test_an_event_is_marked_where_it_really_fired(self):
        events = """events:
  - {name: Rush, count: Till >= 3, set: Busy}
  - {name: Never, when: Late, close: Till}
"""
        self.report(BELLS + events, "--seconds", 100)
        [(name, seconds, _, _)] = self.marks()
        self.assertEqual(name, "Rush")
        self.assertIn(seconds, (40, 41, 42))
        for section in ("#actions", "#queues"):
            self.assertEqual(self.texts(f"{section} .event-name"), ["Rush"])
            x = float(self.find(f"{section} .event-line").get_attribute("x1"))
            ends = [float(self.find(f"{section} .grid").get_attribute(key)) for key in ("x1", "x2")]
            self.assertAlmostEqual(100 * (x - ends[0]) / (ends[1] - ends[0]), seconds)

    def test_thousands_of_firings_are_all_counted_and_leave_a_rare_one_readable(self):
        events = """events:
  - {name: Bell, at: 0 s, every: 2, set: Busy}
  - {name: Gate<i>, for: i in 1..300, at: <50*i> s, set: Busy}
  - {name: Alarm, at: 12345 s, set: Late}
"""
        self.report(BELLS + events, "--seconds", 20000)
        marks = self.marks()
        self.assertLessEqual(len(marks), 4000)
        self.assertEqual(sum(count for name, *_, count in marks if name == "Bell"), 10000)
        self.assertIn(("Alarm", 12345, 12345, 1), marks)
        self.assertIn(("Gate7", 350, 350, 1), marks)
        self.assertEqual(self.texts("#actions .event-name"), ["Bell", "Alarm"])
        self.assertLess(len(self.texts("#actions svg *")), 60)


class Printing(ChartCase):
    def test_on_paper_everything_fits_the_page_and_the_replay_is_left_out(self):
        self.report(HALL)
        self.use_window(688, 1000)
        self.page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
        self.assertFalse(self.find("#replay").is_displayed())
        self.assertTrue(self.find("#lines svg").is_displayed())
        width = self.page.execute_script("return document.documentElement.scrollWidth")
        self.assertLessEqual(width, 688)


class Stations(ChartCase):
    def test_it_has_gates_vehicles_stairs_and_stock(self):
        summary = self.report(
            """throng: 1
floor:
  parts: [{at: [0..20, 0..6]}, {level: 1, at: [30..50, 0..6]}]
  stairs: [{name: Up, from: [19..20, 2..4], to: [30..31, 2..4]}]
gate_lines: [{name: Gates, action: Tap, level: 1, from: [40, 6], to: [40, 0], gates: 2}]
vehicles:
  - {name: Bus, from: [0, 0], to: [10, 0], doors: 2, first: 5, every: 40, last: 45, dwell: 10,
     alighting: 6, goals: Go}
actions: [{name: Tap, takes: 1}, {name: Leave, produces: Litter}]
tasks: [{name: Go, methods: [{do: [Tap, Leave]}]}]
areas: [{name: Street, action: Leave, level: 1, at: [49..50, 0..6]}]
"""
        )
        self.assertEqual(summary["finished"], 12)
        self.assertEqual(self.rows("#gates")[0]["Served"], "12")
        self.assertEqual(self.rows("#vehicles")[0]["Alighted"], "12")
        self.assertEqual(self.rows("#stairs")[0]["Riders"], "12")
        self.assertEqual(self.texts("#begun td"), ["Leave", "12", "Tap", "12"])
        self.assertEqual(self.texts("#stock td"), ["Litter", "12", "1", "Street: 12"])
        self.assertEqual(self.texts("#levels .legend > span"), ["Level 0", "Level 1"])
        self.assertEqual(self.find("#actions .vehicle-tick").get_attribute("d").count("M"), 2)
