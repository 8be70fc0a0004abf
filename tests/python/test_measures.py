"""Lines, shapes, levels and trips, built in code."""

import pytest
import throng


def test_a_crowd_is_counted_on_its_way_along_a_corridor():
    builder = throng.Builder()
    builder.add_floor(0, {"points": [(0, 0), (30, 0), (30, 4), (0, 4)]})
    builder.add_action(name="Leave")
    builder.add_area(name="Out", actions="Leave", shape=[(29, 0), (30, 0), (30, 4), (29, 4)])
    builder.add_entry(name="In", agents=12, goals="Leave", shape=[(0, 0), (5, 0), (5, 4), (0, 4)])
    builder.add_measure(name="Middle", line=[(15, 0), (15, 4)])
    builder.add_measure(name="Start", shape={"points": [(0, 0), (10, 0), (10, 9), (0, 9)]})
    scenario = builder.compile()
    world = throng.World(scenario, times_journeys=True)
    for _ in range(400):
        world.tick()
    assert scenario.measure_of(1)["name"] == "Start"
    assert world.get_line_stats(0).forward == 12
    assert world.get_shape_stats(1).peak_density == pytest.approx(12 / 40)
    assert world.list_levels()[0]["most_people"] == 12
    [trip] = world.group_journeys(throng.Grouping.BY_TRIP)
    assert (trip.from_entry, trip.to_area, trip.count) == (0, 0, 12)
