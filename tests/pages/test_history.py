"""The slider, the charts and the summary under the viewer's map, used as a person would."""

from command_case import EXAMPLES, ODD_NAME
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from test_viewer import ViewerCase

TILL = """throng: 1
tick: 1 s
actions: [{name: Pay, gives: Paid, takes: 10 s}]
globals: [{name: Music}]
areas: [{name: Till, action: Pay, at: "0..8, 0..8", capacity: 1}]
entries: [{name: Door, at: "0..8, 0..8", goals: Paid, agents: 6}]
events: [{name: Band, at: 25 s, set: Music}]
"""
OPEN = "[{name: Music}, {name: Open, host: true}]"

CORRIDOR = """throng: 1
floor: {at: "0..20, 0..4"}
actions: [{name: Leave}]
areas: [{name: Exit, action: Leave, at: "19..20, 0..4"}]
entries: [{name: Door, at: "0..4, 0..4", goals: Leave, agents: 12}]
measures:
  - {name: Middle, line: "LINESTRING (10 0, 10 4)"}
  - {name: Unused, line: "LINESTRING (0.1 0, 0.1 4)"}
  - {name: Start, at: "0..4, 0..4"}
"""


class History(ViewerCase):
    def view_to_end(self, text=TILL):
        self.path = self.write(text)
        self.view(self.path, "--pace", 1000000)
        self.expect("#summary-head", "until nobody was left")

    def type(self, *keys):
        ActionChains(self.page).send_keys(*keys).perform()

    def expect_clock(self, text):
        self.until(lambda: self.texts("#clock") == [text], f"the clock never showed {text}")

    def open_tab(self, name):
        self.click(f"#history-tabs [value='{name}']")
        self.find(f"#history-tabs [value='{name}'][aria-pressed='true']")

    def test_the_end_brings_the_summary_of_throng_run(self):
        self.view_to_end()
        plain = self.run_json(self.path)
        self.expect("#summary-head", plain["digest"])
        self.assertEqual(self.figures("#summary-head")["Finished"], "6")
        self.assertEqual(self.texts("#summary .queues td")[:2], ["Till", "6"])
        self.type(Keys.HOME, ">")
        self.expect_clock("0:11.0")
        self.until(lambda: not self.find("#summary").is_displayed())
        self.open_tab("summary")
        self.expect("#summary-head", plain["digest"])
        self.find("#summary-time").send_keys("At the t")
        self.expect("#summary-head", self.run_json(self.path, "--ticks", 11)["digest"])

    def test_keys_and_buttons_move_through_the_run(self):
        self.view_to_end()
        end = self.texts("#clock")[0]
        for key, clock in (("[", "0:25.0"), (",", "0:24.0"), ("<", "0:14.0"), (".", "0:15.0")):
            self.type(key)
            self.expect_clock(clock)
        self.expect_heads("Pay", 5)
        self.press("back")
        self.expect_clock("0:14.0")
        self.find("#search").send_keys("5")
        self.expect("#details", "Pay, queueing at Till")
        self.find("#search").send_keys(",")
        self.find("#slider").send_keys(Keys.LEFT)
        self.expect_clock("0:13.0")
        self.type(Keys.END)
        self.expect_clock(end)

    def test_dragging_the_slider_and_clicking_a_chart_go_to_that_time(self):
        self.view_to_end()
        middle = self.ask("frame")["past"]["reached"] / 2
        slider = self.find("#slider")
        drag = ActionChains(self.page).move_to_element_with_offset(slider, -300, 0).click_and_hold()
        drag.move_by_offset(500, 0).move_to_element(slider).release().perform()
        self.until(lambda: abs(self.ask("frame")["past"]["ticks"] - middle) <= 1)
        self.open_tab("queues")
        self.expect("#live-chart .legend", "Till")
        line = self.page.execute_script(
            "return document.querySelector('#live-chart .event-line').getBoundingClientRect()"
        )
        click = ActionChains(self.page)
        click.w3c_actions.pointer_action.move_to_location(line["x"] + 3, line["y"] + 40).click()
        click.perform()
        self.expect_clock("0:25.0")
        place = "return document.querySelector('#live-chart .now').getBoundingClientRect().x"
        self.until(lambda: abs(self.page.execute_script(place) - line["x"]) < 2)

    def test_a_reloaded_page_has_the_charts_and_the_switches(self):
        name = ODD_NAME.replace("'", "''")
        self.view_to_end(TILL.replace("name: Till", f"name: '{name}'"))
        self.type("[", "<")
        self.expect_clock("0:15.0")
        self.expect("#history-status", "replaces the run from this time on")
        self.click("[data-switch='Music']")
        self.find("#slider[max='15']")
        self.open_tab("queues")
        self.page.refresh()
        self.expect("#live-chart .legend", ODD_NAME)
        self.expect("#live-chart .event-name", "Music on")

    def test_lines_and_shapes_are_charted_together_and_one_by_one(self):
        self.view_to_end(CORRIDOR)
        self.open_tab("lines")
        self.expect("#live-chart .legend", "MiddleUnused")
        Select(self.find("#chart-choice")).select_by_visible_text("Middle: people a second")
        self.expect("#live-chart .legend", "ForwardBackward")
        self.open_tab("shapes")
        self.expect("#live-chart .legend", "Start")
        self.open_tab("summary")
        self.expect("#summary-tables td", "Middle")

    def test_a_line_has_no_flow_in_a_step_in_which_it_was_added_or_moved(self):
        stream = (
            "tick: 1\n" + CORRIDOR.replace("agents: 12", "rate: 2").split("  - {name: Unused")[0]
        )
        added = stream + '  - {name: Late, line: "LINESTRING (12 0, 12 4)"}\n'
        self.view(self.write(stream), "--paused")
        for ticks, text in ((25, added), (20, added.replace("12 0, 12 4", "13 0, 13 4")), (24, "")):
            for _ in range(ticks):
                self.ask("step")
            if text:
                self.assertEqual(
                    self.ask("edit", text=text, edition=self.ask("scene")["edition"]), {}
                )
        self.expect_clock("1:10.0")
        self.open_tab("lines")
        spans = """const rule = document.querySelector("#live-chart .grid");
            const [x1, x2] = ["x1", "x2"].map((key) => rule?.getAttribute(key));
            return [...document.querySelectorAll("#live-chart polyline")].map(({points}) =>
                [points[0], points[points.length - 1]].map(({x}) =>
                    Math.round(70 * (x - x1) / (x2 - x1))));"""
        self.until(lambda: self.page.execute_script(spans) == [[0, 70], [30, 40], [50, 70]])

    def test_a_crowd_at_rest_has_a_summary_until_a_switch_stirs_it(self):
        needy = TILL.replace("gives: Paid", "needs: Open, gives: Paid")
        self.view(self.write(needy.replace("[{name: Music}]", OPEN)), "--pace", 1000000)
        self.expect("#summary-head", "until nothing more could change")
        self.assertEqual(self.figures("#summary-head")["Stuck"], "6")
        rested = self.ask("history")["ending"]["ticks"]
        self.until(lambda: self.ask("frame")["past"]["ticks"] > rested + 1000)
        self.find(f"#slider[max='{rested}']")
        self.click("[data-switch='Open']")
        self.expect("#summary-head", "until nobody was left")

    def test_the_time_of_day_is_on_the_axis(self):
        self.view_to_end(TILL + 'starts: "08:00"\n')
        self.expect("#slider-labels", "08:00:30")
        self.expect("#clock", "08:01:0")
        self.open_tab("actions")
        self.expect("#live-chart .time", "08:00:30")

    def test_a_game_has_charts_and_no_slider(self):
        self.view(EXAMPLES / "evacuation.yaml", program=("examples/watched",))
        self.expect("#history-tabs :not([hidden])", "Actions")
        self.assertFalse(self.find("#slider").is_displayed())
        self.assertFalse(self.find("#back").is_displayed())
