"""The numbers behind the maps, against arithmetic and against the run's own trajectories."""

import json

import numpy as np
from command_case import EXAMPLES, CommandCase
from map_record import SQUARE_FOOT, Record, data_in

# A room whose people leave by a passage.
ROOM = """throng: 1
floor: {parts: [{at: [0..12, 0..10]}, {at: [12..20, 4.5..5.5]}]}
actions: [{name: Leave}]
areas: [{name: Exit, action: Leave, at: [19..20, 4.5..5.5]}]
entries: [{name: In, at: [0..12, 0..10], goals: Leave, agents: 120}]
"""

STOREYS = """throng: 1
floor:
  parts: [{at: [0..10, 0..6]}, {level: 1, at: [18..28, 0..6]}]
  stairs: [{name: Steps, from: [9..10, 1..3], to: [18..19, 1..3], width: 2, length: 8}]
actions: [{name: Leave}]
areas: [{name: Exit, action: Leave, level: 1, at: [27..28, 0..6]}]
entries: [{name: In, at: [0..8, 0..6], agents: 60, goals: Leave}]
"""


def standing(floor, *crowds, **more):
    """A scenario whose people stand where they come in. Each crowd is an entry's keys."""
    entries = [{"name": f"In{i}", "goals": "Stand"} | each for i, each in enumerate(crowds)]
    actions = [{"name": "Stand", "takes": 100000}]
    return json.dumps({"throng": 1, "floor": floor, "actions": actions, "entries": entries} | more)


def polygon(*rings):
    closed = [", ".join(f"{x} {y}" for x, y in [*ring, ring[0]]) for ring in rings]
    return "POLYGON (" + ", ".join(f"({ring})" for ring in closed) + ")"


def summary_delay(summary):
    return sum(goal["journeys"] * goal["mean_delay"] for goal in summary["goals"].values())


class MapsCase(CommandCase):
    def record(self, scenario, *arguments):
        path = self.write(scenario) if isinstance(scenario, str) else scenario
        report = self.folder / "report.html"
        self.summary = self.run_json(path, *arguments, "--threads", 1, "--report", report)
        self.assertLess(report.stat().st_size, 10_000_000)
        self.data = data_in(report)
        return Record(self.data["maps"])

    def record_with_frames(self, scenario, *arguments):
        """Also gives the rows of its trajectories: a number, a second, x, y and a level."""
        path = self.folder / "walks.txt"
        record = self.record(scenario, *arguments, "--trajectories", path, "--frame-every", 1)
        return record, np.loadtxt(path)


