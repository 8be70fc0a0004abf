# A million people sit in 100 blocks, while stewards walk the aisles between them.
throng: 1
name: Arena
parameters: {each: 10000, stewards: 3000}

floor: 0..1000, 0..1000

actions:
  - {name: Sit, takes: 7200}
  - {name: Patrol, takes: 1..3}

tasks:
  - {name: Round, methods: [{do: [Patrol, Round]}]}

areas:
  - name: Post<i>_<j>
    for: i in 0..4, j in 0..4
    action: Patrol
    at: <200*i + 96>..<200*i + 104>, <200*j + 96>..<200*j + 104>

entries:
  - name: Block<i>_<j>
    for: i in 0..9, j in 0..9
    at: <100*i + 4>..<100*i + 96>, <100*j + 4>..<100*j + 96>
    agents: <each>
    goals: Sit
  - {name: Stewards, goals: Round, agents: <stewards>, speed: 1..1.5}
