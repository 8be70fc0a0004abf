"""Runs the built programs as a user would, inside a scratch folder.

THRONG_BUILD names the build folder.
"""

import http.client
import json
import os
import re
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"
BUILD = Path(os.environ.get("THRONG_BUILD", ROOT / "build")).resolve()
PATIENCE_SECONDS = 60

# A name cannot hold "<" or "&", but a title can.
ODD_TITLE = "</script><img src=x onerror=document.body.remove()> &amp; <!--"
ODD_NAME = "Say \"hi\" \\N \\ 'n' ${1} 票"

# Run in the background, these tests would hand an ignored SIGINT to the hosts that they stop.
signal.signal(signal.SIGINT, signal.default_int_handler)


class CommandCase(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, text, name="scenario.yaml", encoding="utf-8"):
        (self.folder / name).write_bytes(text.encode(encoding))
        return self.folder / name

    def throng(self, *arguments, status=0):
        command = [BUILD / "throng", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=600)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def run_json(self, *arguments):
        return json.loads(self.throng("run", *arguments, "--json").stdout)

    def serve(self, program, *arguments):
        """Starts a viewer, to which later requests go."""
        command = [BUILD / program, *map(str, arguments)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.server = subprocess.Popen(command, **pipes, text=True, cwd=self.folder)
        self.addCleanup(self.stop, self.server)
        found = re.search(r"http://127\.0\.0\.1:(\d+)(/\w+)/", self.server.stdout.readline())
        self.address, self.port, self.prefix = found[0], int(found[1]), found[2]

    def request(self, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        self.addCleanup(connection.close)
        headers = {"Content-Type": "application/json", **headers}
        connection.request("GET" if body is None else "POST", self.prefix + path, body, headers)
        response = connection.getresponse()
        return response.status, response.read()

    def ask(self, topic, **question):
        status, body = self.request(f"/{topic}", json.dumps(question))
        self.assertEqual(status, 200)
        return json.loads(body)

    def stop(self, server):
        with server:
            server.send_signal(signal.SIGINT)
            self.assertIn(server.wait(PATIENCE_SECONDS), (0, -signal.SIGINT))
