"""What the viewer's server answers, and what it refuses."""

import base64
import os
import re
import shlex
import signal
import struct
import subprocess
from pathlib import Path
from subprocess import PIPE

from command_case import BUILD, EXAMPLES, ROOT, CommandCase


class Server(CommandCase):
    def setUp(self):
        super().setUp()
        self.text = (EXAMPLES / "toll.yaml").read_text()
        self.path = self.write(self.text)
        self.serve("throng", "view", self.path, "--paused")

    def test_it_listens_on_loopback_alone(self):
        tables = [path for path in map(Path, ("/proc/net/tcp", "/proc/net/tcp6")) if path.exists()]
        rows = [row.split() for table in tables for row in table.read_text().splitlines()]
        listening = [
            row[1] for row in rows if row[1].endswith(f":{self.port:04X}") and row[3] == "0A"
        ]
        self.assertEqual(listening, [f"0100007F:{self.port:04X}"])

    def test_other_hosts_and_origins_are_refused(self):
        for host in ("127.0.0.1", "localhost"):
            own = f"{host}:{self.port}"
            self.assertEqual(self.request("/frame", "{}", Host=own, Origin=f"http://{own}")[0], 200)
        before = self.ask("frame")["seconds"]
        for other in (
            f"other.test:{self.port}",
            f"localhost:{self.port}.other.test",
            "localhost:1",
            "",
        ):
            self.assertEqual(self.request("/", Host=other)[0], 403)
            self.assertEqual(self.request("/step", "{}", Host=other)[0], 403)
            self.assertEqual(self.request("/step", "{}", Origin=f"http://{other}")[0], 403)
        self.assertEqual(self.request("/step", "{}", Origin="null")[0], 403)
        self.assertEqual(self.request("/step", "{}", **{"Content-Type": "text/plain"})[0], 415)
        self.assertEqual(self.request("/step")[0], 404)
        self.assertEqual(self.ask("frame")["seconds"], before)

    def test_only_the_printed_address_is_served(self):
        secret = self.prefix
        self.assertEqual(self.request("/")[0], 200)
        self.assertRegex(secret, "^/[0-9a-f]{32}$")
        for part in ("cmdline", "environ"):
            self.assertNotIn(
                secret[1:].encode(), Path(f"/proc/{self.server.pid}/{part}").read_bytes()
            )
        before = self.ask("frame")["seconds"]
        for wrong in ("", secret[:-1], secret[:-1] + "g", f"{secret}/.."):
            self.prefix = wrong
            for path, body in (("/", None), ("/frame", "{}"), ("/source", "{}"), ("/step", "{}")):
                status, answer = self.request(path, body)
                self.assertEqual(status, 403)
                self.assertNotIn(secret[1:].encode(), answer)
        self.prefix = secret
        self.assertEqual(self.ask("frame")["seconds"], before)
        self.serve("throng", "view", self.path)
        self.assertNotEqual(self.prefix, secret)

    def test_it_shows_warnings_once_and_stops_on_sigterm(self):
        path = self.write(self.text + "facts: [Unread]\n", "warned.yaml")
        command = [BUILD / "throng", "view", path]
        with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, text=True) as viewer:
            viewer.stdout.readline()
            viewer.terminate()
            self.assertEqual(viewer.stderr.read(), self.throng("check", path).stderr)
        self.assertEqual(viewer.returncode, -signal.SIGTERM)
        self.assertIn("Unread", self.throng("check", path).stderr)

    def test_it_serves_no_files(self):
        self.assertEqual(self.request(str(self.path))[0], 404)
        self.write("secret\nsesame\n", "other.csv")
        text = self.text + "tables:\n  other: other.csv\n"
        answer = self.ask("edit", text=text, edition=self.ask("source")["edition"])
        self.assertIn("cannot name another file", answer["refusal"]["message"])

    def test_bad_questions_are_refused(self):
        self.assertEqual(self.request("/frame", "{")[0], 400)
        window = {"west": 0, "south": 0, "east": 1, "north": 1}
        for topic, question in (
            ("nothing", {}),
            (
                "frame",
                {
                    "viewport": {
                        "window": window,
                        "columns": 10**6,
                        "rows": 1,
                        "mostDots": 1,
                    }
                },
            ),
            ("agent", {"index": -1}),
            ("area", {"index": 7}),
            ("pace", {"speed": 0}),
            ("switch", {"name": "Nothing", "global": True, "on": True}),
            ("edit", {"text": self.text, "edition": 99}),
            ("edit", {"text": "#" * 2**21, "edition": 1}),
        ):
            self.assertIn("refusal", self.ask(topic, **question), topic)

    def test_it_steps_and_then_runs_to_the_end(self):
        for _ in range(3):
            self.ask("agent", index=0)
            self.ask("step")
        names, heads = self.ask("scene")["families"], self.ask("frame")["heads"]
        self.assertEqual({n: h for n, h in zip(names, heads) if h}, {"BuyAtMachine": 100})
        self.ask("pace", paused=False, speed=1000)
        while not (frame := self.ask("frame"))["over"]:
            pass
        self.assertEqual((frame["agents"], frame["finished"]), (0, 100))

    def test_the_map_of_walkers_agrees_with_their_dots(self):
        self.serve("throng", "view", EXAMPLES / "evacuation.yaml", "--paused")
        window = {"west": -8, "south": -8, "east": 56, "north": 24}
        viewport = {"window": window, "columns": 4, "rows": 2}
        density = self.ask("frame", viewport=viewport | {"mostDots": 0})["density"]
        dots = self.ask("frame", viewport=viewport | {"mostDots": 10000})["dots"]
        counted = [0] * 8
        for _, x, y, _ in struct.iter_unpack("<IHHB", base64.b64decode(dots["packed"])):
            counted[(y >> 15) * 4 + (x >> 14)] += 1
        self.assertGreater(min(counted), 0)
        self.assertEqual(list(struct.unpack("<8f", base64.b64decode(density["cells"]))), counted)

    def test_a_port_that_is_taken_is_named(self):
        done = self.throng("view", self.path, "--port", self.port, status=2)
        self.assertIn(f"127.0.0.1:{self.port}", done.stderr)


class Manual(CommandCase):
    def test_its_commands_work(self):
        commands = re.findall(r"^\$ (.*)", (ROOT / "docs/viewer.md").read_text(), re.MULTILINE)
        self.assertGreater(len(commands), 2)
        (self.folder / "examples").symlink_to(EXAMPLES)
        for command in commands:
            words = shlex.split(command)
            if "view" in words or "--view" in words:
                self.serve(words[0].removeprefix("build/"), *words[1:])
                self.assertGreater(self.ask("frame")["agents"], 0)
            else:
                path = {"PATH": f"{BUILD}:{os.environ['PATH']}"}
                subprocess.run(
                    command,
                    shell=True,
                    cwd=self.folder,
                    env=os.environ | path,
                    check=True,
                    stdout=subprocess.DEVNULL,
                )
                self.assertGreater((self.folder / words[-1]).stat().st_size, 1000)
