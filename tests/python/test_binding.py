"""The installed package, as a user meets it."""

import gc
import multiprocessing
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import throng
from throng import Kind, Status

FIXTURES = Path(__file__).parents[1] / "fixtures"
STATION = throng.EXAMPLES / "station.yaml"


def shop():
    builder = throng.Builder()
    builder.set_tick(1)
    builder.add_fact(name="Money", most=9)
    builder.add_global(name="Open", starts=True, timer=[100, 100])
    builder.add_action(
        name="Pay",
        needs="Money >= 2, Open",
        gives="Paid, Money -= 2",
        takes=throng.Duration(throng.Distribution.HOST),
        choose=throng.AreaRule.NEAREST,
    )
    builder.add_action(name="Café", gives="Rested", takes=3)
    builder.add_task(name="Visit", methods=[throng.MethodDef(steps="Café, Paid")])
    for name, x in (("West", 0), ("East", 20)):
        builder.add_area(name=name, actions="Pay", capacity=1, shape=throng.Shape([x, 0]))
    return builder


def digest_after(world, ticks):
    for _ in range(ticks):
        world.tick()
    return world.get_stats().digest


def test_a_host_moves_its_agents_and_reports_on_them():
    world = throng.World(shop().compile(), host_moves=True)
    agents = world.spawn(3, goal="Paid", facts="Money = 5", then=throng.Then.STAY, keys=[7, 8, 9])
    world.set_positions(agents, [[1, 1], [19, 1], [18, 1]])
    events = world.tick()
    serial = events.serial
    assert dict(zip(events.keys.tolist(), events.areas.tolist())) == {7: 0, 8: 1, 9: 1}

    assert not world.arrive(agents, serial).any()
    visits = world.tick().visits
    assert visits["agent"][visits["flags"] & throng.QUEUED != 0].tolist() == [agents[2]]
    assert world.get_area_stats("East").queue == 1

    statuses = world.complete(agents[:2], [serial, serial + 1])
    assert statuses.tolist() == [Status.OK, Status.STALE]
    world.tick()
    assert world.get_fact(agents, "Money").tolist() == [3, 5, 5]
    assert world.get_agents(agents)["key"].tolist() == [7, 8, 9]
    assert world.scenario.shape_of(Kind.AREA, "East").xy == [20, 0]


def test_events_are_read_only_views_of_the_worlds_memory():
    events = throng.World(throng.load(STATION)).tick()
    address = int(throng.ffi.cast("uintptr_t", events._events.agents))
    assert events.agents.ctypes.data == address and len(events.agents) == len(events) >= 600
    with pytest.raises(ValueError, match="read-only"):
        events.flags[0] = 0


def test_a_view_outlives_growth_and_the_world():
    world = throng.World(throng.load(STATION), agents=300_000)
    events = world.tick()
    view = events.agents
    before = view.copy()
    world.reserve(1_000_000)
    with pytest.raises(throng.Stale):
        _ = events.flags
    del world, events
    gc.collect()
    assert np.array_equal(view, before)


def test_arrays_go_in_without_a_copy():
    ids = np.arange(5, dtype=np.uint64)
    given = throng._arrays.given("uint64_t", ids)
    assert int(throng.ffi.cast("uintptr_t", given)) == ids.ctypes.data
    assert list(throng._arrays.given("uint64_t", ids[::-2])) == [4, 2, 0]


@pytest.mark.parametrize(
    "mistake, kind, words",
    [
        (lambda w: w.spawn(goal="Payd"), throng.BadInput, "Paid|Pay"),
        (lambda w: w.spawn(2, keys=[1, 2, 3]), ValueError, "shape"),
        (lambda w: w.spawn(facts="Money\0"), ValueError, "zero"),
        (lambda w: w.remove([1.5]), TypeError, "whole"),
        (lambda w: w.remove([-1]), ValueError, "range"),
        (lambda w: w.complete([1, 2, 3], [0, 0]), ValueError, "shape"),
        (lambda w: w.set_global(99, True), throng.BadInput, "global"),
        (lambda w: throng.World(w.scenario, sead=1), TypeError, "seed"),
        (lambda w: shop().add_global(name="G", timer="5"), TypeError, "list"),
        (lambda w: throng.load("missing.yaml"), throng.BadInput, "^missing.yaml: "),
        (lambda w: throng.load("missing.yaml"), throng.FileError, "cannot read"),
        (lambda w: w.save_file("no/such/folder"), throng.FileError, "cannot create"),
        (lambda w: throng.load(text="throng: 1\nactoins: []"), throng.BadInput, "^2:1: "),
    ],
)
def test_mistakes_raise(mistake, kind, words):
    with pytest.raises(kind, match=words):
        mistake(throng.World(shop().compile()))


