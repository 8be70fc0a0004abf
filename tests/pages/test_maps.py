"""The maps of levels of service, peaks and delay, read in both pages as a person would."""

import itertools
import re

from command_case import EXAMPLES, ODD_NAME
from map_record import SQUARE_FOOT, Record, data_in
from page_case import PageCase
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from test_map_numbers import ROOM, STOREYS, standing, summary_delay

LEVEL_E = [0xF7, 0x91, 0x20]

# Six people stand in 4 m², and so every point has them all for its neighbours.
CLOSET = standing({"at": "0..2, 0..2"}, {"at": "0..2, 0..2", "agents": 6})


class MapsPage(PageCase):
    def choose(self, label, text):
        Select(self.find(f'select[aria-label="{label}"]')).select_by_visible_text(text)

    def read_off(self, canvas):
        self.page.execute_script("arguments[0].scrollIntoView()", self.find(canvas))
        ActionChains(self.page).move_to_element_with_offset(self.find(canvas), 5, 5).perform()
        return self.until(lambda: self.find(".map-read-out").text)

    def legend(self):
        """The rest of each row, by its first cell."""
        rows = self.page.execute_script(
            """return [...document.querySelectorAll(".map-classes tr")]
                .map((row) => [...row.children].map((cell) => cell.textContent))"""
        )
        return {first: rest for first, *rest in rows}


class Report(MapsPage):
    def report(self, scenario, *arguments):
        path = self.folder / "report.html"
        scenario = self.write(scenario) if isinstance(scenario, str) else scenario
        self.summary = self.run_json(scenario, *arguments, "--threads", 1, "--report", path)
        self.page.get(path.as_uri())
        self.find("#ticks")
        return data_in(path)["maps"]

    def test_each_map_reads_off_a_known_density(self):
        self.report(CLOSET, "--seconds", 30)
        self.until(lambda: self.pixels_of("#maps canvas", LEVEL_E))
        self.assertEqual(self.legend()["E1.08 – 2.15"], ["100%", "100%"])
        for kind in ("experienced", "mean", "worst"):
            self.choose("Map", f"Level of service, {kind}")
            self.assertEqual(self.read_off("#maps canvas"), "1.50 people per m², walkway level E")
        for scale, row in (("Stairs", "D1.08 – 1.54"), ("Queueing", "C1.08 – 1.54")):
            self.choose("Scale", f"{scale} scale")
            self.assertEqual(self.legend()[row], ["100%", "100%"])
        self.choose("Map", "Peak density")
        self.assertEqual(self.legend()["1 – 1.5"], ["100%"])
        self.choose("Map", "Time above a level")
        self.choose("Level", "Above C")
        self.assertEqual(self.read_off("#maps canvas"), "Never above C")
        self.choose("Level", "Above B")
        self.assertEqual(
            self.read_off("#maps canvas"), "30 s above queueing level B, 100% of the time"
        )

    def test_a_window_has_only_its_own_time(self):
        record = Record(self.report(ROOM))
        self.choose("Map", "Level of service, mean")
        self.find('[aria-label="To"]').send_keys(Keys.HOME + Keys.RIGHT * 29)
        self.find('[aria-label="From"]').send_keys(Keys.RIGHT * 10)
        self.expect(".map-window", "0:10 to 0:30 · 20 s")
        mean = record.sums[10:30, record.tiles].mean(0)
        share = record.areas[mean > 1 / (5 * SQUARE_FOOT)].sum() / record.areas.sum()
        self.assertGreater(share, 0.05)
        self.assertAlmostEqual(float(self.legend()["Fover 2.15"][0][:-1]), 100 * share, delta=0.5)

    def test_the_window_starts_after_the_warm_up(self):
        self.report(CLOSET, "--seconds", 30, "--warmup", 12)
        self.expect(".map-window", "0:12 to 0:30")
        self.assertEqual(self.texts(".answer[href='#maps'] strong"), ["18 s"])
        self.expect("#coverage", "leave out the first 12 s")

    def test_the_delay_map_has_the_summary_s_total(self):
        self.report(ROOM)
        self.choose("Map", "Delay")
        total = re.match(r"([\d,]+) s lost in all \([^)]*\)\.$", self.texts(".map-total")[0])
        self.assertAlmostEqual(int(total[1].replace(",", "")), summary_delay(self.summary), delta=1)
        self.report(EXAMPLES / "evacuation.yaml")
        self.choose("Map", "Delay")
        self.expect(".map-total", f"which lost {summary_delay(self.summary):,.0f} s")

    def test_stairs_keep_their_scale_and_their_names_stay_text(self):
        quoted = "'" + ODD_NAME.replace("'", "''") + "'"
        self.report(STOREYS.replace("Steps", quoted))
        self.choose("Scale", "Queueing scale")
        self.assertEqual(self.texts(".map-flights b"), [ODD_NAME])
        self.expect(".map-flights", "stairs level")

    def test_without_a_floor_there_is_only_a_mean_density(self):
        self.assertIsNone(self.report(EXAMPLES / "festival.yaml", "--ticks", 20))
        self.expect("#density", "no levels of service")


