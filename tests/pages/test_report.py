"""throng run --report, read as a person would."""

import json

import numpy as np
from command_case import EXAMPLES, ODD_NAME, ODD_TITLE
from map_record import Record, data_in
from page_case import BLUE, PageCase
from selenium.webdriver import ActionChains


class Report(PageCase):
    def report(self, *arguments):
        """Opens the report of a run, and returns that run's summary."""
        path = self.folder / "report.html"
        summary = self.run_json(*arguments, "--report", path)
        self.assertLess(path.stat().st_size, 10_000_000)
        self.page.get(path.as_uri())
        self.find("#ticks")
        self.assertEqual(
            self.page.execute_script("return performance.getEntriesByType('resource')"),
            [],
        )
        return summary

    def test_it_agrees_with_the_summary(self):
        summary = self.report(EXAMPLES / "evacuation.yaml")
        self.assertEqual(summary["digest"], self.run_json(EXAMPLES / "evacuation.yaml")["digest"])
        self.assertEqual(self.figures("header")["Finished"], f"{summary['finished']:,}")
        name, served = self.texts("#queues tbody tr:first-child td")[:2]
        self.assertEqual(
            name, max(summary["areas"], key=lambda a: summary["areas"][a]["mean_queue"])
        )
        self.assertEqual(served, f"{summary['areas'][name]['served']:,}")
        self.assertEqual(
            self.texts("#journeys td")[:2],
            ["Safe", f"{summary['goals']['Safe']['journeys']:,}"],
        )
        self.expect("#maps", "people per m²")
        self.expect("#ticks", "Budget at 60 Hz")
        self.expect("#stuck", "Nobody")

    def test_it_says_why_it_stopped_and_marks_what_was_cut_off(self):
        path = self.write("""throng: 1
tick: 1
actions: [{name: Pay, takes: 10}, {name: Wave}]
areas: [{name: Till, action: Pay, capacity: 1}]
entries: [{name: Door, goals: Pay, rate: 1}]
events: [{name: Parade, at: 5, goal: Wave, then: resume}]
""")
        summary = self.report(path)
        self.expect("header", "the scenario cannot end")
        for section, column in (("#queues", "Mean delay"), ("#journeys", "Mean")):
            row = dict(zip(self.texts(f"{section} th"), self.texts(f"{section} td")))
            self.assertTrue(row[column].endswith("*"))
            self.expect(section, "A figure with * leaves out")
        self.assertEqual(row["Unfinished"], str(summary["goals"]["Pay"]["unfinished"]))
        agents = str(summary["events"]["Parade"]["agents"])
        self.assertEqual(self.texts("#events td")[:3], ["Parade", agents, "5 s"])

    def test_a_chart_reads_off_its_values(self):
        self.report(EXAMPLES / "toll.yaml")
        ActionChains(self.page).move_to_element(self.find("#actions svg")).perform()
        self.expect("#actions .legend", "WithdrawInside100")
        self.assertEqual(self.texts("#replay"), [])

    def test_the_replay_plays_and_can_be_wound(self):
        self.report(EXAMPLES / "evacuation.yaml", "--seconds", 100)
        first = self.until(lambda: self.pixels_of("#replay canvas", BLUE))
        self.click("#replay button.primary")
        self.until(lambda: self.pixels_of("#replay canvas", BLUE) != first)
        self.click("#replay button.primary")
        self.click("#replay input")
        self.until(lambda: "0:47" < self.texts("#replay time")[0] < "0:53")

    def test_names_and_reasons_stay_text(self):
        scenario = {
            "throng": 1,
            "name": ODD_TITLE,
            "facts": "Key",
            "actions": [{"name": ODD_NAME, "needs": "Key", "gives": "Out", "takes": 1}],
            "areas": [{"name": "__proto__", "action": ODD_NAME, "at": "1, 1", "capacity": 1}],
            "entries": [
                {"name": "In", "goals": "Out", "states": "1, Key", "agents": 9},
                {"name": "Back", "goals": "Out", "agents": 4},
            ],
        }
        self.report(self.write(json.dumps(scenario)), "--seconds", 20)
        self.assertEqual(self.texts("h1"), [ODD_TITLE])
        self.expect("#actions .legend", ODD_NAME)
        self.expect("#queues .legend", "__proto__")
        self.expect("#stuck td", f"{ODD_NAME} needs Key")
        self.assertEqual(self.texts("#stuck td")[1], "4")
        self.assertEqual(self.texts("img"), [])

    def test_a_large_scenario_and_a_long_run_still_fit(self):
        long = "\\\\" * 90
        path = self.write(f"""throng: 1
tick: 1
actions:
  - {{name: "{long}Do<i>", for: i in 1..1000, gives: Done<i>, takes: 1000}}
areas:
  - {{name: "{long}<i>", for: i in 1..1000, action: "{long}Do<i>", at: "<i>, <i>", capacity: 1}}
entries:
  - {{name: In, at: "0..1000, 0..1000", goals: Done<1..1000>, agents: 30000}}
""")
        self.report(path, "--ticks", 1195)
        self.click("#queues .table button")
        self.assertEqual(len(self.texts("#queues tbody tr:not([hidden])")), 200)

    def test_when_the_rest_is_large_the_maps_get_longer_periods_and_keep_their_sums(self):
        crowd = """throng: 1
tick: 0.04
floor: 0..80, 0..80
globals: [{name: Bell, host: true}]
actions: [{name: Stand, takes: 1 h}]
entries: [{name: In, goals: Stand, agents: 8000}]
"""
        quotes = '"' * 190
        bulk = f"""events: [{{name: '{quotes}<i>', for: i in 1..2000, at: 1, every: 9, set: Bell}}]
measures: [{{name: '{quotes}<i>', for: i in 1..400, at: [0..7, 0..7]}}]
"""
        records = []
        for text in (crowd, crowd + bulk):
            self.report(self.write(text), "--seconds", 12)
            records.append(Record(data_in(self.folder / "report.html")["maps"]))
        fine, shrunk = records
        self.assertEqual(fine.samples.tolist(), [1] * 12)
        self.assertEqual(shrunk.samples.tolist(), [5, 5, 2])
        np.testing.assert_allclose(shrunk.mean(), fine.mean(), atol=0.005)
        np.testing.assert_array_equal(shrunk.peak(), fine.peak())
        np.testing.assert_array_equal(shrunk.samples_above(10), fine.samples_above(10))
        self.expect(".map-window", "0:00 to 0:12")

    def test_it_says_when_the_scenario_lacks_its_host_or_any_agents(self):
        self.report(EXAMPLES / "bushfire" / "bushfire.yaml")
        self.expect("#host-note code", "build/examples/bushfire --view")
        self.assertEqual(self.texts(".answer"), [])
        empty = "throng: 1\nactions: [{name: Go}]\nentries: [{name: In, goals: Go}]\n"
        self.report(self.write(empty))
        self.expect("#host-note", "brings in no agents")
        self.report(self.write(empty), "--agents", 2)
        self.assertEqual(self.texts("#host-note"), [])
        self.report(self.write(f"{empty}host: {json.dumps(ODD_TITLE + '<' * 2_000_000)}"))
        self.expect("#host-note code", ODD_TITLE)

    def test_a_narrow_table_does_not_scroll(self):
        self.report(EXAMPLES / "toll.yaml")
        table = self.find("#journeys .table")
        self.assertEqual(table.get_property("scrollWidth"), table.get_property("clientWidth"))

    def test_a_run_of_no_ticks_has_a_report(self):
        self.report(EXAMPLES / "evacuation.yaml", "--ticks", 0)
        self.expect("#journeys", "Nobody")

    def test_it_never_replaces_the_scenario(self):
        text = (EXAMPLES / "toll.yaml").read_text()
        path = self.write(text)
        self.throng("run", path, "--report", path, status=2)
        self.assertEqual(path.read_text(), text)