class Density(MapsCase):
    def test_it_agrees_with_the_trajectories(self):
        """The run is long enough for its periods to be joined."""
        late = "  - {name: Late, at: [0..2, 0..2], goals: Leave, timetable: {600: 1}}\n"
        scenario = ROOM.replace("entries: [", "entries:\n  - ").replace("120}]\n", "120}\n" + late)
        record, rows = self.record_with_frames(scenario)
        self.assertEqual(record.samples[0], 5)
        seconds = record.samples.sum()
        people = np.zeros((seconds, 40, 20))
        np.add.at(people, tuple(np.floor(rows[:, 1:4] * (1, 2, 2)).astype(int).T), 1)
        columns, lines = (np.floor(2 * each).astype(int) for each in (record.x, record.y))
        counts = people[:, columns, lines]
        # The trajectories are rounded, so a walker on a cell's edge may be in either cell.
        doubtful = rows[(rows[:, 2:4] % 0.5 == 0).any(1), 2:4]
        tiles = np.column_stack([record.x, record.y])
        is_sure = (abs(tiles[:, None] - doubtful).max(2) > 2.3).all(1)
        # Away from the passage's mouth, the nearest floor is found by sorting on distance.
        checked = np.flatnonzero(is_sure & ((record.x < 11.5) | (record.x > 14.5)))
        self.assertGreater(len(checked), 200)
        for tile in checked:
            distances = (columns - columns[tile]) ** 2 + (lines - lines[tile]) ** 2
            near = distances <= np.sort(distances)[15]
            density = counts[:, near].sum(1) / (near.sum() / 4)
            self.assertAlmostEqual(record.sums[:, tile].sum(), density.sum(), delta=0.15)
            self.assertAlmostEqual(record.peak()[tile], density.max(), delta=0.0051)
            met = (record.sums[:, tile] * record.met[:, tile]).sum()
            self.assertAlmostEqual(met, (density**2).sum(), delta=0.03 * met)
            for square_feet in record.places["bandLimits"]:
                above = density > 1 / (square_feet * SQUARE_FOOT)
                self.assertEqual(record.samples_above(square_feet)[tile], above.sum())
        self.assertGreater(record.peak().max(), 2.2)
        self.assertEqual(sum(sum(each["onFloor"]) for each in record.periods), len(rows))

    def test_the_tiles_have_the_walkable_area(self):
        turned = [(10, 0), (30, 15), (24, 23), (4, 8)]
        hole = [(15, 9), (18, 9), (15, 13)]
        parts = [{"at": "0..10, 0..10"}, {"at": "5.1..20.2, 3.3..7.7"}]
        pillar = [{"at": "1.1..2.3, 1.1..3.2", "closed": True}]
        for floor, area in (
            ({"shape": polygon(turned, hole)}, 250 - 6),
            ({"parts": parts, "ground": pillar}, 100 + 10.2 * 4.4 - 1.2 * 2.1),
            ({"at": "500000.13..500030.13, 4000000.27..4000000.97"}, 21),
        ):
            at = floor.get("at", "8..9, 6..7")
            record = self.record(standing(floor, {"at": at, "agents": 1}), "--ticks", 1)
            self.assertAlmostEqual(record.areas.sum(), area, delta=0.001 * area)

    def test_a_narrow_passage_reads_its_true_density_on_any_floor(self):
        """The hall beside it makes the cells 0.5, 1 and 2 m."""
        for hall, side in ((10, 0.5), (200, 1), (600, 2)):
            passage = "0..200, -3.37..-2.67"
            floor = {"parts": [{"at": passage}, {"at": f"0..{hall}, 0..{hall}"}]}
            record = self.record(standing(floor, {"at": passage, "agents": 140}), "--ticks", 1)
            self.assertEqual(record.places["cellSide"], side)
            inside = record.y < 0
            mean = np.average(record.mean()[record.tiles][inside], weights=record.areas[inside])
            self.assertAlmostEqual(mean, 140 / (200 * 0.7), delta=0.03)
            self.assertEqual(record.peak()[record.tiles][~inside].max(), 0)

    def test_someone_alone_is_at_level_a_everywhere(self):
        record = self.record(ROOM.replace("4.5..5.5", "4.6..5.3"), "--agents", 1)
        self.assertGreater(record.peak().max(), 0.15)
        self.assertEqual(record.samples_above(35).max(), 0)

    def test_a_crowd_does_not_show_through_a_thin_wall(self):
        """The wall runs at a slant through the cells, between a full room and an empty one."""
        west, east = [(0, 0), (5, 0), (7, 10), (0, 10)], [(5.05, 0), (12, 0), (12, 10), (7.05, 10)]
        floor = {"parts": [{"shape": polygon(west)}, {"shape": polygon(east)}]}
        record = self.record(standing(floor, {"shape": polygon(west), "agents": 150}), "--ticks", 1)
        peaks = record.peak()[record.tiles]
        self.assertAlmostEqual(record.areas[peaks > 0].sum(), 60, delta=0.2)
        self.assertAlmostEqual(peaks @ record.areas, 150, delta=5)

    def test_a_door_is_a_wall_while_it_is_shut(self):
        door = {"name": "Door", "at": "5..5.2, 0..4", "closed": True}
        carpet = {"name": "Carpet", "at": "3..7, 0..4"}
        events = [{"at": 2.5, "open": "Door"}, {"at": 4.5, "close": "Door"}]
        crowd = {"at": "4.5..5, 0..4", "agents": 1}
        scenario = standing({"at": "0..10, 0..4", "ground": [carpet, door]}, crowd, events=events)
        record = self.record(scenario, "--seconds", 7)
        beyond = record.peaks[:, record.tiles][:, record.x > 5.5].max(1)
        self.assertEqual(list(beyond > 0), [False] * 3 + [True] * 2 + [False] * 2)
        np.testing.assert_array_equal(record.sums[2], record.sums[5])

    def test_neither_the_tick_nor_the_level_changes_it(self):
        maps = []
        for tick, level in ((0.1, 0), (0.25, 0), (2, 0), (0.1, 1)):
            floor = {"parts": [{"at": "0..7.3, 0..6.1", "level": each} for each in (0, 1)]}
            crowd = {"at": "0..7.3, 0..6.1", "agents": 80, "level": level}
            record = self.record(standing(floor, crowd, tick=tick), "--seconds", 20)
            used = np.flatnonzero(record.peak())
            seconds = record.samples_above(35)[used] * record.places["sampleSeconds"]
            self.assertEqual(set(seconds), {20})
            maps.append((record.areas[used], record.mean()[used]))
        for areas, mean in maps:
            np.testing.assert_allclose(areas, maps[0][0], atol=0.002)
            self.assertAlmostEqual(np.average(mean, weights=areas), 80 / (7.3 * 6.1), delta=0.06)

    def test_stairs_have_the_density_of_those_aboard(self):
        record = self.record(STOREYS)
        steps, results = record.tiles.stop, self.summary["stairs"]["Steps"]
        self.assertAlmostEqual(record.peak()[steps], results["most_aboard"] / 16, delta=0.13)
        ridden = results["riders"] * results["mean_ride"]
        self.assertAlmostEqual(record.sums[:, steps].sum() * 16, ridden, delta=0.02 * ridden)

    def test_a_long_run_on_a_full_floor_keeps_to_its_room(self):
        floor = "0..80, 0..80"
        scenario = standing({"at": floor}, {"at": floor, "agents": 6000}, tick=1)
        record = self.record(scenario, "--seconds", 100)
        self.assertLess(len(record.periods), 50)
        self.assertEqual(record.samples.sum(), 100)
        self.assertEqual(record.samples_above(10).max(), 100)

    def test_a_large_floor_keeps_small_crowds_in_its_peaks(self):
        """Its tiles are 8 m across, and 16 people stand in one cell of 2 m."""
        crowd = {"at": "802..804, 502..504", "agents": 16}
        record = self.record(standing({"at": "0..1600, 0..1000"}, crowd), "--ticks", 1)
        self.assertEqual(record.places["tiles"]["side"], 8)
        self.assertEqual((record.peak().max(), record.mean().max()), (4, 16 / 64))
        self.assertEqual(record.samples_above(3).sum(), 1)

    def test_a_resumed_run_is_mapped_from_where_it_resumes(self):
        whole, saved = self.record(ROOM), self.folder / "saved"
        self.throng("run", self.write(ROOM), "--seconds", 20, "--save", saved)
        rest = self.record(ROOM, "--resume", saved)
        np.testing.assert_array_equal(rest.sums, whole.sums[20:])
        self.assertAlmostEqual(rest.delays.sum(), whole.delays[20:].sum(), delta=120)