class Viewer(MapsPage):
    def view(self, path):
        self.serve("throng", "view", path, "--paused", "--threads", 1)
        self.page.get(self.address)
        self.expect("#clock", "0:0")

    def test_the_maps_follow_the_time_that_is_shown(self):
        self.view(self.write("tick: 1\n" + ROOM))
        self.choose("Map", "Level of service, now")
        self.assertRegex(self.read_off("#map"), r"people per m², walkway level [A-F]")
        self.choose("Map", "Level of service, worst")
        for _ in range(69):
            self.ask("step")
        self.expect(".map-window", "0:00 to 1:10")
        self.choose("Window", "Last minute")
        self.expect(".map-window", "0:10 to 1:10")
        late = self.legend()
        self.ask("seek", ticks=5)
        self.expect(".map-window", "0:00 to 0:05")
        self.assertNotEqual(self.legend(), late)
        self.ask("seek", ticks=70)
        self.until(lambda: self.legend() == late)
        self.click("#restart")
        self.expect(".map-window", "0:00 to 0:01")
        self.choose("Map", "Crowd")
        self.until(lambda: not self.find("#maps").is_displayed())
        self.until(lambda: not self.pixels_of("#map", LEVEL_E))

    def test_every_control_can_be_reached_in_a_small_window(self):
        hidden = """return [...document.querySelectorAll(arguments[0])].filter((control) => {
            if (!control.offsetParent) return false;
            control.scrollIntoView({block: "center"});
            const {left, right, top, height} = control.getBoundingClientRect();
            return [left + 4, right - 4].some((x) =>
                !control.contains(document.elementFromPoint(x, top + height / 2)));
        }).map((control) => control.id || control.textContent)"""
        controls = ".controls > *, .tools > *, #views > *, #history-tabs > *"
        self.serve("throng", "view", EXAMPLES / "metro.yaml", "--paused", "--threads", 1)
        for size in ((1024, 600), (910, 760), (800, 600), (400, 750)):
            self.use_window(*size)
            self.page.get(self.address)
            self.until(lambda: self.find("#map-kind").is_displayed())
            for panel, kind in itertools.product(("crowd", "source"), ("Crowd", "Delay")):
                self.click(f"#{panel}-tab")
                self.choose("Map", kind)
                self.assertEqual(self.page.execute_script(hidden, controls), [], (size, panel))
                self.assertGreater(self.find("#map").size["width"], 340, (size, panel))
            width = self.page.execute_script("return document.documentElement.scrollWidth")
            self.assertLessEqual(width, size[0])

    def test_a_host_s_world_is_mapped_from_when_a_map_is_chosen(self):
        self.serve("examples/watched", EXAMPLES / "evacuation.yaml")
        self.page.get(self.address)
        self.until(lambda: "".join(self.texts("#clock")) > "0:01.5")
        self.choose("Map", "Level of service, mean")
        self.until(lambda: self.pixels_of("#map", LEVEL_E))
        self.assertGreater(self.ask("maps")["maps"]["periods"][0]["first"], 0)
        self.choose("Map", "Delay")
        self.expect(".map-key", "does not time journeys")

    def test_without_a_floor_none_is_offered(self):
        self.view(EXAMPLES / "festival.yaml")
        self.click("#ground-tab")
        self.assertFalse(self.find("#map-kind").is_displayed())
