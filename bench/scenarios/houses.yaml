# Each agent goes to a house and stays there. The row adds the houses.
throng: 1
name: Houses
tick: 1

actions:
  - {name: Stay, takes: 100 h}

entries:
  - {name: Town, goals: Stay, agents: 1000}
