# A wide domain: 500 facts and 2,000 actions. Each of 50 crafts has 10 grades, and each grade can
# be reached in four ways, two of which draw on the craft next door.
throng: 1
name: Guilds

parameters:
  crafts: 50

actions:
  - {name: Enrol<c>, for: c in 1..<crafts>, gives: Craft<c>Grade1, takes: 1..5}
  - {name: Inherit<c>, for: c in 1..<crafts>, needs: Craft<c>Grade10, gives: Craft<c>Grade1}
  - {name: Watch<c>, for: c in 1..<crafts>, needs: Craft<c>Grade2, gives: Craft<c>Grade1}
  - {name: Buy<c>, for: c in 1..<crafts>, needs: Craft<c>Grade5, gives: Craft<c>Grade1}
  - name: Transfer<c>To<g>
    for: c in 1..<crafts>, g in 2..10
    needs: Craft<c>Grade<g-1>, Craft<c + 1 - crafts * floor(c / crafts)>Grade1
    gives: Craft<c>Grade<g>
    takes: 1..3
  - name: Swap<c>To<g>
    for: c in 1..<crafts>, g in 2..10
    needs: Craft<c + 1 - crafts * floor(c / crafts)>Grade<g-1>
    gives: Craft<c>Grade<g>, -Craft<c + 1 - crafts * floor(c / crafts)>Grade<g-1>
    takes: 2..4
  - name: Practise<c>To<g>
    for: c in 1..<crafts>, g in 2..10
    needs: Craft<c>Grade<g-1>
    gives: Craft<c>Grade<g>
    takes: exponential 4
  - name: Cram<c>To<g>
    for: c in 1..<crafts>, g in 2..10
    needs: Craft<c>Grade1
    gives: Craft<c>Grade<g>, -Craft<c>Grade1
    takes: lognormal 9, 3

entries:
  - name: Town
    goals: Craft<1..<crafts>>Grade10
    chances:
      Craft<1..<crafts>>Grade<1..4>: 0.1
    agents: 1000