class Delay(MapsCase):
    def test_it_adds_up_to_the_summary(self):
        till = ROOM.replace("Leave}]", "Leave, takes: 2}]").replace("Exit,", "Exit, capacity: 1,")
        stream = ROOM.replace(
            "[0..12, 0..10], goals: Leave, agents: 120", "[0..1, 0..1], goals: Leave, rate: 3"
        )
        for scenario in (ROOM, "tick: 0.3\n" + ROOM, till, stream, STOREYS):
            record = self.record(scenario, *(("--seconds", 40) if scenario is stream else ()))
            lost, finished = record.delays.sum(), summary_delay(self.summary)
            self.assertGreater(finished, 50)
            counted = sum(each["finishedDelay"] for each in record.periods)
            self.assertAlmostEqual(counted, finished, delta=0.01)
            if scenario is stream:
                self.assertGreater(lost, finished)
            else:
                self.assertAlmostEqual(lost, finished, delta=1)
            self.assertEqual(record.delays[:, -1].sum(), 0)

    def test_it_adds_up_in_a_station(self):
        record = self.record(EXAMPLES / "metro.yaml")
        self.assertAlmostEqual(record.delays.sum(), summary_delay(self.summary), delta=2)

    def test_a_wait_is_put_where_and_when_it_happens(self):
        scenario = """throng: 1
floor: {at: [0..30, 0..4]}
actions: [{name: Pay, takes: 60}]
areas: [{name: Till, action: Pay, capacity: 1, at: [28..30, 1..3]}]
entries: [{name: In, at: [0..2, 0..4], goals: Pay, agents: 3, speed: 1.4}]
"""
        record = self.record(scenario)
        delays = record.delays[:, record.tiles]
        np.testing.assert_allclose(delays[30:70].sum(1), 2, atol=0.02)
        np.testing.assert_allclose(delays[90:130].sum(1), 1, atol=0.02)
        self.assertLess(delays[:, record.x < 24].sum(), 0.03 * delays.sum())


