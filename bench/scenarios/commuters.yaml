# Everyone goes between a home and a job of their own, among 20,000 areas.
throng: 1
name: Commuters
tick: 1
parameters: {stay: 30}

targets: Home, Job
actions:
  - {name: Sleep, target: Home, takes: <2 * stay / 3>..<4 * stay / 3>}
  - {name: Work, target: Job, takes: <2 * stay / 3>..<4 * stay / 3>}
tasks: [{name: Live, methods: [{do: [Sleep, Work, Live]}]}]
areas:
  - {name: House<i>_<j>, for: [i in 1..100, j in 1..100], action: Sleep, holds: 100, at: [<2 * i>, <2 * j>]}
  - {name: Office<i>_<j>, for: [i in 1..100, j in 1..100], action: Work, holds: 100, at: [<2 * i + 1>, <2 * j>]}
entries: [{name: Town, goals: Live, agents: 1000, at: [0, 0], speed: 30}]
