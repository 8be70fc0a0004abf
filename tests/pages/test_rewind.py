"""Rewinding, as the page asks for it. `throng run` and an unbroken run are the oracles."""

import random

from command_case import EXAMPLES, CommandCase

QUEUE = """throng: 1
tick: 0.5 s
parameters: {pay: 2 s}
globals: [{name: Trading, starts: true, host: true}]
actions: [{name: Pay, needs: Trading, gives: Paid, takes: <pay>}]
areas:
  - {name: Left, action: Pay, at: "0..2, 0..2", capacity: 1}
  - {name: Right, action: Pay, at: "0..2, 6..8", capacity: 1}
floor: {at: "0..20, 0..8", ground: [{name: Gate, at: "10..11, 0..4"}]}
measures: [{name: Way, line: "LINESTRING (8 0, 8 8)"}, {name: Front, at: "0..6, 0..8"}]
entries: [{name: Door, at: "14..20, 0..8", goals: Paid, agents: 40}]
"""


class RewindCase(CommandCase):
    def view(self, path, *options, program=("throng", "view")):
        self.serve(*program, path, "--paused", "--threads", 1, *options)

    def do(self, topic, **question):
        self.assertEqual(self.ask(topic, **question), {})

    def past(self):
        return self.ask("frame")["past"]

    def step_to(self, ticks):
        for _ in range(ticks - self.past()["ticks"]):
            self.do("step")

    def play_until(self, condition):
        self.do("pace", paused=False, speed=1e6)
        while not condition(self.ask("frame")):
            continue
        self.do("pace", paused=True)

    def play_out(self):
        self.play_until(lambda frame: frame["over"])

    def seek(self, ticks):
        self.do("seek", ticks=ticks)
        self.assertEqual(self.arrival(), ticks)

    def arrival(self):
        while (past := self.past())["target"]:
            continue
        return past["ticks"]

    def switch(self, name, on, is_global=False):
        self.do("switch", name=name, on=on, **{"global": is_global})
        self.arrival()

    def edit(self, text):
        self.do("edit", text=text, edition=self.ask("frame")["edition"])

    def digest(self):
        return self.ask("summary")["digest"]

    def state(self):
        """All that the page shows of the present tick, but for times on the wall clock."""
        frame, summary = self.ask("frame"), self.ask("summary")
        shown = ("heads", "areas", "globals", "floor", "agents", "finished", "over")
        del summary["tick_ms"]
        return [frame[key] for key in shown], summary

    def expect_same_states(self, states):
        """Goes to each tick in an order of its own, and then to each from the last to the first."""
        shuffled = random.Random(1).sample(sorted(states), len(states))
        for ticks in shuffled + sorted(states, reverse=True):
            self.seek(ticks)
            self.assertEqual(self.state(), states[ticks], f"at tick {ticks}")

    def changes(self):
        changes = self.ask("history")["changes"]
        return [(each["ticks"], each["switch"] and each["switch"]["name"]) for each in changes]


