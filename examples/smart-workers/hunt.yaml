throng: 1
name: Smart Workers, hunting in pairs

import:
  domain: domain.pddl
  problem: kingdom.pddl
  actions:
    - {name: hunt, takes: 20..60}
  crews: {hunt: 2}

# Each way to hunt is an action of its own, and a crew needs an area.
areas:
  - name: Woods
    action: hunt woods boar meat sword, hunt woods boar meat spear, hunt woods boar meat spell
    capacity: 100

entries:
  - {name: Hunters, goals: holding meat, agents: 1000}
