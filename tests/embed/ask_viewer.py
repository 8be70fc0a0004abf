"""ask_viewer.py HOST SCENARIO: fails unless the host's viewer serves its page and its crowd."""

import json
import subprocess
import sys
import urllib.request

direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, text=True) as host:
    try:
        address = host.stdout.readline().split()[-1]
        assert b"<title>Throng</title>" in direct.open(address, timeout=60).read()
        frame = urllib.request.Request(
            address + "frame", b"{}", {"Content-Type": "application/json"}
        )
        assert json.load(direct.open(frame, timeout=60))["agents"] > 0
    finally:
        host.terminate()
