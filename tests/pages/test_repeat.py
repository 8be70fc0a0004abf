"""The command in a report, run by a shell, gives that report's digest."""

import hashlib
import os
import re
import shutil
import signal
import subprocess

from command_case import BUILD, EXAMPLES, PATIENCE_SECONDS
from page_case import PageCase

SHOP = """throng: 1
name: Shop
tick: 0.1
parameters: {rate: 2, note: none, takes: 1..3}
actions: [{name: Pay, gives: Paid, takes: <takes>}]
areas: [{name: Till, action: Pay, capacity: 2}]
entries: [{name: Door, goals: Paid, agents: 5, rate: <rate>}]
events: [{name: "Bell <note>", at: 1000 s, close: Till}]
"""
ROOM = """throng: 1
parameters: {plan: room.wkt}
floor: <plan>
actions: [{name: Leave}]
areas: [{name: Exit, action: Leave, at: [7..8, 0..2]}]
entries: [{name: In, at: [0..2, 0..2], goals: Leave, agents: 6}]
"""
PLAN = "POLYGON ((0 0, 8 0, 8 3, 0 3, 0 0))"

# Each has a value that is not its default.
RECORDED = {
    "--agents": 12,
    "--seconds": 12.3,
    "--seed": 2**64 - 1,
    "--set": "rate=3",
    "--warmup": 0.7,
    "--planner": "min-horizon",
    "--cache-mb": 1,
    "--search": "astar",
    "--heuristic": "blind",
    "--depth": 9,
    "--order": "Pay",
    "--work-limit": 99999,
    "--work-budget": 77,
    "--moves-per-tick": 1,
    "--budget-hz": 29.97,
}
RECORDED_FLAGS = {"--optimal", "--unpruned"}
TESTED_APART = {"--ticks", "--resume", "--watch", "--journeys"}
WITHOUT_EFFECT = {
    *("--realtime", "--pace", "--threads", "--simd", "--save", "--trace", "--series"),
    *("--series-every", "--per-agent", "--trajectories", "--frame-every", "--report"),
    *("--profile", "--json", "--help"),
}