def test_a_stale_agent_is_no_failure():
    world = throng.World(shop().compile())
    assert not throng.failed(world.remove([0])[0])
    assert throng.failed(Status.FILE_ERROR)


def test_arrays_of_structs_hide_their_spare_room():
    world = throng.World(shop().compile())
    assert world.get_agents([0]).dtype.names[-1] == "y"


def test_a_worlds_scenario_follows_its_edits():
    builder = shop()
    world = throng.World(builder.compile())
    scenario = world.scenario
    builder.add_action(name="Dance")
    world.edit(builder)
    del world
    assert scenario.names(Kind.ACTION) == ["Pay", "Café", "Dance"]


def test_a_restored_world_goes_on_as_an_unbroken_one(tmp_path):
    builder = throng.read(STATION)
    world = throng.World(builder.compile(), seed=7)
    digest_after(world, 30)
    snapshot, file = world.save(), tmp_path / "station.snapshot"
    world.save_file(file)
    restored = [throng.World.restore(builder, kept) for kept in (snapshot, bytes(snapshot), file)]
    assert {digest_after(other, 40) for other in restored} == {digest_after(world, 40)}
    with pytest.raises(throng.BadInput, match="cut short"):
        throng.World.restore(builder, snapshot[:-8])


def test_columns_show_what_the_batch_calls_say():
    world = throng.World(shop().compile(), host_moves=True)
    agents = world.spawn(70, goal="Visit", facts="Money = 5", keys=np.arange(70) + 100)
    world.set_positions(agents, np.arange(140).reshape(70, 2))
    world.set_fact(agents[::2], "Money", 1)
    world.tick()
    world.remove(agents[3])
    columns, money = world.get_views(), world.view_fact("Money")
    rows = np.flatnonzero(columns.occupied())
    present = [world.agent_at(row) for row in rows]
    infos = world.get_agents(present)
    assert sorted(present) == sorted(np.delete(agents, 3))
    assert np.array_equal(columns.keys[rows], infos["key"])
    assert np.array_equal(columns.actions[columns.cursors[rows]], infos["step"]["action"])
    assert np.array_equal(columns.positions[rows, 1] + columns.origin[1], infos["y"])
    values = money.words[rows] >> np.uint64(money.shift) & np.uint64(money.mask)
    assert np.array_equal(values, world.get_fact(present, "Money"))
    assert not columns.cursors.flags.owndata and not columns.cursors.flags.writeable


def test_a_view_cannot_be_made_writable():
    world = throng.World(shop().compile())
    world.spawn(3, goal="Visit", facts="Money = 2")
    events, columns = world.tick(), world.get_views()
    views = [events.agents, events.visits, columns.cursors, columns.positions, columns.keys]
    for view in [*views, columns.vacant[:1], world.view_fact("Money").words]:
        with pytest.raises(ValueError, match="WRITEABLE"):
            view.setflags(write=True)
    with pytest.raises(ValueError, match="WRITEABLE"):
        columns.cursors.base.setflags(write=True)


def test_a_new_goal_changes_who_leaves_only_if_told_to():
    builder = throng.Builder()
    builder.add_action(name="Work", takes=100)
    builder.add_action(name="Wave")
    world = throng.World(builder.compile())
    (stayer,) = world.spawn(goal="Work", then=throng.Then.STAY)
    leaver, gone, dismissed = world.spawn(3, goal="Work")
    (idler,) = world.spawn(then=throng.Then.STAY)
    world.tick()
    world.remove(gone)
    world.set_goal([stayer, leaver], "Work", throng.Then.RESUME)
    statuses = world.set_goal([stayer, leaver, gone, idler], "Wave")
    assert list(statuses) == [Status.OK, Status.OK, Status.STALE, Status.OK]
    world.set_goal(dismissed, "Wave", throng.Then.STAY)
    world.set_goal(dismissed, "Wave", throng.Then.LEAVE)
    for _ in range(5):
        world.tick()
    activities = world.get_agents([stayer, leaver, idler, dismissed])["activity"]
    assert list(activities) == [throng.Activity.IDLE, throng.Activity.GONE] * 2
    assert np.isnan(world.get_positions(stayer)).all()