class Viewer(MapsCase):
    def step(self, ticks):
        for _ in range(ticks):
            self.ask("step")

    def test_it_has_the_report_s_numbers_through_a_rewind_and_a_restart(self):
        scenario = "tick: 0.5\n" + ROOM
        self.record(scenario, "--ticks", 41)
        reported = self.data["maps"]["periods"]
        self.serve("throng", "view", self.write(scenario), "--paused", "--threads", 1)
        self.step(25)
        self.ask("seek", ticks=1)
        self.step(40)
        maps = self.ask("maps", present=True)["maps"]
        self.assertEqual(maps["periods"], reported)
        self.assertEqual(maps["present"]["onFloor"], reported[-1]["onFloor"])
        known = {key: maps[key] for key in ("edition", "changes", "closed")}
        more = self.ask("maps", **known)["maps"]
        self.assertEqual((more["kept"], len(more["periods"]), "places" in more), (20, 1, False))
        self.ask("restart")
        again = self.ask("maps", **known)["maps"]
        self.assertEqual((again["kept"], [each["end"] for each in again["periods"]]), (0, [1]))

    def test_an_edit_starts_it_afresh_only_if_the_floor_changes(self):
        scenario = "tick: 1\n" + ROOM
        self.serve("throng", "view", self.write(scenario), "--paused", "--threads", 1)
        for text, first in (
            (scenario + "name: Room\n", 0),
            (scenario.replace("0..12", "-2..12"), 8),
        ):
            self.step(3)
            self.assertEqual(self.ask("edit", text=text, edition=self.ask("scene")["edition"]), {})
            self.assertIn("periods", self.ask("maps", present=True)["maps"])
            self.ask("step")
            self.assertEqual(self.ask("maps")["maps"]["periods"][0]["first"], first)

    def test_a_change_in_the_past_replaces_what_came_after(self):
        door = ROOM.replace("]}]}", "]}], ground: [{name: Door, at: [12..13, 4..6]}]}", 1)
        self.record("tick: 1\nevents: [{at: 10, close: Door}]\n" + door, "--ticks", 30)
        self.serve("throng", "view", self.write("tick: 1\n" + door), "--paused", "--threads", 1)
        self.step(39)
        self.ask("seek", ticks=1)
        self.step(9)
        self.assertEqual(self.ask("switch", name="Door", on=False, **{"global": False}), {})
        self.step(20)
        viewed, reported = Record(self.ask("maps")["maps"]), Record(self.data["maps"])
        np.testing.assert_array_equal(viewed.sums, reported.sums)
        self.assertAlmostEqual(viewed.delays.sum(), reported.delays.sum(), delta=120)

    def test_a_scenario_with_no_floor_has_none(self):
        self.serve("throng", "view", EXAMPLES / "festival.yaml", "--paused", "--threads", 1)
        self.assertEqual(self.ask("maps", present=True), {"maps": None})
        self.assertIn("refusal", self.ask("maps", edition="one"))
