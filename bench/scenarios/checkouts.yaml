# Shoppers keep coming back to the shortest of ten thousand queues.
throng: 1
name: Checkouts
tick: 1

actions:
  - {name: Gather, takes: exponential 3300}
  - {name: CheckOut, takes: exponential 30, choose: shortest queue}

tasks:
  - {name: Shop, methods: [{do: [Gather, CheckOut, Shop]}]}

areas:
  - {name: Checkout<i>, for: i in 1..10000, action: CheckOut, capacity: 1}

entries:
  - {name: Doors, goals: Shop, agents: 1000000}
