"""Prints the figures in docs/viewer.md. Run it with the Python that has Selenium."""

import random
import statistics
import time
import unittest

from command_case import EXAMPLES, CommandCase
from test_rewind import RewindCase
from test_viewer import ViewerCase

FIELD = """throng: 1
floor: {at: "0..1600, 0..1000"}
actions:
  - {name: Walk<end>, for: "end in West, East"}
areas:
  - {name: West, action: WalkWest, at: "0..4, 0..1000"}
  - {name: East, action: WalkEast, at: "1596..1600, 0..1000"}
entries:
  - {name: Field, at: "5..1595, 0..1000", goals: "WalkWest, WalkEast", agents: 1000000}
"""

# Drags the map for 60 frames, and returns the milliseconds from each to the next.
DRAG = """const [canvas, done] = arguments, gaps = [];
let last = performance.now();
const turn = () => {
    const key = gaps.length % 2 ? "ArrowLeft" : "ArrowRight", now = performance.now();
    canvas.dispatchEvent(new KeyboardEvent("keydown", {key}));
    gaps.push(now - last);
    last = now;
    if (gaps.length < 60) requestAnimationFrame(turn); else done(gaps);
};
requestAnimationFrame(turn);"""


def seconds(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


class Command(CommandCase):
    def time_request(self, label, topic, **question):
        times = [seconds(lambda: self.ask(topic, **question)) for _ in range(9)]
        print(f"{label}: {1000 * statistics.median(times):.1f} ms")

    def test_requests(self):
        self.serve("throng", "view", EXAMPLES / "station.yaml", "--agents", 1000000, "--paused")
        self.time_request("Flow", "frame")
        self.serve("throng", "view", self.write(FIELD), "--paused")
        for label, east, north in (("Density", 1600, 1000), ("Dots", 160, 100)):
            window = {"west": 0, "south": 0, "east": east, "north": north}
            viewport = {"window": window, "columns": 200, "rows": 125, "mostDots": 13000}
            self.time_request(label, "frame", viewport=viewport)
        self.time_request("Maps", "maps")
        self.time_request("The map of now", "maps", present=True)
        self.time_request("Agent", "agent", index=999999)
        self.time_request("Tick", "step")

    def test_reports(self):
        report = self.folder / "report.html"
        for label, *run in (
            (
                "Station",
                EXAMPLES / "station.yaml",
                "--agents",
                1000000,
                "--seconds",
                60,
            ),
            ("Evacuation", EXAMPLES / "evacuation.yaml"),
            ("Field", self.write(FIELD), "--ticks", 50),
        ):
            plain = seconds(lambda run=run: self.throng("run", *run))
            reported = seconds(lambda run=run: self.throng("run", *run, "--report", report))
            print(f"{label}: {plain:.2f} s, {reported:.2f} s, {report.stat().st_size / 1e6:.1f} MB")


class Rewind(RewindCase):
    def time_seeks(self, label, ticks, count):
        self.play_until(lambda frame: frame["over"] or frame["past"]["reached"] >= ticks)
        history, reached = self.ask("history"), self.past()["reached"]
        targets = random.Random(1).choices(range(1, reached), k=count)
        times = [1000 * seconds(lambda at=at: self.seek(at)) for at in targets]
        self.seek(reached)
        back = [1000 * seconds(lambda i=i: self.seek(reached - i)) for i in range(1, 6)]
        print(
            f"{label}: {reached} ticks, {history['checkpointBytes'] / 2**20:.0f} MiB in",
            f"{history['checkpoints']}; a seek {statistics.median(times):.0f} ms, at worst",
            f"{max(times):.0f}; a step back {statistics.median(back):.0f} ms",
        )

    def test_examples(self):
        for name in ("evacuation", "metro", "stadium", "airport"):
            self.view(EXAMPLES / f"{name}.yaml")
            self.time_seeks(name, 30000, 25)
        self.serve("examples/bushfire", "--view")
        self.time_seeks("bushfire", 30000, 25)

    def test_station(self):
        self.view(EXAMPLES / "station.yaml", "--agents", 1000000)
        self.time_seeks("Station", 3000, 9)

    def test_field(self):
        self.view(self.write(FIELD))
        self.time_seeks("Field", 150, 3)


class Page(ViewerCase):
    def time_frames(self, label):
        gaps = sorted(self.page.execute_async_script(DRAG, self.find("#map")))
        print(f"{label}: {gaps[30]:.1f} ms a frame, and at worst {gaps[-1]:.1f}")

    def test_frames(self):
        self.view(self.write(FIELD))
        self.time_frames("Density")
        for _ in range(4):
            self.press("zoom-in")
        self.until(lambda: self.texts("#heat-key") == [""])
        self.time_frames("Dots")
        self.click(".trails")
        self.time_frames("Dots with trails")


if __name__ == "__main__":
    unittest.main()
