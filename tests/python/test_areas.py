"""Areas that a host creates, moves and destroys."""

import pytest
import throng
from throng import Kind


def test_areas_come_and_go_by_id_or_by_name():
    builder = throng.Builder()
    builder.set_tick(1)
    builder.add_action(name="Shop", takes=5)
    world = throng.World(builder.compile())
    stall = world.create_area(name="Stall", actions="Shop", shape=[(3, 4)], capacity=2)
    kiosk = world.create_area(actions="Shop")
    assert world.list_areas().tolist() == [stall, kiosk]
    assert world.find_area("Stall") == stall
    assert world.area_name(stall) == "Stall"

    world.set_open(Kind.AREA, kiosk, False)
    world.move_area("Stall", [(5, 6)])
    world.spawn(3, goal="Shop")
    assert world.tick().areas.tolist() == [stall] * 3
    assert world.get_area_stats("Stall").queue == 1

    world.destroy_area(stall)
    assert not world.has_area(stall)
    with pytest.raises(throng.Error, match="no area has the id"):
        world.set_capacity(stall, 1)
