"""Runs the station for a minute. The host adds a passenger of its own, and follows her."""

import throng

scenario = throng.load(throng.EXAMPLES / "station.yaml")
actions = scenario.names(throng.Kind.ACTION)
world = throng.World(scenario, agents=100_000)
(her,) = world.spawn(goal="Boarded3", facts="Outside, HasTicket")

for frame in range(600):
    events = world.tick()
    # These arrays are the world's own memory, with a place for each agent that has news.
    began = (events.flags & throng.BEGAN) != 0
    for action in events.begun[began & (events.agents == her)]:
        print(frame, actions[action])

stats = world.get_stats()
print(f"{stats.finished} finished, digest {stats.digest:016x}")