class Repeat(PageCase):
    def setUp(self):
        super().setUp()
        self.report = self.folder / "report.html"
        self.elsewhere = self.folder / "elsewhere"
        self.elsewhere.mkdir()

    def open_report(self):
        self.page.get(self.report.as_uri())
        self.find("#repeat")
        self.assertNotIn(self.folder.name, self.report.read_text())
        return self.texts("#repeat pre")[0]

    def command_of(self, *arguments):
        self.throng("run", *arguments, "--report", self.report)
        return self.open_report()

    def download_all(self):
        """Into a folder that has nothing else."""
        downloads = {"behavior": "allow", "downloadPath": str(self.elsewhere)}
        self.page.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
        buttons = self.page.find_elements("css selector", "#repeat td button")
        for count, button in enumerate(buttons, 1):
            button.click()
            self.until(lambda count=count: len(list(self.elsewhere.glob("*.yaml"))) == count)

    def assert_repeats(self, command, folder=None, shell="bash"):
        path = {"PATH": f"{BUILD}:{os.environ['PATH']}"}
        done = subprocess.run(
            [shell, "-c", command],
            cwd=folder or self.folder,
            env={**os.environ, **path},
            capture_output=True,
            check=False,
            timeout=PATIENCE_SECONDS,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        digests = re.findall(rb"\b[0-9a-f]{16}\b", done.stdout)
        self.assertEqual(digests[-1].decode(), self.figures("#repeat")["Digest"], command)

    def test_every_option_that_changes_a_run_is_in_the_command(self):
        offered = set(re.findall(r"^ +(?:-h, )?(--[\w-]+)", self.throng("run", "-h").stdout, re.M))
        self.assertEqual(offered, {*RECORDED, *RECORDED_FLAGS, *TESTED_APART, *WITHOUT_EFFECT})
        options = [word for pair in RECORDED.items() for word in pair]
        command = self.command_of(self.write(SHOP), *options, *RECORDED_FLAGS)
        for option in [*(f"{name} {value}" for name, value in RECORDED.items()), *RECORDED_FLAGS]:
            self.assertIn(f" {option} ", f"{command} ")
        self.assertEqual(self.figures("#repeat")["Seed"], str(2**64 - 1))
        self.expect("header", f"seed {2**64 - 1} · rate=3")
        version = self.figures("#repeat")["Throng"]
        self.assertEqual(f"throng {version}\n", self.throng("--version").stdout)
        self.download_all()
        self.assert_repeats(command, self.elsewhere)

    def test_a_plain_run_has_a_plain_command(self):
        command = self.command_of(EXAMPLES / "toll.yaml", "--ticks", 30, "--threads", 1)
        self.assertRegex(command, r"^throng run toll\.yaml --seed \d+ --journeys --ticks 30$")
        self.assert_repeats(command, EXAMPLES)

    def test_awkward_names_and_values_reach_the_command_unchanged(self):
        values = [
            "it's $(touch made) `touch made` \"; touch made #",
            "a\\b ! ~ * 票 <1+1>",
            ">made &",
        ]
        values += ["two\nlines\t'\\!", "no\u00a0break\u202e"]
        names = ["-my 'shop'.yaml", "$HOME;.yaml", "=x", "a\nb.yaml", os.fsdecode(b"caf\xe9.yaml")]
        for value, name in zip(values, names):
            with self.subTest(name):
                path = self.write(SHOP.replace(" <note>", ""), name)
                settings = ["--set", f"note={value}", "--set", "takes=1 s..2 s"]
                arguments = [BUILD / "throng", "run", path, *settings, "--ticks", "50"]
                subprocess.run(
                    [*arguments, "--report", self.report], capture_output=True, check=True
                )
                command = self.open_report()
                echo = f"throng() {{ printf '%s\\0' \"$@\"; }}; {command}"
                words = subprocess.check_output(["bash", "-c", echo], cwd=self.folder).split(b"\0")
                self.assertEqual(words[1].removeprefix(b"./"), os.fsencode(name))
                self.assertIn(f"note={value}".encode(), words)
                self.assert_repeats(command, shell="bash" if "$'" in command else "sh")
                self.assertFalse((self.folder / "made").exists())

    def test_files_are_listed_with_their_hashes_and_the_text_is_as_it_was_saved(self):
        for padding in (0, 55 - len(PLAN), 56 - len(PLAN), 64 - len(PLAN), 40000):
            files = [
                self.write(ROOM, encoding="utf-16"),
                self.write(PLAN + " " * padding, "room.wkt"),
            ]
            self.command_of(files[0], "--ticks", 1)
            hashes = [hashlib.sha256(file.read_bytes()).hexdigest() for file in files]
            self.assertEqual(self.texts("#repeat code"), hashes)
        self.assertEqual(self.texts("#repeat td:first-child"), ["scenario.yaml", "room.wkt"])
        self.download_all()
        self.assertEqual((self.elsewhere / "scenario.yaml").read_bytes(), files[0].read_bytes())

    def test_a_large_scenario_has_a_hash_but_no_text(self):
        self.command_of(self.write(SHOP + "# padding\n" * 30000), "--ticks", 1)
        self.assertEqual(len(self.texts("#repeat code")), 1)
        self.assertEqual(self.texts("#repeat td button"), [])

    def test_folders_are_not_given_away(self):
        (self.folder / "plans").mkdir()
        inside, outside = self.write(PLAN, "plans/b.wkt"), self.write(PLAN, "c.wkt")
        command = self.command_of(self.write(ROOM), "--set", f"plan={inside}")
        self.assertIn("--set plan=plans/b.wkt", command)
        self.assert_repeats(command)

        scenario = self.write(ROOM, "elsewhere/room.yaml")
        shutil.copy(outside, self.elsewhere)
        for path in (outside, "../plans/../c.wkt"):
            command = self.command_of(scenario, "--set", f"plan={path}")
            self.assertIn("--set plan=c.wkt", command)
            self.expect("#repeat", "Put its files beside the scenario")
        self.assert_repeats(command, self.elsewhere)

        self.command_of(self.write(ROOM.replace("room.wkt", str(outside))))
        self.expect("#repeat", "text is left out")
        self.assertEqual(self.texts("#repeat td button"), [])

    def test_a_scenario_from_a_pipe_is_said_to_be_unknown(self):
        command = [BUILD / "throng", "run", "/dev/stdin", "--ticks", "5", "--report", self.report]
        subprocess.run(command, input=SHOP.encode(), capture_output=True, check=True)
        self.open_report()
        self.expect("#repeat", "no hash if it was a pipe")

    def test_a_resumed_run_names_its_snapshot_and_what_that_carried(self):
        path, snapshot = self.write(SHOP), self.folder / "half way.snapshot"
        first = ["--seed", 7, "--set", "rate=5", "--warmup", 1, "--agents", 9]
        self.throng("run", path, *first, "--seconds", 10, "--save", snapshot)
        command = self.command_of(path, "--resume", snapshot, "--seconds", 20)
        self.assertIn("--resume 'half way.snapshot' --seed 7 --agents 9 --set rate=5", command)
        self.assertIn(hashlib.sha256(snapshot.read_bytes()).hexdigest(), self.texts("#repeat code"))
        self.assertEqual(self.texts("#actions .time")[0], "0:10")
        self.assert_repeats(command)

    def test_a_run_that_was_edited_and_then_interrupted_repeats(self):
        path, series = self.write(SHOP), self.folder / "series.csv"
        options = ["--watch", "--pace", "20", "--set", "rate=4", "--warmup", "500"]
        command = [BUILD / "throng", "run", path, *options, "--series", series]
        pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen([*command, "--report", self.report], **pipes) as run:
            try:
                self.until(lambda: series.exists() and series.stat().st_size > 0)
                for edited in (
                    SHOP.replace("capacity: 2", "capacity: 5"),
                    SHOP.replace("Till", "Bar"),
                ):
                    self.write(edited)
                    while "reloaded" not in (line := run.stderr.readline()):
                        self.assertTrue(line)
                    # The report reads this version after that line, and before the next tick.
                    size = series.stat().st_size
                    self.until(lambda size=size: series.stat().st_size > size)
            finally:
                run.send_signal(signal.SIGINT)
        command = self.open_report()
        self.expect("#repeat", "edited 2 times")
        self.expect("#actions .event-name", "Edit")
        self.download_all()
        self.assertEqual((self.elsewhere / "scenario-version1.yaml").read_text(), SHOP)
        self.assert_repeats(command, self.elsewhere)
