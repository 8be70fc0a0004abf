# Forty errands that backtrack a little. An agent would walk to each shop and
# collect its parcel, but the second step fails where it has reserved none.
throng: 1
name: Forty errands, with local backtracking

actions:
  - name: WalkToShop<e>
    for: e in 1..40
  - name: Collect<e>
    for: e in 1..40
    needs: Reserved<e>
    gives: Done<e>
  - name: Order<e>
    for: e in 1..40
    gives: Done<e>

tasks:
  - name: Errand<e>
    for: e in 1..40
    methods:
      - needs: Done<e>
        do: []
      - do: WalkToShop<e>, Collect<e>
      - do: Order<e>
  - name: Day
    methods:
      - do: Errand<1..40>

entries:
  - name: Home
    goals: Day
    chances:
      Done<1..40>: 0.5
      Reserved<1..40>: 0.5
    agents: 1000
