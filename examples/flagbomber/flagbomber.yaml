# The deciders of Ledet and Kristensen's Flagbomber game: their hierarchy once for each traversal,
# and one flat diagram of the same evidence. evidence.c sets these facts from what a player sees.
throng: 1
name: Flagbomber
host: build/examples/flagbomber
tick: 1

facts:
  - PlaysFull, PlaysEvents, PlaysSlots, PlaysFlat, Hidden, FoeStill
  - {for: "node in Health, FoeHealth, Distance", name: <node>, range: 0..3}
  - {for: "side in North, South, East, West", name: Way<side>, range: 0..2}
  - {for: "side in North, South, East, West", name: Cover<side>, range: 0..2}

actions:
  - {for: "move in North, South, East, West, Hit, Wait", name: <move>, takes: host}

deciders:
  - for: t in Full, Events, Slots
    name: <t> Strategy
    when: Plays<t>
    traversal: <t>
    slots: 1, 2, 3
    diagram: strategy.net
    options:
      - {name: offensive, goal: <t> Offence}
      - {name: defensive, goal: <t> Defence}

  - for: t in Full, Events, Slots
    name: <t> Offence
    diagram: offence.net
    options:
      - {name: hunt, goal: <t> hunt}
      - {name: fight, goal: <t> fight}

  - for: t in Full, Events, Slots
    name: <t> Defence
    diagram: defence.net
    options:
      - {name: flee, goal: <t> flee}
      - {name: hide, goal: <t> hide}

  - for: t in Full, Events, Slots, leaf in hunt, fight, flee, hide
    name: <t> <leaf>
    diagram: <leaf>.net

  - name: Flat
    when: PlaysFlat
    diagram: flat.net
