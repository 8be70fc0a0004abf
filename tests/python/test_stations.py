"""Gate lines and vehicles, built in code."""

import throng


def test_people_tap_in_and_board_until_the_bus_is_full():
    builder = throng.Builder()
    builder.add_floor(0, {"points": [(0, 0), (20, 0), (20, 20), (0, 20)]})
    builder.add_action(name="Tap", takes=2)
    builder.add_action(name="Board")
    builder.add_task(name="Go", methods=[{"steps": "Tap, Board"}])
    builder.add_gate_line(
        name="Gates", actions="Tap", from_=(0, 10), to=(20, 10), gates=2, way=(0, -1)
    )
    builder.add_vehicle(
        name="Bus",
        actions="Board",
        shapes=[[(5, 0.5)], [(14, 0), (16, 0), (16, 1), (14, 1)]],
        timetable=[(60, 0)],
        capacity=7,
    )
    builder.add_entry(name="In", agents=10, goals="Go", shape=[(0, 15), (20, 15), (10, 20)])
    scenario = builder.compile()
    world = throng.World(scenario)
    for _ in range(1000):
        world.tick()
    assert (scenario.gate_line_name(0), scenario.vehicle_name(0)) == ("Gates", "Bus")
    assert world.get_gate_line_stats(0).served == 10
    bus = world.get_vehicle_stats(0)
    assert (bus.boarded, bus.left_behind) == (7, 3)