class Rewinding(RewindCase):
    def test_any_tick_of_an_example_is_that_of_a_plain_run(self):
        for name in ("evacuation", "metro", "airport", "station-full", "street", "festival"):
            with self.subTest(name):
                path = EXAMPLES / f"{name}.yaml"
                self.view(path)
                self.play_until(lambda frame: frame["past"]["reached"] > 900)
                self.assertGreater(self.ask("history")["checkpoints"], 0)
                for ticks in (777, 1, 900):
                    self.seek(ticks)
                    plain = self.run_json(path, "--ticks", ticks, "--threads", 1)
                    self.assertEqual(self.digest(), plain["digest"])

    def run_with_changes(self, changes, last):
        """Returns the state at and beside each change, and at the last tick."""
        states = {}
        for ticks in sorted({at + gap for at in changes for gap in (-1, 0, 1)} | {last}):
            self.step_to(ticks)
            for change in changes.get(ticks, ()):
                change()
            states[ticks] = self.state()
        return states

    def test_switches_and_edits_on_a_floor_come_again_at_their_ticks(self):
        slow = QUEUE.replace("2 s}", "20 s}")
        changes = {
            30: [lambda: self.switch("Gate", False)],
            210: [lambda: self.switch("Left", False), lambda: self.switch("Left", True)],
            320: [
                lambda: self.switch("Trading", False, is_global=True),
                lambda: self.edit(slow.replace("name: Left", "name: Near")),
                lambda: self.switch("Near", False),
            ],
            450: [lambda: self.switch("Trading", True, is_global=True)],
            640: [lambda: self.edit(slow.replace("capacity: 1", "capacity: 2"))],
        }
        for memory in (512, 0):
            with self.subTest(memory=memory):
                self.view(self.write(slow), "--rewind-mb", memory)
                states = self.run_with_changes(changes, 700)
                self.play_out()
                end = self.past()["ticks"]
                states[end] = self.state()
                self.assertEqual(self.ask("history")["checkpoints"] > 0, memory > 0)
                self.expect_same_states(states)
                self.play_out()
                self.assertEqual(self.state(), states[end])

    def test_playing_on_in_a_station_gives_the_unbroken_run(self):
        path = EXAMPLES / "metro.yaml"
        text = path.read_text()
        self.view(path)
        gate = next(name for name in dict(self.ask("summary")["areas"]["rows"]) if "Gate" in name)
        changes = {
            400: [lambda: self.switch(gate, False)],
            700: [lambda: self.edit(text.replace("Tap, takes: 2", "Tap, takes: 3"))],
            900: [lambda: self.switch(gate, True)],
        }
        unbroken = self.run_with_changes(changes, 1500)
        self.view(path)
        self.expect_same_states(self.run_with_changes(changes, 1000))
        self.seek(800)
        self.step_to(1500)
        self.assertEqual(self.state(), unbroken[1500])

    def test_a_switch_in_the_past_replaces_what_followed_and_keeps_later_changes(self):
        faster = QUEUE.replace("2 s}", "1 s}")
        changes = {
            20: [lambda: self.switch("Gate", False)],
            40: [lambda: self.switch("Left", False)],
            60: [lambda: self.edit(faster)],
        }
        self.view(self.write(QUEUE))
        expected = self.run_with_changes(changes, 90)[90]
        history = self.ask("history")

        self.view(self.write(QUEUE))
        self.run_with_changes({40: changes[40], 60: changes[60]}, 90)
        self.assertNotEqual(self.state(), expected)
        self.seek(20)
        self.switch("Gate", False)
        self.assertEqual(self.past()["reached"], 20)
        self.assertEqual(self.changes(), [(20, "Gate"), (40, "Left"), (60, None)])
        self.step_to(90)
        self.assertEqual(self.state(), expected)
        for charted in ("moments", "queues", "measures", "marks"):
            self.assertEqual(self.ask("history")[charted], history[charted])

    def test_an_edit_in_the_past_takes_the_place_of_later_edits(self):
        self.view(self.write(QUEUE))
        self.step_to(40)
        self.edit(QUEUE.replace("2 s}", "1 s}"))
        self.step_to(50)
        self.switch("Left", False)
        self.seek(10)
        self.edit(QUEUE.replace("2 s}", "3 s}"))
        self.assertEqual(self.changes(), [(10, None), (50, "Left")])

    def test_a_switch_thrown_earlier_is_not_thrown_twice(self):
        self.view(self.write(QUEUE))
        self.step_to(30)
        self.switch("Left", False)
        self.seek(10)
        self.switch("Left", False)
        self.step_to(30)
        self.switch("Left", True)
        thrown = [(each["seconds"], each["on"]) for each in self.ask("source")["switches"]]
        self.assertEqual(thrown, [(5, False), (15, True)])

    def test_a_switch_thrown_back_at_its_own_tick_is_undone(self):
        path = self.write(QUEUE)
        self.view(path)
        self.run_with_changes({6: [lambda: self.switch("Gate", False)]}, 30)
        self.seek(6)
        self.switch("Gate", True)
        self.assertEqual((self.past()["ticks"], self.changes()), (6, []))
        self.step_to(60)
        self.assertEqual(self.digest(), self.run_json(path, "--ticks", 60)["digest"])

    def test_a_file_that_changes_on_disk_does_not_change_the_past(self):
        self.write("POLYGON ((0 0, 20 0, 20 8, 0 8, 0 0))", "hall.wkt")
        self.view(self.write(QUEUE.replace('at: "0..20, 0..8"', "shape: hall.wkt")))
        states = self.run_with_changes({20: []}, 40)
        self.write("POLYGON ((0 0, 20 0, 20 8, 0 8, 0 0), (5 1, 6 1, 6 7, 5 7, 5 1))", "hall.wkt")
        self.expect_same_states(states)

    def test_snapshots_keep_within_their_budget(self):
        path = EXAMPLES / "station-full.yaml"
        self.view(path, "--rewind-mb", 1)
        self.play_until(lambda frame: frame["past"]["reached"] > 4000)
        for ticks in (3500, 3499):
            self.seek(ticks)
            self.assertTrue(0 < self.ask("history")["checkpointBytes"] <= 1 << 20)
            self.assertEqual(self.digest(), self.run_json(path, "--ticks", ticks)["digest"])

    def test_a_seek_stays_within_the_run(self):
        self.view(self.write(QUEUE))
        self.step_to(5)
        for asked, reached in ((-3, 1), (10**15, 5)):
            self.do("seek", ticks=asked)
            self.assertEqual(self.past()["target"] or self.past()["ticks"], reached)
        self.assertIn("whole number", self.ask("seek", ticks="soon")["refusal"]["message"])

    def test_the_bushfire_plays_its_fires_again(self):
        path = EXAMPLES / "bushfire" / "bushfire.yaml"
        self.serve("examples/bushfire", "--view")
        self.do("pace", paused=True)
        self.do("restart")
        window = {"west": -1e3, "south": -1e3, "east": 1e3, "north": 1e3}
        viewport = {"window": window, "columns": 8, "rows": 8, "mostDots": 1000}
        plain_state = self.state
        self.state = lambda: (plain_state(), self.ask("frame", viewport=viewport)["marks"])
        text = path.read_text().replace("grow_chance: ", "grow_chance: 0.9 # ")
        states = self.run_with_changes({4: [], 8: [lambda: self.edit(text)]}, 14)
        self.assertNotEqual(states[3][1], states[14][1])
        self.expect_same_states(states)
        self.assertFalse(self.ask("history")["hasDiverged"])


