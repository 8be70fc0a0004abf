"""Reactive tasks, questions, queued goals and kept progress."""

import numpy as np
import pytest
import throng
from throng import Kind, MethodDef, Status, Then


def camp(**task):
    builder = throng.Builder()
    builder.set_tick(1)
    builder.add_fact(name="Enemy")
    builder.add_action(name="Fight", needs="Enemy", gives="-Enemy", takes=2)
    builder.add_action(name="Dig", takes=10, keeps_progress=True)
    builder.add_action(name="Rest", takes=3)
    methods = [MethodDef(steps=steps) for steps in ("Fight, Live", "Dig", "Rest")]
    builder.add_task(name="Live", methods=methods, **task)
    return throng.World(builder.compile())


def test_a_reactive_task_interrupts_an_action_that_keeps_its_progress():
    world = camp(reactive=True)
    agents = world.spawn(2, goal="Live")
    for _ in range(4):
        world.tick()
    world.set_fact(agents[:1], "Enemy", 1)
    events = world.tick()
    assert events.agents.tolist() == [agents[0]]
    assert events.flags[0] & throng.REDIRECTED
    assert world.get_progress(agents, "Dig") == pytest.approx([0.4, 0.5])


def test_the_host_answers_in_batch():
    world = camp(choose=throng.MethodRule.BY_HOST)
    agents = world.spawn(3, goal="Live")
    asked = world.tick().questions
    assert asked["agent"].tolist() == agents.tolist()
    assert (asked["kind"] == Kind.TASK).all()
    assert len(world.get_questions()) == 3
    statuses = world.answer(asked["agent"], asked["serial"], np.arange(3))
    assert (statuses == Status.OK).all()
    assert world.tick().begun.tolist() == [1, 1, 2]


def test_goals_queue():
    world = camp()
    agents = world.spawn(2, goal="Rest")
    world.queue_goal(agents, "Dig", Then.LEAVE)
    world.clear_orders(agents[1:])
    assert world.count_orders(agents).tolist() == [1, 0]
    assert world.get_orders(agents[0])["then"].tolist() == [Then.LEAVE]
    for _ in range(5):
        events = world.tick()
    assert events.begun.tolist() == [1]
    assert world.get_stats().left == 1
