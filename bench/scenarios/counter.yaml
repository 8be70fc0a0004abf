# An M/M/1 queue with a fine tick, in which nearly every tick is empty.
throng: 1
name: Counter
tick: 0.01

actions:
  - {name: Order, takes: exponential 2}

areas:
  - {name: Counter, action: Order, capacity: 1}

entries:
  - {name: Street, goals: Order, rate: 0.45}
