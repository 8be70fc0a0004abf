# Everyone has a few long things to do, so about 15 in a million are due in a tick.
throng: 1
name: Town

actions:
  - {name: Sleep, takes: 0..4 h}
  - {name: Eat, takes: 15..45 min}
  - {name: Study, takes: 2..4 h}

tasks:
  - {name: Live, methods: [{do: [Sleep, Eat, Study, Live]}]}

entries:
  - {name: Homes, goals: Live, agents: 1000000}
