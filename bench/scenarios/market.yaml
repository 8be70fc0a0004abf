# Ten thousand stalls, among which every agent keeps choosing.
throng: 1
name: Market

parameters:
  rule: nearest

actions:
  - {name: Eat, takes: 2..6, choose: <rule>}
  - {name: Rest, takes: 1..3}

tasks:
  - {name: Graze, methods: [{do: [Rest, Eat, Graze]}]}

areas:
  - {name: Stall<x>_<y>, for: "x in 1..100, y in 1..100", action: Eat, at: [<x>, <y>], capacity: 2}
  - {name: Lawn<x>_<y>, for: "x in 1..30, y in 1..30", action: Rest, at: [<3*x>, <3*y>]}

entries:
  - {name: Gate, goals: Graze, agents: 100000, at: [50, 50], speed: 8..12}
