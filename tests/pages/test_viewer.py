"""throng view, used as a person would."""

import json

from command_case import EXAMPLES, ODD_NAME, ODD_TITLE
from page_case import AMBER, BLUE, PageCase
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

SHOP = """# Everyone pays, and then goes.
throng: 1
name: Shop
parameters:
  shoppers: 3
globals:
  - name: Trading
    starts: true
actions:
  - name: Pay
    needs: Trading  # Not at night.
    gives: Paid
    takes: 1 h
  - {name: Go, needs: Paid, gives: Gone, takes: 1 h}
  - {name: Browse, gives: Content, takes: 1 h}
areas:
  - {name: Till, action: Pay, at: "0..8, 0..8", capacity: 1}
attributes: [{name: Thirst, starts: 0.5}]
floor: {at: "0..10, 0..8"}
entries:
  - name: Door
    at: 9..10, 0..8
    goals: Gone
    states: 1, HasBag
    agents: <shoppers>
"""

# The upper level is drawn above the lower one.
TOWER = """throng: 1
floor:
  parts: [{at: "0..30, 0..6"}, {at: "0..30, 0..6", level: 1}]
  ground: [{name: Door, at: "10..11, 0..6"}]
  stairs: [{from: "26..28, 2..4", to: "26..28, 2..4", to_level: 1}]
actions:
  - {name: Climb, gives: Up}
  - {name: Work, needs: Up, gives: Done, takes: 10000 h}
areas: [{name: Office, action: Climb, at: "0..6, 0..6", level: 1}]
entries: [{name: Lobby, at: "0..4, 0..6", goals: Done, agents: 3}]
"""


class ViewerCase(PageCase):
    def view(self, path, *options, program=("throng", "view")):
        self.serve(*program, path, *options)
        self.page.get(self.address)
        self.expect("#totals", "Agents")

    def press(self, button):
        self.click(f"#{button}")

    def step(self):
        before = self.texts("#clock")
        self.press("step")
        self.until(lambda: self.texts("#clock") != before, "the clock stood still")

    def expect_heads(self, name, agents):
        row = f"{name}{agents}"
        self.until(lambda: row in self.texts("#census .bar"), f"no row {row}")

    def tap(self, x, y):
        ActionChains(self.page).move_to_element_with_offset(
            self.find("#map"), x, y
        ).click().perform()

    def edit(self, item, key, text):
        """Returns what the page then says beside the field."""
        self.press("edit-tab")
        card = f"[data-item='{item}']"
        if not self.find(card).get_attribute("open"):
            self.click(f"{card} summary")
        self.click(f"{card} [name='{key}']")
        field = self.find(f"{card} [name='{key}']")
        field.send_keys(Keys.ESCAPE, Keys.CONTROL, "a", Keys.NULL, Keys.DELETE, text, Keys.ENTER)
        return self.until(lambda: self.texts(f"{card} .field:has([name='{key}']) .verdict")[0])

    def download(self):
        self.press("download")
        saved = self.folder / "scenario-edited.yaml"
        self.until(
            lambda: saved.exists() and saved.stat().st_size > 0,
            "nothing was downloaded",
        )
        return saved


