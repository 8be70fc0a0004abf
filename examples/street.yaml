# A street from west to east, with a park to the north and a country lane to the
# south. Nobody is told where to cross or which side to take: it all follows from
# what each kind of ground costs. docs/walking.md lists what to look for.
throng: 1
name: Street

parameters:
  traffic: 20 s # Between cars, in each direction.
  people: 4/min # From each entry.

floor:
  parts:
    - at: 0..120, 0..13
    - at: 86..120, 13..40 # The park.
    - at: 104..111, -40..0 # The lane.
    - at: 58..66, -6..0 # The cafe.
  ground:
    - {name: Kerbs, at: [0..120, 2..11], cost: 1.5}
    - {name: Road, at: [0..120, 3..10], cost: 5, use: road}
    - {for: "x in 16, 80", at: [<x>..<x + 4>, 3..10], use: crossing}
    - {name: Lawn, at: [89..120, 13..37], cost: 1.2}
    - {name: Verges, at: [104..111, -40..0], cost: 2}
    - {name: Lane, at: [105..110, -40..0], cost: 5, use: road}
    - {name: Bins, at: [36..38, 0..3], closed: true}
    - {name: Roadworks, at: [30..70, 10..13], closed: true}
    - {name: Delivery, at: [92..94, 0..2]}
  lanes:
    - {from: [0, 4.9], to: [120, 4.9], every: <traffic>}
    - {from: [120, 8.1], to: [0, 8.1], every: <traffic>}

kinds:
  - {name: Stroller, speed: 1.0..1.3}
  - {name: Late, speed: 1.8..2.1}

actions:
  - {name: WalkTo<place>, for: "place in Homes, Shops, Station, Pond, Farm"}
  - {name: Eat, gives: Ate, takes: 20..40}

# Hunger grows as they walk. Whoever feels it near the cafe turns aside.
attributes:
  - {name: Hunger, starts: 0..0.7}

rules:
  - Hunger += dt / 400
  - {when: Ate, do: Hunger = 0; Ate = false}

deciders:
  - name: Appetite
    desires:
      - {goal: Eat, when: Hunger > 0.7 and x > 42 and x < 80, until: Hunger < 0.1}

areas:
  - {name: Homes, action: WalkToHomes, at: [0..2, 0..3]}
  - {name: Shops, action: WalkToShops, at: [118..120, 0..3]}
  - {name: Station, action: WalkToStation, at: [118..120, 10..13]}
  - {name: Pond, action: WalkToPond, at: [116..120, 37..40]}
  - {name: Farm, action: WalkToFarm, at: [104..111, -40..-38]}
  - {name: Cafe, action: Eat, at: [58..66, -6..-2], capacity: 24}

entries:
  - name: SouthWest
    at: 0..3, 0..3
    goals: WalkToShops, WalkToStation, WalkToFarm
    kinds: {Stroller: 3, Late: 1}
    rate: <people>
  - name: NorthWest
    at: 0..3, 10..13
    goals: WalkToStation, WalkToPond
    kinds: {Stroller: 3, Late: 1}
    rate: <people>
  - name: East
    at: 114..117, 0..3
    goals: WalkToHomes
    kinds: Stroller
    rate: <people>

events:
  - {name: Unload, at: 2 min, every: 4 min, close: Delivery}
  - {name: DriveOff, at: 4 min, every: 4 min, open: Delivery}
