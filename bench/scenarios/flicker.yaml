# A global that flips in every tick. A tenth of the crowd is interrupted by it, a tenth is stuck for
# a reason that involves it, and the rest stroll about and never read it.
throng: 1
name: Flickering lamp

facts: HasKey

globals:
  - {name: Lit, timer: [0.1, 0.1]}

actions:
  - {name: Stroll, takes: 2..8}
  - {name: Rest, takes: 1..3}
  - {name: Grope, awaits: Lit, takes: 1}
  - {name: Read, while: Lit, gives: Informed, takes: 2}
  - {name: Unlock, needs: [HasKey, Lit], gives: Inside}

tasks:
  - {name: Roam, methods: [{do: [Stroll, Rest, Roam]}]}

entries:
  - {name: Strollers, goals: Roam, agents: 800}
  - {name: Readers, goals: Informed, agents: 100}
  - {name: LockedOut, goals: Inside, agents: 100}
