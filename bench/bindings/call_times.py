"""Usage: call_times.py THRONG_BENCH CALL_TIMES_EXE, from the top of the repository.

Tabulates the best time of each call from C, Python and C#, which take turns so that a busy machine
slows them alike. The other two time the same round: see bench/rows/hosts.c and CallTimes.cs.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from time import perf_counter_ns
from typing import Any

import numpy as np
import throng

CALLS = ("tick", "spawn", "complete", "set_fact", "set_goal", "get_agents", "get_fact", "remove")
TURNS = 3

# In nanoseconds, by call.
Times = dict[str, float]


def from_c(bench: str, count: int) -> Times:
    command = [bench, f"--benchmark_filter=^host/calls/{count}/", "--benchmark_format=json"]
    row: Times = json.loads(subprocess.check_output(command))["benchmarks"][0]
    return row


def from_csharp(program: str, count: int) -> Times:
    words = subprocess.check_output(["mono", program, str(count)], text=True).split()
    return dict(zip(words[::2], map(float, words[1::2])))


def from_python(count: int) -> Times:
    scenario = throng.load("bench/scenarios/hosted.yaml")
    world = throng.World(scenario, threads=1)
    goal, fact = scenario.find(throng.Kind.GOAL, "Live"), scenario.find(throng.Kind.FACT, "Tired")
    best: Times = {}

    def timed(method: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        start = perf_counter_ns()
        result = method(*arguments, **options)
        elapsed = perf_counter_ns() - start
        best[method.__name__] = min(elapsed, best.get(method.__name__, elapsed))
        return result

    end = perf_counter_ns() + 10**9
    while perf_counter_ns() < end:
        agents = timed(world.spawn, count, goal=goal)
        serials = np.full(count, world.tick().serial, np.uint32)
        timed(world.complete, agents, serials)
        assert len(timed(world.tick)) == count
        timed(world.get_agents, agents)
        timed(world.get_fact, agents, fact)
        timed(world.set_fact, agents, fact, 1)
        timed(world.set_goal, agents, goal, throng.Then.STAY)
        timed(world.remove, agents)
        world.tick()
    return best


def shown(nanoseconds: float) -> str:
    scale, unit = (1e6, "ms") if nanoseconds >= 1e6 else (1e3, "µs")
    return f"{nanoseconds / scale:.2g} {unit}"


def main(bench: str, program: str) -> None:
    print("| Agents | From |", " | ".join(f"`{call}`" for call in CALLS), "|")
    print("| ---: | --- |" + " ---: |" * len(CALLS))
    for count in (1, 1000, 1_000_000):
        turns = [
            {
                "C": from_c(bench, count),
                "Python": from_python(count),
                "C#": from_csharp(program, count),
            }
            for _ in range(TURNS)
        ]
        best = {way: {c: min(turn[way][c] for turn in turns) for c in CALLS} for way in turns[0]}
        for way, times in best.items():
            print(f"| {count:,} | {way} |", " | ".join(map(shown, times.values())), "|")
    print(
        f"Python's tick takes {best['Python']['tick'] / best['C']['tick']:.2f} of C's; target 1.2"
    )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
