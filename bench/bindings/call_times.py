"""The benchmarks' host/calls rows, from Python: the best time of each call, in nanoseconds."""

from collections.abc import Callable
from pathlib import Path
from time import perf_counter_ns
from typing import Any

import numpy as np
import throng


def time_calls(scenario: throng.Scenario, count: int) -> dict[str, int]:
    world = throng.World(scenario, threads=1)
    goal, fact = scenario.find(throng.Kind.GOAL, "Live"), scenario.find(throng.Kind.FACT, "Tired")
    best: dict[str, int] = {}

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


hosted = throng.load(Path(__file__).parents[1] / "scenarios" / "hosted.yaml")
for crowd in (1, 1000, 1_000_000):
    print(crowd, *(f"{call}={ns}" for call, ns in time_calls(hosted, crowd).items()))
