# Workers for a host to meddle with: tiring one interrupts its work, and every job has a fallback.
throng: 1
name: Shifts

facts: Tired

actions:
  - {name: Dig, while: -Tired, takes: 1..5}
  - {name: Carry, while: -Tired, takes: 1..5}
  - {name: Sit, takes: 1..2}
  - {name: Doze, takes: 1..2}

tasks:
  - name: Live
    methods:
      - do: Dig, Carry, Live
      - do: Sit, Live
      - do: Doze, Live
