"""Formulas in actions and methods, and globals that are numbers."""

import pytest
import throng
from throng import AreaRule, Kind, MethodDef, MethodRule


def market():
    builder = throng.Builder()
    builder.set_tick(1)
    builder.set_start_time(100)
    builder.add_global(name="Price", value=2.5)
    builder.add_attribute(name="Money")
    builder.add_action(name="Work", takes_formula="time_of_day - 97", changes="Money += Price")
    builder.add_action(name="Buy", needs="Price < 4", choose=AreaRule.HIGHEST_SCORE, score="weight")
    builder.add_area(name="Stall", actions="Buy")
    builder.add_area(name="Shop", actions="Buy", weight=2)
    methods = [MethodDef(steps="Work, Live"), MethodDef(steps="Buy")]
    builder.add_task(
        name="Live", methods=methods, choose=MethodRule.BY_SCORE, scores=["1", "Money"]
    )
    return throng.World(builder.compile())


def test_an_agent_earns_and_then_buys_at_the_better_area():
    world = market()
    agents = world.spawn(1, goal="Live")
    world.set_number("Price", 3.5)
    for _ in range(4):
        events = world.tick()
    assert world.get_attribute(agents, "Money").tolist() == [3.5]
    assert events.begun.tolist() == [world.scenario.find(Kind.ACTION, "Buy")]
    assert events.areas.tolist() == [1]


def test_a_comparison_follows_its_number():
    world = market()
    world.set_number("Price", 4)
    assert world.get_number("Price") == 4
    assert not world.get_global("Price < 4")
    with pytest.raises(throng.Error, match="finite"):
        world.set_number("Price", float("nan"))
