"""Populations from NumPy and pandas, and a value for each agent."""

import numpy as np
import pytest
import throng
from throng import Kind

TOWN = """
throng: 1
tick: 1
facts: [Rich, {name: Coins, range: 0..300}]
attributes: [{name: Mood, starts: 9}]
kinds: [{name: Adult}, {name: Child}]
actions: [{name: Work, takes: 99}, {name: Play, takes: 99}]
entries: [{name: Door, goals: Work, kinds: {Adult: 1, Child: 0}, states: "1, Coins = 5"}]
"""
COLUMNS = {
    "Rich": np.array([True, False, True]),
    "Coins": np.array([255, 0, 7], np.uint8),
    "Mood": [-1, None, 0.5],
    "kind": ["Child", None, "Adult"],
    "goal": np.array(["Play", "", "Work"]),
}


def assert_has_the_rows(world, agents):
    assert world.get_fact(agents, "Rich").tolist() == [1, 0, 1]
    assert world.get_fact(agents, "Coins").tolist() == [255, 0, 7]
    assert world.get_fact(agents, "Child").tolist() == [1, 0, 0]
    assert world.get_attribute(agents, "Mood").tolist() == [-1, 9, 0.5]
    goals = [world.scenario.name(Kind.GOAL, goal) for goal in world.get_agents(agents)["goal"]]
    assert goals == ["Play", "Work", "Work"]


def test_a_dict_of_arrays_spawns_an_agent_for_each_row():
    world = throng.World(throng.load(text=TOWN))
    assert_has_the_rows(world, world.spawn(entry="Door", population=COLUMNS))


def test_a_data_frame_does_too():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(COLUMNS).astype({"kind": "category", "Rich": "boolean"})
    world = throng.World(throng.load(text=TOWN))
    assert_has_the_rows(world, world.spawn(entry="Door", population=frame))
    gaps = pandas.DataFrame({"Coins": pandas.array([None, 2], "Int64")})
    assert world.get_fact(world.spawn(entry="Door", population=gaps), "Coins").tolist() == [5, 2]


def test_an_entry_has_rows_that_arrive_later_and_weights_for_its_goals():
    builder = throng.read(text=TOWN)
    rows = COLUMNS | {"arrives": np.full(3, 2)}
    builder.add_entry(name="Town", goals="Play, Work", goal_weights=[0, 1], population=rows)
    world = throng.World(builder.compile())
    assert [len(world.tick().agents) for _ in range(2)] == [0, 0]
    assert_has_the_rows(world, world.tick().agents.copy())


def test_bad_rows_spawn_nobody():
    world = throng.World(throng.load(text=TOWN))
    with pytest.raises(throng.Error, match="row 1 .*not -1"):
        world.spawn(population={"Coins": np.array([1, -1])})
    with pytest.raises(ValueError, match="one length"):
        world.spawn(population={"Coins": [1, 2], "Rich": [1]})
    with pytest.raises(throng.Error, match="the count is 3"):
        world.spawn(3, population={"Coins": [1, 2]})
    assert world.get_stats().spawned == 0


def test_each_agent_gets_its_own_value():
    world = throng.World(throng.load(text=TOWN))
    agents = world.spawn(3)
    world.set_facts(agents, "Coins", [3, 1, 2])
    assert world.get_fact(agents, "Coins").tolist() == [3, 1, 2]
