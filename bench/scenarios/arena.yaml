# A million people sit in 100 blocks, while 3,000 stewards walk the aisles between them.
throng: 1
name: Arena
parameters: {each: 10000}

floor:
  at: 0..1000, 0..1000
  ground:
    - for: i in 0..9, j in 0..9
      at: <100*i + 3>..<100*i + 97>, <100*j + 3>..<100*j + 97>
      cost: 20

actions:
  - {name: Sit, takes: 7200}
  - {name: Patrol, takes: 1..3}

tasks:
  - {name: Round, methods: [{do: [Patrol, Round]}]}

areas:
  - name: Post<i>_<j>
    for: i in 0..4, j in 0..4
    action: Patrol
    at: <200*i + 97>..<200*i + 103>, <200*j + 97>..<200*j + 103>

entries:
  - name: Block<i>_<j>
    for: i in 0..9, j in 0..9
    at: <100*i + 4>..<100*i + 96>, <100*j + 4>..<100*j + 96>
    agents: <each>
    goals: Sit
  - name: Aisle<i>
    for: i in 1..6
    at: <100*i + 98>..<100*i + 102>, 0..1000
    agents: 500
    goals: Round
    speed: 1..1.5