def test_a_snapshot_carries_the_hosts_note():
    world = throng.World(shop().compile())
    assert throng.World.snapshot_note(world.save()) is None
    world.set_note("level 3")
    assert throng.World.snapshot_note(world.save()) == "level 3"


def test_an_agents_plan_comes_with_its_reasons():
    world = throng.World(shop().compile())
    (agent,) = world.spawn(goal="Visit", facts="Money = 2")
    world.tick()
    assert world.plan_ahead(60)
    plan = world.get_plan(agent)
    assert [step.step.action for step in plan.steps] == [1, 0] and plan.is_whole
    assert world.scenario.name(Kind.GOAL, plan.reasons[-1]) == "Visit"


def box(left, right):
    return throng.Polygons(np.array([[left, 0], [right, 0], [right, 4], [left, 4]]))


def test_agents_walk_over_a_floor_once_its_gate_opens():
    builder = throng.Builder()
    builder.add_floor(0, box(0, 12))
    builder.add_ground(name="Gate", shape=box(5, 6), state=throng.GroundState(1, closed=True))
    builder.add_action(name="Pay", takes=1)
    builder.add_area(name="Till", actions="Pay", shape=throng.Shape(box(10, 12).points))
    builder.add_entry(name="Door", goals="Pay", agents=3, shape=throng.Shape(box(0, 2).points))
    scenario = builder.compile()
    assert max(point.x for point in scenario.level_of(0).points) == 12
    assert scenario.level_of(1) is None and scenario.ground_of(0)["name"] == "Gate"

    world = throng.World(scenario)
    digest_after(world, 150)
    walkers = world.list_walkers()
    assert len(walkers) == 3 and (walkers["at"]["x"] < 5).all() and world.is_walking
    world.set_ground(0, throng.GroundState(cost=1))
    assert not world.get_ground(0).closed
    digest_after(world, 200)
    assert world.is_over


def test_a_lift_is_built_opened_and_reported():
    builder = throng.Builder()
    for level in range(3):
        builder.add_floor(level, box(0, 12))
    ends = {"from_": box(5, 7), "to": box(5, 7), "to_level": 2}
    builder.add_stairs(name="Lift", kind=throng.LinkKind.LIFT, stops=[1], closed=True, **ends)
    builder.add_action(name="Pay", takes=1)
    builder.add_area(name="Till", actions="Pay", level=1, shape=throng.Shape(box(10, 12).points))
    builder.add_entry(name="Door", goals="Pay", agents=3, shape=throng.Shape(box(0, 2).points))
    world = throng.World(builder.compile())
    digest_after(world, 100)
    assert not world.list_stairs()["open"][0] and len(world.list_riders()) == 0
    world.set_stairs(0, open=True, reversed=False)
    digest_after(world, 150)
    assert (world.list_riders()["stairs"] == 0).sum() == 3
    digest_after(world, 300)
    assert world.is_over and world.list_stairs()["riders"][0] == 3


def test_walkers_are_viewed_without_a_copy():
    builder = throng.Builder()
    builder.add_floor(0, box(100, 112))
    builder.add_entry(name="Door", agents=20)
    world = throng.World(builder.compile())
    world.tick()
    view, listed = world.view_walkers(), world.list_walkers()
    places = {walker["agent"]: (walker["at"]["x"], walker["at"]["y"]) for walker in listed}
    present = view.y >= 0
    assert present.sum() == len(places) == 20
    for row, x, y in zip(view.rows[present], view.x[present], view.y[present]):
        assert np.add(view.origin, (x, y)) == pytest.approx(places[world.agent_at(int(row))])
    assert not any(column.flags.writeable for column in (view.x, view.y, view.rows))

    before = view.x.copy()
    del world
    gc.collect()
    assert (view.x == before).all()
    assert len(throng.World(shop().compile()).view_walkers().x) == 0


