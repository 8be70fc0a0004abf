"""Targets, stock and failed areas."""

import numpy as np
import pytest
import throng
from throng import Kind, Status, TargetKind

TOWN = """
throng: 1
tick: 1
targets: Home, Foe
actions:
  - {name: Sleep, target: Home, choose: nearest, takes: 9}
  - {name: Chase, target: Foe, takes: 9}
  - {name: Dig, consumes: {Ore: 2}, takes: 2}
  - {name: Visit, choose: host, takes: 9}
areas:
  - {name: Hut, action: [Sleep, Visit], holds: 1, at: [1, 0]}
  - {name: Hall, action: [Sleep, Visit], holds: 2, at: [9, 0]}
  - {name: Mine, action: Dig, stock: {Ore: 5}}
entries: [{name: Gate, goals: Sleep, at: [0, 0]}]
"""
HUT, HALL, MINE = range(3)


def town(**settings):
    return throng.World(throng.load(text=TOWN), **settings)


def targets(world, agents, name):
    kinds, ids = world.get_targets(agents, name)
    return list(zip(kinds.tolist(), ids.tolist(), strict=True))


def test_targets_are_set_by_name_or_id_and_read_back():
    world = town()
    agents = world.spawn(3)
    villa = world.create_area(name="Villa", actions="Sleep")
    statuses = world.set_targets(agents, "Home", TargetKind.AREA_TARGET, ["Hut", HALL, "Villa"])
    assert (statuses == Status.OK).all()
    homes = [(TargetKind.AREA_TARGET, area) for area in (HUT, HALL, villa)]
    assert targets(world, agents, "Home") == homes

    with pytest.raises(throng.BadInput, match="holds only 1"):
        world.set_targets(agents, "Home", TargetKind.AREA_TARGET, "Hut")
    with pytest.raises(throng.BadInput, match="Hall"):
        world.set_targets(agents, "Home", TargetKind.AREA_TARGET, "Halll")
    with pytest.raises(TypeError, match="expected ids"):
        world.set_targets(agents, "Home", TargetKind.AREA_TARGET)
    assert targets(world, agents, "Home") == homes

    world.set_targets(agents[0], "Home", None)
    world.set_targets(agents[1], "Home", TargetKind.NO_TARGET, None)
    assert targets(world, agents, "Home") == [(TargetKind.NO_TARGET, 0)] * 2 + homes[2:]


def test_events_say_what_each_action_is_aimed_at_until_it_is_forgotten():
    world = town()
    assert world.tick().targets is None
    (thief,), guards = world.spawn(), world.spawn(2, goal="Chase")
    world.set_targets(guards[0], "Foe", TargetKind.AGENT_TARGET, thief)
    world.set_targets(guards[1], "Foe", TargetKind.OBJECT_TARGET, 77)
    events = world.tick()
    began = (events.flags & throng.BEGAN) != 0
    assert events.agents[began].tolist() == guards.tolist()
    aims = [(TargetKind.AGENT_TARGET, thief), (TargetKind.OBJECT_TARGET, 77)]
    assert list(zip(events.target_kinds[began], events.targets[began], strict=True)) == aims

    world.forget_objects([77])
    assert targets(world, guards, "Foe") == [aims[0], (TargetKind.NO_TARGET, 0)]
    events = world.tick()
    assert events.agents[(events.flags & throng.DISPLACED) != 0].tolist() == [guards[1]]


def test_stock_is_reserved_and_then_consumed():
    world = town()
    world.spawn(goal="Dig")
    world.tick()
    assert world.get_stock(["Mine", HUT], "Ore").tolist() == [5, 0]
    assert world.get_reserved("Mine", "Ore").tolist() == [2]
    with pytest.raises(throng.BadInput, match="2 reserved"):
        world.add_stock("Mine", "Ore", -4)
    world.add_stock(["Mine", "Hut"], "Ore", np.array([-3, 1], np.int32))
    for _ in range(3):
        world.tick()
    assert world.get_stock([MINE, HUT], "Ore").tolist() == [0, 1]


def test_an_agent_whose_area_is_failed_goes_to_another():
    world = town(host_moves=True)
    agents = world.spawn(entry="Gate")
    events = world.tick()
    assert events.areas.tolist() == [HUT]
    serial = events.serial
    assert world.fail_area(agents, serial).tolist() == [Status.OK]
    assert world.tick().areas.tolist() == [HALL]
    assert targets(world, agents, "Home") == [(TargetKind.AREA_TARGET, HALL)]
    assert world.fail_area(agents, serial).tolist() == [Status.STALE]


def test_an_answer_and_a_population_name_areas():
    world = town()
    villa = world.create_area(name="Villa", actions="Visit")
    agents = world.spawn(goal="Visit", population={"Home": ["Villa", None]})
    assert targets(world, agents, "Home") == [(TargetKind.AREA_TARGET, villa), (0, 0)]
    asked = world.tick().questions
    world.answer(asked["agent"], asked["serial"], ["Hall", "Villa"])
    world.tick()
    assert world.get_agents(agents)["area"].tolist() == [HALL, villa]


@pytest.mark.parametrize(
    ("written", "amount"),
    [({"Ore": 3}, 3), ([("Ore", 3)], 3), ([throng.Amount("Ore", 3)], 3), ("Ore", 1), (["Ore"], 1)],
)
def test_goods_are_a_dict_pairs_or_bare_names(written, amount):
    builder = throng.Builder()
    builder.add_action(name="Smelt", consumes=written, produces={"Iron": 2})
    builder.add_area(name="Forge", actions="Smelt", stock={"Ore": 10})
    world = throng.World(builder.compile())
    world.spawn(goal="Smelt")
    for _ in range(3):
        world.tick()
    world.create_area(name="Heap", actions="Smelt", stock=written)
    assert world.get_stock(["Forge", "Heap"], "Ore").tolist() == [10 - amount, amount]
    assert world.get_stock("Forge", "Iron").tolist() == [2]


def test_any_list_of_names_with_numbers_is_a_dict():
    builder = throng.Builder()
    for kind in ("Young", "Old"):
        builder.add_kind(name=kind)
    builder.add_entry(name="Gate", kinds={"Young": 0, "Old": 1}, chances={"Rich": 1})
    world = throng.World(builder.compile())
    agents = world.spawn(5, entry="Gate")
    assert [world.get_fact(agents, fact).sum() for fact in ("Young", "Old", "Rich")] == [0, 5, 5]


@pytest.mark.parametrize("corners", [(1, 2), [(1, 2)], [(0, 0), (4, 0), (0, 3)], np.eye(3, 2)])
def test_a_shape_is_a_point_or_its_corners(corners):
    world = town()
    area = world.create_area(actions="Sleep", shape=corners)
    assert world.area_shape(area).xy == np.ravel(corners).tolist()


def test_a_value_of_the_wrong_form_is_named():
    world = town()
    with pytest.raises(TypeError, match="is no throng_amount, which has good, amount"):
        world.create_area(actions="Dig", stock=[("Ore", 1, 2)])
    with pytest.raises(ValueError, match="two numbers for each corner"):
        world.create_area(actions="Dig", shape=[(0, 0, 0), (1, 1, 1)])
    with pytest.raises(throng.BadInput, match="7 is not the number of a good"):
        world.get_stock(MINE, 7)
    assert world.scenario.count(Kind.GOOD) == 1
