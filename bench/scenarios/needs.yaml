# People at work, whose three needs grow until one sends them on an errand of two steps. At any
# time a few are changing their minds.
throng: 1
name: Needs

parameters:
  pace: 1

attributes:
  - {for: "need in Hunger, Thirst, Tiredness", name: <need>, starts: 0..0.8, range: 0..1}
  - {for: "axis in X, Y", name: <axis>, starts: 0..1000}
  - Danger

fields: [Fire]

rules:
  - Hunger += <pace> * dt * (0.004 - doing(Eat))
  - Thirst += <pace> * dt * (0.006 - doing(Drink))
  - Tiredness += <pace> * dt * (0.002 - doing(Rest))

actions:
  - {name: Work, takes: host}
  - {for: "step in Go, Eat, Drink, Rest, Flee", name: <step>, takes: 1..2}

tasks:
  - {for: "step in Eat, Drink, Rest", name: GoAnd<step>, methods: [{do: [Go, <step>]}]}

deciders:
  - name: Needs
    desires:
      - {goal: Flee, when: Danger > 0.5, priority: 2}
      - {goal: GoAndEat, when: Hunger > 0.8, until: Hunger < 0.1, priority: Hunger}
      - {goal: GoAndDrink, when: Thirst > 0.8, until: Thirst < 0.1, priority: Thirst}
      - {goal: GoAndRest, when: Tiredness > 0.8, until: Tiredness < 0.1, priority: Tiredness}

entries:
  - {name: Town, goals: Work, agents: 1}