def test_a_walk_takes_its_walkers_to_a_site():
    walk = throng.Walk(levels=[box(0, 10)])
    walk.add_site(shape=box(9, 10))
    walk.put(walkers=[0, 1], points=[throng.Point(1, 1), (1, 3)], speeds=[1.5, 1])
    walk.go([0, 1], 0)
    assert [walker for _ in range(120) for walker in walk.step()] == [0, 1]
    assert (walk.positions([0, 1])["x"] >= 9).all()
    with pytest.raises(ValueError, match="speeds"):
        walk.put(walkers=[2, 3], site=0, speeds=[1])


def test_counters_and_phases_can_be_read():
    world = throng.World(throng.load(STATION))
    world.time_phases(True)
    world.tick()
    spans = world.get_spans()
    assert spans and all(s.phase and s.start_nanoseconds <= s.end_nanoseconds for s in spans)
    assert world.get_counters().active == world.get_stats().active > 0


def test_stuck_agents_are_explained():
    world = throng.World(shop().compile())
    world.spawn(4, goal="Paid")
    world.tick()
    (stuck,) = world.why_stuck()
    assert (stuck.agents, stuck.status) == (4, Status.NO_PLAN) and "Money" in stuck.reason
    assert world.count_heads()[0].activity is throng.Activity.STUCK


def test_the_solver_plans_or_raises():
    scenario = shop().compile()
    solver = throng.Solver(scenario)
    with pytest.raises(throng.NoPlan):
        solver.solve("Visit")
    solver.start("Money = 2")
    assert [step.action for step in solver.solve("Visit").steps] == [1, 0]


def flock_in_code():
    builder = throng.Builder()
    for name in ("Roam", "Graze", "Flee"):
        builder.add_action(name=name, takes=5)
    for name in ("X", "Y", "Grass", "Fear"):
        builder.add_attribute(name=name)
    for field, attribute in (("Wolves", "Fear"), ("Meadow", "Grass")):
        builder.add_field(name=field)
        builder.add_sense(field=field, sets=attribute, radius="2")
    desires = [
        {"goal": "Roam", "priority": "1"},
        {"goal": "Graze", "priority": "Grass"},
        {"goal": "Flee", "priority": "100 * Fear"},
    ]
    builder.add_decider(name="Sheep", choices=desires)
    return builder.compile()


@pytest.mark.parametrize("make", [flock_in_code, lambda: throng.load(FIXTURES / "sheep.yaml")])
def test_minds_sense_what_the_host_sets_and_choose(make):
    world = throng.World(make())
    sheep = world.spawn(3, then=throng.Then.STAY)
    world.set_attribute(sheep, "X", [0.5, 10.5, 20.5])
    world.set_hazards("Wolves", np.array([[20, 0, 1, 0]], np.float32))
    world.set_grid("Meadow", [[0, 7]], x=-4.5, y=-5, cell_size=10)
    world.tick()
    assert world.get_attribute(sheep, "Grass").tolist() == [0, 7, 0]
    names = world.scenario.names(Kind.CHOICE)
    chosen = [names[choice] for choice in world.get_choices(sheep)]
    assert chosen == ["Roam", "Graze", "Flee"]
    assert world.get_decider_stats("Sheep").evaluations == 3


def test_a_diagram_made_in_code_steers_a_crowd():
    chance, decision, utility = throng.NodeKind
    umbrella = throng.Diagram(
        [
            throng.Node(chance, "Rain", ["no", "yes"], table=[0.7, 0.3]),
            throng.Node(decision, "Take", ["Hat", "Umbrella"], ["Rain"]),
            throng.Node(utility, "Comfort", [], ["Rain", "Take"], [9, 5, 0, 4]),
        ]
    )
    assert umbrella.decide({"Rain": "yes"}) == ("Umbrella", {"Hat": 0, "Umbrella": 4})
    builder = throng.Builder()
    builder.add_fact(name="Rain")
    for name in ("Hat", "Umbrella"):
        builder.add_action(name=name)
    builder.add_decider(name="Dress", diagram=umbrella)
    del umbrella
    world = throng.World(builder.compile())
    agents = world.spawn(2, then=throng.Then.STAY)
    world.set_fact(agents[1], "Rain", 1)
    world.tick()
    assert world.get_agents(agents)["step"]["action"].tolist() == [0, 1]