class Endings(RewindCase):
    def expect_summary_of_run(self, path, cause):
        self.view(path)
        self.play_until(lambda _: self.ask("history")["ending"])
        plain = self.run_json(path)
        ending = self.ask("history")["ending"]
        self.assertEqual((ending["cause"], ending["ticks"]), (cause, plain["ticks"]))
        self.seek(1)
        summary = self.ask("summary", atEnd=True)
        for key in ("ticks", "digest", "spawned", "finished", "stuck", "evacuation_seconds"):
            self.assertEqual(summary[key], plain[key])
        for key in ("areas", "goals", "events"):
            rows = dict(summary[key]["rows"])
            self.assertEqual(rows.keys(), plain[key].keys())
            for name, row in rows.items():
                for figure, value in row.items():
                    self.assertAlmostEqual(value, plain[key][name][figure], 6)

    def test_a_venue_that_empties(self):
        self.expect_summary_of_run(EXAMPLES / "evacuation.yaml", "empty")

    def test_arrivals_that_never_cease(self):
        self.expect_summary_of_run(EXAMPLES / "station.yaml", "endless arrivals")

    def test_a_crowd_at_rest_can_be_stirred_again(self):
        self.expect_summary_of_run(
            self.write(QUEUE.replace("starts: true", "starts: false")), "rest"
        )
        self.switch("Trading", True, is_global=True)
        self.assertIsNone(self.ask("history")["ending"])
        self.play_out()
        self.assertEqual(self.ask("summary", atEnd=True)["finished"], 40)
