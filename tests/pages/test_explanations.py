"""What the viewer says of one agent's reasons, and the viewer in a host's own loop."""

import json

from command_case import EXAMPLES, ODD_NAME
from test_viewer import ViewerCase

CAMP = """throng: 1
name: Camp
tick: 1
facts: [Rifle, Tent, Dry]
attributes: [{name: Hunger, starts: 0.8}]
actions:
  - {name: Chop, takes: 1 h}
  - {name: Hunt, needs: Rifle}
  - {name: Wade, gives: -Dry}
  - {name: Fish, takes: 1 h}
  - {name: Forage, takes: 1 h}
  - {name: Cook, needs: Dry}
  - {name: Sleep, needs: Tent}
  - {name: Flee}
areas: [{name: Pond, action: Fish, at: [0, 0], closed: true}]
tasks:
  - {name: FindFood, methods: [{do: Hunt}, {do: Wade}, {do: Fish}, {do: Forage}]}
  - {name: Meal, methods: [{do: [FindFood, Cook]}]}
deciders:
  - name: Needs
    desires:
      - {goal: Meal, when: Hunger > 0.7, priority: Hunger}
      - {goal: Sleep, priority: 2}
      - {goal: Flee, when: false, priority: 9}
entries: [{name: Tents, goals: Chop, states: "1, Dry", agents: 2}]
"""

MINE = """throng: 1
targets: Pile
globals: [{name: Price, value: 2.5}]
actions: [{name: Dig, target: Pile, consumes: {Ore: 1}, takes: 1 h}]
areas: [{name: Seam, action: Dig, at: "0..4, 0..4", holds: 3, stock: {Ore: 50}}]
entries: [{name: Camp, goals: Dig, agents: 2}]
"""

EMPTY_TOWN = """throng: 1
targets: Pile
actions: [{name: Dig, target: Pile, consumes: {Ore: 1}, takes: 1000 h}]
entries: [{name: Camp, goals: Dig, agents: 1}]
"""


class Explaining(ViewerCase):
    def test_an_agent_has_its_desires_methods_bars_and_waiting_plans(self):
        self.view(self.write(CAMP), "--paused")
        self.find("#search").send_keys("1")
        self.expect("#details", "Desires: Needs")
        self.assertEqual(
            self.texts("#details .taken"),
            ["Meal0.8 + 0.1, holds, chosen", "1. FindFood, Cooktaken", "4. Foragetaken"],
        )
        self.expect("#details .rejected", "No plan: Sleep needs Tent")
        self.expect("#details .rejected", "rejectedHunt needs Rifle")
        self.expect("#details .later", "Cook needs Dry, which does not hold after Wade")
        self.expect("#details .rejected", "Fishclosed to all")
        self.expect("#details .waiting", "Waiting: Chop, its own goal")

    def test_a_target_leads_to_its_area_with_its_stock_and_holders(self):
        self.view(self.write(MINE), "--paused")
        self.find("#search").send_keys("0")
        self.expect("#details .target", "PileSeam")
        self.click("#details .target button")
        self.expect("#details", "Ore: 50 (2 reserved)")
        self.expect("#details", "Held by 2 of 3")
        self.expect("#census", "Price2.5")

    def test_names_stay_text(self):
        scenario = {
            "throng": 1,
            "facts": ["__proto__"],
            "actions": [{"name": ODD_NAME, "needs": "__proto__"}],
            "tasks": [{"name": "constructor", "methods": [{"do": ODD_NAME}]}],
            "entries": [{"name": "In", "goals": "constructor", "agents": 1}],
        }
        self.view(self.write(json.dumps(scenario)), "--paused")
        self.find("#search").send_keys("0")
        self.expect("#details .task", "constructor has no plan")
        self.assertEqual(self.texts("#details .task .what"), [f"1. {ODD_NAME}"])
        self.expect("#details .task", f"{ODD_NAME} needs __proto__")


class Attached(ViewerCase):
    def test_a_host_with_its_own_loop_can_be_paused_and_questioned(self):
        self.view(EXAMPLES / "evacuation.yaml", program=("examples/watched",))
        self.press("play")
        self.expect("#play", "Play")
        self.step()
        for control in ("speed", "restart", "download", "edit-tab", "source-tab"):
            self.assertFalse(self.find(f"#{control}").is_displayed(), control)
        self.find("#search").send_keys("0")
        self.expect("#details", "Remaining plan")

    def order(self, line):
        print(line, file=self.server.stdin, flush=True)

    def test_the_page_follows_areas_that_the_host_builds(self):
        self.view(self.write(EMPTY_TOWN), program=("tests/pages_builder",))
        self.assertFalse(self.find("#views").is_displayed())
        self.order("create 0 0")
        self.click("#ground-tab")
        self.find("#search").send_keys("0")
        self.click("#details .target button")
        self.expect("#details", "Ore: 50 (1 reserved)")
        (name,) = self.texts("#details strong")
        self.assertRegex(name, r"^#\d{10}$")
        self.assertEqual(self.texts("#census [data-area]"), [name])
        self.click("#details .switch")
        self.expect("#census", f"{name}closed")

        before = self.ask("areas", known=[])
        self.order("create 20 10")
        self.until(lambda: len(self.texts("#census [data-area]")) == 2)
        self.order("move 30 10")
        known = {"known": [each for _, each in before["changed"]]}
        self.until(lambda: self.ask("areas", **known)["bounds"]["east"] == 35)
        self.assertEqual([area["ring"][0] for area in self.ask("areas", **known)["areas"]], [30])
        self.order("destroy")
        self.until(lambda: self.texts("#census [data-area]") == [name])