def test_a_diagram_decides():
    diagram = throng.Diagram(throng.EXAMPLES / "picnic.net")
    best, utilities = diagram.decide({"Sky": "grey"})
    assert utilities[best] == max(utilities.values())
    assert utilities != diagram.decide()[1]


def test_pddl_is_solved_and_its_errors_name_their_file(tmp_path):
    domain, problem = tmp_path / "domain.pddl", tmp_path / "problem.pddl"
    domain.write_text("(define (domain d) (:predicates (lit)) (:action strike :effect (lit)))")
    problem.write_text("(define (problem p) (:domain d) (:init) (:goal (lit)))")
    assert throng.Pddl(domain, problem).solve(
        strategy=throng.Strategy(throng.SearchMethod.A_STAR)
    ).steps == ["strike"]
    builder = throng.Builder()
    throng.Pddl(domain, problem).import_into(builder, goal="Light")
    assert len(throng.Solver(builder.compile()).solve("Light").steps) == 1
    problem.write_text("(define (problem p) (:domain d) (:init) (:goal (dark)))")
    with pytest.raises(throng.BadInput, match="problem.pddl:1:"):
        throng.Pddl(domain, problem)


def test_other_threads_run_during_a_tick():
    """With switching off, the main thread can wake only if a tick lets go of the GIL."""
    world = throng.World(throng.load(STATION), agents=100_000, threads=1)
    woke, ticks = False, []

    def tick_until_main_wakes():
        while not woke and len(ticks) < 100_000:
            ticks.append(world.tick().tick)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    thread = threading.Thread(target=tick_until_main_wakes)
    thread.start()
    woke = True
    thread.join()
    sys.setswitchinterval(interval)
    assert 0 < len(ticks) < 100_000


def test_threads_that_share_a_world_take_turns():
    scenario = throng.load(STATION)
    shared, alone = (throng.World(scenario, agents=50_000) for _ in range(2))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(digest_after, [shared] * 4, [50] * 4))
    assert shared.get_stats().digest == digest_after(alone, 200)


def test_a_forked_child_goes_on_with_the_world():
    world = throng.World(throng.load(STATION), agents=100_000, threads=2)
    world.tick()
    context = multiprocessing.get_context("fork")
    digests = context.Queue()
    context.Process(target=lambda: digests.put(digest_after(world, 60)), daemon=True).start()
    assert digests.get(timeout=120) == digest_after(world, 60)


def test_empty_ticks_are_skipped_and_moves_are_limited():
    builder = throng.Builder()
    builder.add_action(name="Nap", takes=50)
    world = throng.World(builder.compile(), moves_per_tick=2)
    world.spawn(3, goal="Nap")
    assert ((world.tick().flags & throng.THINKS) != 0).tolist() == [False, False, True]
    world.tick()
    busy = world.next_busy_tick
    assert busy > 2
    assert world.skip_to(10**6) == busy
    assert world.tick().tick == busy


def test_a_world_tells_its_settings():
    scenario = throng.load(throng.EXAMPLES / "station.yaml")
    settings = throng.World(scenario, seed=7, agents=3).get_def()
    assert (settings["seed"], settings["agents"]) == (7, 3)
    assert throng.World(scenario, **settings).get_def() == settings


def test_a_plan_comes_with_its_tree():
    text = "throng: 1\nactions: [{name: A}, {name: B}]\ntasks: [{name: T, methods: [{do: [A, B]}]}]"
    plan, nodes = throng.Solver(throng.load(text=text)).decompose("T")
    assert [step.action for step in plan.steps] == [0, 1]
    assert [(node.parent, node.step) for node in nodes[1:]] == [(0, 0), (0, 1)]


def test_the_size_of_the_cache_is_not_the_length_of_the_text_before_it():
    scenario = throng.load(throng.EXAMPLES / "station.yaml")
    usual = throng.World(scenario).get_def()["cache_bytes"]
    assert throng.World(scenario, simd="scalar").get_def()["cache_bytes"] == usual
    assert throng.World(scenario, cache_bytes=2**22).get_def()["cache_bytes"] == 2**22
