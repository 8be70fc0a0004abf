"""Asking why an agent, or a diagram, chose as it did."""

import contextlib
import http.client
import json
import select
from urllib.parse import urlsplit

import pytest
import throng
from throng import Kind, Verdict


def test_an_explanation_has_lists_and_text():
    builder = throng.Builder()
    builder.add_fact(name="Licence")
    for name in ("Drive", "Walk"):
        builder.add_action(name=name, takes=5)
    ways = [throng.MethodDef("Licence", "Drive", 1), throng.MethodDef(None, "Walk", 1)]
    builder.add_task(name="Go", methods=ways)
    world = throng.World(builder.compile())
    (agent,) = world.spawn(goal="Go")
    world.tick()
    why = world.explain(agent)
    drive, walk = why.plans[0].tasks[0].methods
    assert (drive.verdict, walk.verdict) == (Verdict.METHOD_UNMET, Verdict.METHOD_TAKEN)
    assert world.scenario.name(Kind.GOAL, drive.dead_end.need) == "Licence"
    assert "Drive: rejected: it needs Licence" in why.text


def test_the_parts_of_a_utility_add_up():
    diagram = throng.Diagram(throng.EXAMPLES / "picnic.net")
    parts = diagram.split_utilities({"Sky": "grey"})
    assert parts["yes"] == pytest.approx({"Fee": -5, "Fun": 71.5})
    sums = {option: sum(each.values()) for option, each in parts.items()}
    assert sums == pytest.approx(diagram.decide({"Sky": "grey"})[1])


needs_viewer = pytest.mark.skipif(
    not hasattr(throng.lib, "throng_viewer_attach"), reason="built with no viewer"
)


def frame_of(viewer, **question):
    address = urlsplit(viewer.address)
    with contextlib.closing(http.client.HTTPConnection(address.netloc, timeout=60)) as page:
        headers = {"Content-Type": "application/json"}
        page.request("POST", address.path + "frame", json.dumps(question), headers)
        while not select.select([page.sock], [], [], 0.01)[0]:
            viewer.update()
        return json.load(page.getresponse())


@needs_viewer
def test_the_viewer_answers_within_update():
    world = throng.World(throng.load(throng.EXAMPLES / "station.yaml"), agents=7)
    viewer = throng.Viewer(world)
    world.tick()
    assert frame_of(viewer)["agents"] == world.get_stats().active > 0


@needs_viewer
def test_the_viewer_draws_marks_by_kind_and_passes_on_a_mistake():
    world = throng.World(throng.load(throng.EXAMPLES / "street.yaml"))
    kinds = [
        {"name": "Fire", "is_zone": True},
        {"name": "Hut", "shape": throng.MarkShape.MARK_HOUSE},
    ]
    marks = [("Hut", 1, 2, 3), ("Fire", 4, 5, 6, 0)]
    viewer = throng.Viewer(world, mark_kinds=kinds, marks=lambda: marks)
    window = {"west": 0, "south": 0, "east": 10, "north": 10}
    viewport = {"window": window, "columns": 1, "rows": 1, "mostDots": 10}
    for _ in range(2):
        drawn = frame_of(viewer, viewport=viewport)["marks"]
        assert [kind["circles"] for kind in drawn] == [[4, 5, 6], [1, 2, 3]]
    marks.append(("Shed", 0, 0, 1))
    with pytest.raises(ValueError, match="Shed"):
        frame_of(viewer, viewport=viewport)
