throng: 1
tick: 1
starts: 06:00
targets: Home, Job
facts: [{name: Money, range: 0..500}]
attributes: [{name: Hunger, starts: 0..1}]
globals: [{name: Wage, value: 2}]
kinds: [{name: Adult}, {name: Child}]
actions:
  - {name: Sleep, target: Home, gives: Rested, takes: {formula: "mod(-time_of_day, 7)", typical: 3}}
  - {name: Drive, target: Job, needs: HasCar, gives: AtWork, takes: "normal 2, 0.5", do: Hunger += Wage}
  - {name: Haul, crew: 2, consumes: {Ore: 2}, produces: Bar, needs: Wage > 1, keeps_progress: true}
tasks:
  - {name: Day, choose: score, methods: [{do: [Haul, Sleep], score: Hunger}, {do: Drive, score: 1}]}
areas:
  - {name: House<i>, for: i in 1..3, action: [Sleep, Drive, Haul], holds: 2, stock: {Ore: 4}, at: [<i>, 0]}
events: [{at: 3, set: Wage -= 1.5}, {at: 5, goal: Day, queue: true}]
entries: [{name: Town, goals: {Day: 3, Sleep: 1}, agents: 4, population: people.csv}]