class Watching(ViewerCase):
    def test_without_a_floor_it_shows_the_flow(self):
        self.view(EXAMPLES / "station.yaml", "--paused")
        self.step()
        self.assertEqual(self.texts("#clock"), ["0:00.2"])
        Select(self.find("#speed")).select_by_visible_text("100×")
        self.press("play")
        self.expect("#flow .node", "BoardTrain#")
        self.expect("#flow .node", "Finished")
        self.press("play")
        self.expect("#play", "Play")
        self.step()
        self.assertGreater(len(self.texts("#flow .edge")), 5)
        self.click('#flow .node[data-family]:has(.share:not([width="0"]))')  # One with agents.
        self.expect("#details", "Agents at each action")

    def test_an_agent_tells_its_plan_and_an_area_its_queue(self):
        self.view(self.write(SHOP), "--set", "shoppers=1", "--paused")
        pixels = self.until(lambda: self.pixels_of("#map", BLUE))
        self.tap(*pixels[len(pixels) // 2])
        self.expect("#details", "Agent 0")
        self.assertEqual(self.texts("#details .chip"), ["Gone", "HasBag", "Thirst = 0.5"])
        self.assertEqual(self.texts("#details .plan li"), ["Payfor Paid → Gone", "Gofor Gone"])

        self.assertEqual(self.edit("All parameters", "shoppers", "5"), "Applied.")
        self.press("restart")
        Select(self.find("#speed")).select_by_visible_text("20×")
        self.press("play")
        self.expect("#census", "4 queueing")
        self.press("density")
        self.expect("#heat-key", "agents per m²")
        self.tap(-100, 0)
        self.expect("#details strong", "Till")
        self.assertEqual(self.figures("#details")["In the queue"], "4")
        self.click("#details [data-agent]")
        self.expect("#details", "Pay, queueing at Till")

    def test_a_large_crowd_is_a_density_map_until_zoomed_in(self):
        wide = SHOP.replace("9..10, 0..8", "9..300, 0..200").replace(
            "0..10, 0..8", "0..300, 0..200"
        )
        self.view(self.write(wide), "--agents", 40000, "--paused")
        self.expect("#heat-key", "agents per m²")
        for _ in range(3):
            self.press("zoom-in")
        self.until(lambda: self.texts("#heat-key") == [""] and self.pixels_of("#map", BLUE))
        self.press("fit")
        self.expect("#heat-key", "agents per m²")

    def test_agents_walk_between_levels_and_stop_at_a_closed_door(self):
        self.view(self.write(TOWER), "--paused")
        self.assertTrue(all(y > 0 for _, y in self.until(lambda: self.pixels_of("#map", BLUE))))
        self.click("[data-switch='Door']")
        self.find("[data-switch='Door'][aria-checked='false']")
        Select(self.find("#speed")).select_by_visible_text("100×")
        self.press("play")
        self.until(lambda: not self.texts("#clock")[0].startswith("0:"))
        self.expect_heads("Work", 0)
        self.click("[data-switch='Door']")
        self.expect_heads("Work", 3)
        self.assertTrue(all(y < 0 for _, y in self.until(lambda: self.pixels_of("#map", AMBER))))

    def test_the_bushfire_can_be_watched(self):
        self.view("--view", program=("examples/bushfire",))
        self.expect("#totals", "Agents100")
        self.find("#search").send_keys("0")
        self.expect("#details", "Attributes")
        before = self.find("#map").screenshot_as_base64
        self.press("play")
        self.until(lambda: self.find("#map").screenshot_as_base64 != before)

    def test_names_stay_text(self):
        scenario = {
            "throng": 1,
            "name": ODD_TITLE,
            "actions": [{"name": ODD_NAME, "gives": "__proto__", "takes": 100}],
            "entries": [{"name": "In", "goals": "__proto__", "agents": 2}],
        }
        self.view(self.write(json.dumps(scenario)), "--paused")
        self.assertEqual(self.texts("#title"), [ODD_TITLE])
        self.expect_heads(ODD_NAME, 2)
        self.find("#search").send_keys("1")
        self.expect("#details .plan", f"{ODD_NAME}for __proto__")
        self.assertEqual(self.texts("img"), [])


class Editing(ViewerCase):
    def setUp(self):
        super().setUp()
        self.path = self.write(SHOP)
        self.view(self.path, "--paused")

    def tearDown(self):
        self.assertEqual(self.path.read_text(), SHOP)
        super().tearDown()

    def test_the_crowd_adapts_to_needs_and_effects(self):
        self.assertEqual(self.edit("Pay", "gives", "Paid, Content"), "Applied.")
        self.assertEqual(self.edit("Go", "needs", "Content, HasBag"), "Applied.")
        self.step()
        self.expect_heads("Pay", 3)
        self.assertEqual(self.edit("Pay", "gives", "Paid"), "Applied.")
        self.step()
        self.expect_heads("Browse", 3)
        self.assertEqual(self.edit("Browse", "gives", "Content, -HasBag"), "Applied.")
        self.press("crowd-tab")
        self.find("#search").send_keys("0")
        self.expect("#details .warning", "(on the way to Gone).")
        expected = SHOP.replace("needs: Paid", 'needs: "Content, HasBag"')
        expected = expected.replace("gives: Content", 'gives: "Content, -HasBag"')
        self.assertEqual(self.download().read_text(), expected)

    def test_an_entry_takes_new_goals_and_states(self):
        self.assertEqual(self.edit("Door", "states", "1, Paid | 0, HasBag"), "Applied.")
        self.press("restart")
        self.expect_heads("Go", 3)
        self.assertEqual(self.edit("Door", "goals", "Content"), "Applied.")
        self.press("restart")
        self.expect_heads("Browse", 3)

    def test_a_mistake_shows_beside_its_field_and_changes_nothing(self):
        self.assertNotEqual(self.edit("Pay", "takes", "soon"), "Applied.")
        self.assertEqual(self.find("[aria-invalid='true']").get_attribute("name"), "takes")
        self.assertIn("soon", self.texts("[data-item='Pay'] .error")[0])
        self.assertEqual(self.download().read_text(), SHOP)

    def test_switches_reach_the_crowd_and_the_download(self):
        self.click("[data-switch='Till']")
        self.expect("#census", "closed")
        self.step()
        self.expect_heads("Stuck", 3)
        self.click("#census [data-family='2']")
        self.expect("#details", "Pay has no open area")
        self.click("[data-switch='Till']")
        self.find("[data-switch='Till'][aria-checked='true']")
        self.step()
        self.expect_heads("Pay", 3)
        self.click("[data-switch='Trading']")
        self.find("[data-switch='Trading'][aria-checked='false']")
        saved = self.download()
        # The till was closed before the second tick, and opened again before the third.
        stuck = [self.run_json(saved, "--ticks", ticks)["stuck"] for ticks in (1, 2, 3)]
        self.assertEqual(stuck, [0, 3, 0])
        self.assertIn("{at: 0.3 s, set: [-Trading]}", saved.read_text())
        self.press("restart")
        self.find("[data-switch='Trading'][aria-checked='true']")
        self.step()
        self.expect_heads("Stuck", 3)
        self.step()
        self.find("[data-switch='Trading'][aria-checked='false']")

    def warns_on_leaving(self):
        return self.page.execute_script(
            "return !dispatchEvent(new Event('beforeunload', {cancelable: true}))"
        )

    def test_leaving_warns_until_edits_are_downloaded(self):
        self.view(self.write(SHOP), "--paused", "--set", "shoppers=4")
        self.assertFalse(self.warns_on_leaving())
        self.click("[data-switch='Till']")
        self.until(self.warns_on_leaving)
        self.download().unlink()
        self.until(lambda: not self.warns_on_leaving())
        self.assertEqual(self.edit("Pay", "takes", "2 h"), "Applied.")
        self.assertTrue(self.warns_on_leaving())
        self.stop(self.server)
        self.assertIn("takes: 2 h", self.download().read_text())
        self.until(lambda: not self.warns_on_leaving())
        self.press("source-tab")
        self.find("#text").send_keys("#")
        self.assertTrue(self.warns_on_leaving())

    def test_an_area_marks_a_mean_that_leaves_out_its_queue(self):
        self.ask("pace", paused=False, speed=20)
        self.expect("#census", "2 queueing")
        self.click("#census [data-area='0']")
        self.expect("#details", "Leaves out those not yet served")
        figures = self.figures("#details")
        self.assertTrue(figures["Mean delay"].endswith("*"))
        self.assertEqual(figures["Turned away"], "0")

    def test_a_global_takes_a_timer(self):
        self.assertEqual(self.edit("Trading", "timer", "0.2, 1000"), "Applied.")
        self.press("play")
        self.find("[data-switch='Trading'][aria-checked='false']")

    def test_the_whole_text_can_be_edited(self):
        self.press("source-tab")
        text = self.find("#text")
        text.send_keys(Keys.CONTROL, Keys.END, Keys.NULL, "    rat: 2")
        self.press("apply-text")
        self.expect("#text-verdict.error", f"Line {len(SHOP.splitlines()) + 1}: ")
        text.send_keys("    rate: 50")  # The line with the mistake was selected.
        self.press("apply-text")
        self.expect("#text-verdict", "Applied.")
        self.press("play")
        self.until(lambda: self.figures("#totals")["Agents"] != "3")


class Saving(ViewerCase):
    def test_an_event_follows_a_switch_of_the_same_tick(self):
        event = "{at: 0.1, open: Till}"
        for events in (f" [{event}]", f"\n- {event}", f" &all\n  # Early.\n  - {event}"):
            self.view(self.write(f"{SHOP}events:{events}\n"), "--paused")
            self.click("[data-switch='Till']")
            self.expect("#census", "closed")
            self.step()
            self.find("[data-switch='Till'][aria-checked='true']")
            saved = self.download()
            self.assertIn("close: [Till]", saved.read_text())
            self.assertTrue(self.run_json(saved, "--ticks", 2)["areas"]["Till"]["open"])
            saved.unlink()

    def test_a_file_from_windows_keeps_its_lines_and_comments(self):
        text = SHOP.replace("Everyone", "Ève 🙂").replace("\n", "\r\n")
        for encoding in ("utf-8-sig", "utf-16"):
            self.view(self.write(text, encoding=encoding), "--paused")
            self.assertEqual(self.edit("Pay", "needs", "HasBag"), "Applied.")
            saved = self.download()
            self.assertEqual(
                saved.read_bytes().decode(),
                text.replace("needs: Trading", "needs: HasBag"),
            )
            saved.unlink()
