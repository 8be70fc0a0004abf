# Forty errands that backtrack a long way. The first way to run each spends the
# cash, and half of the agents find at the day's last step that the bus needs it.
throng: 1
name: Forty errands, with far backtracking

actions:
  - name: PayCash<e>
    for: e in 1..40
    needs: HasCash
    gives: Done<e>, -HasCash
  - name: PayByCard<e>
    for: e in 1..40
    gives: Done<e>
  - name: WalkHome
    needs: LivesNear
  - name: TakeBus
    needs: HasCash
    gives: -HasCash

tasks:
  - name: Errand<e>
    for: e in 1..40
    methods:
      - needs: Done<e>
        do: []
      - do: PayCash<e>
      - do: PayByCard<e>
  - name: GoHome
    methods:
      - do: WalkHome
      - do: TakeBus
  - name: Day
    methods:
      - do: Errand<1..40>, GoHome

entries:
  - name: Home
    goals: Day
    states: 1, HasCash
    chances:
      Done<1..40>: 0.5
      LivesNear: 0.5
    agents: 1000
