throng: 1
name: Smart Workers
host: build/examples/smart-workers

import:
  domain: domain.pddl
  problem: kingdom.pddl
  globals: standing
  actions:
    - {name: get, takes: 1..3}
    - {name: harvest, takes: 2..4}
    - {name: fish, takes: 2..6}
    - {name: hunt, takes: 2..6}
    - {name: buy, takes: 1..2}
    - {name: craft-resource, takes: 1..3}
    - {name: craft-weapon, takes: 2..4}

# Each upgrade lets a worker think further ahead.
searches:
  - {name: NoviceSearch, goal: holding food, search: astar, depth: 2}
  - {name: SkilledSearch, goal: holding food, search: astar, depth: 4}
  - {name: MasterSearch, goal: holding food, search: astar, depth: 6}

# A worker hands in its gear with the food, so each trip starts from nothing.
actions:
  - name: <rank>Delivers
    for: rank in Novice, Skilled, Master
    needs: holding food
    gives: -holding food, -holding pick, -holding sword, -holding spear, -holding spell
    takes: 1..2

tasks:
  - name: <rank>Work
    for: rank in Novice, Skilled, Master
    methods:
      - do: <rank>Search, <rank>Delivers, <rank>Work

entries:
  - {name: Novices, goals: NoviceWork, agents: 500000}
  - {name: Skilled, goals: SkilledWork, agents: 300000}
  - {name: Masters, goals: MasterWork, agents: 200000}
