# A city of individuals. The host places every building, and gives each citizen a home, a job and hours.
throng: 1
name: City
host: build/examples/city
tick: 10
cycle: 5 min

targets: Home, Job
facts: [{name: Fed, starts: true}]
globals: [{name: Night, starts: true, timer: "6 h, 12 h, 6 h"}]
attributes:
  - Wakes # Seconds after midnight.
  - {name: Hunger, starts: 0..0.5}
rules:
  - {when: Awake, do: Hunger += dt / 21600; Fed = Hunger < 1}

actions:
  - name: Sleep
    target: Home
    choose: nearest
    takes: Wakes - time + 86400 * (1 + floor((time - Wakes) / 86400))
    gives: Awake
  - {name: Doze, target: Home, choose: nearest, awaits: -Night, takes: 24 h}
  - {name: Rise, gives: Awake}
  - {name: Relax, target: Home, choose: nearest, takes: 3..5 h, keeps_progress: true, gives: -Awake}
  - {name: Eat, choose: nearest, takes: 600 + 600 * Hunger, do: Hunger = 0, gives: Fed}
  - {name: Work, target: Job, choose: nearest, takes: "normal 8, 0.5 h", keeps_progress: true}
  - {name: Dig, needs: -Laden, choose: nearest, takes: 10..20 min, consumes: Ore, gives: Laden}
  - {name: Deliver, needs: Laden, target: Job, choose: nearest, takes: 2 min, produces: Ore, gives: -Laden}
  - {name: Forge, target: Job, choose: nearest, crew: 2, patience: 20 min, takes: 15..25 min, consumes: Ore}
  - {name: Sweep, target: Job, choose: nearest, takes: 10..30 min}

tasks:
  - {name: Clerk, methods: [{do: [Sleep, Work, Relax, Clerk]}]}
  - {name: Hauler, methods: [{do: [-Night, Rise, Haul, Relax, Hauler]}]}
  - {name: Smith, methods: [{do: [Sleep, Smelt, Relax, Smith]}]}
  - {name: Haul, until: Night, methods: [{do: Deliver}, {do: Dig}, {do: Sweep}]}
  - {name: Smelt, until: Night, methods: [{do: Forge}, {do: Sweep}]}

deciders:
  - name: Needs
    desires: [{goal: Fed, when: Awake}]

entries: [{name: Town, speed: "normal 5, 0.5"}]
