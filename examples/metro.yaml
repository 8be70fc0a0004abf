# A metro interchange in the rush hour. Level 1 is the street, the ticket hall and, behind the gates,
# the concourse. Level 0 has a platform for each of two lines. People come in from the street, leave
# for it, or change lines by way of the concourse. docs/stations.md goes through the results.
#
#   throng run examples/metro.yaml --set gates_out=3
throng: 1
name: Metro interchange
starts: 08:00

parameters:
  gates_in: 4
  gates_out: 5
  escalators_up: 1 # From the Red platform, which has room for 2.
  alighting: 200 # From each Red train.
  entering: 40 # From the street, a minute.

floor:
  parts:
    - {level: 1, at: [0..6, 0..34]} # The street,
    - {level: 1, at: [6..7, 3..8]} # its two doors,
    - {level: 1, at: [6..7, 26..31]}
    - {level: 1, at: [7..40, 0..34]} # and the ticket hall and the concourse.
    - {at: [50..120, 0..13]} # The Red platform.
    - {at: [50..120, 21..34]} # The Blue platform.
  escalators:
    - name: RedUp<e>
      for: e in 1..<escalators_up>
      from: [50..51.5, <2*e+1>..<2*e+2>]
      to: [38.5..40, <2*e+1>..<2*e+2>]
    - {name: RedDown, from: [38.5..40, 9..10], to: [50..51.5, 9..10], from_level: 1, to_level: 0}
    - {name: BlueUp, from: [50..51.5, 30..31], to: [38.5..40, 30..31], speed: 0.75}
  stairs:
    - {name: BlueStairs, from: [50..51.5, 24..27], to: [38.5..40, 24..27]}
  lifts:
    - {name: RedLift, from: [56..58, 11..13], to: [38..40, 13..15], step_free_only: true}
    - {name: BlueLift, from: [56..58, 21..23], to: [38..40, 19..21], step_free_only: true}

gate_lines:
  - name: Gates
    action: Tap
    level: 1
    from: 20, 34
    to: 20, 0
    gates: <gates_in + gates_out>
    way: east
    reversed: <gates_out>

vehicles:
  - name: Red
    action: BoardRed
    from: 60, 0
    to: 120, 0
    doors: 8
    every: 3 min
    first: 08:01
    last: 08:16
    dwell: 45 s
    capacity: 600
    staying: 480
    alighting: <alighting>
    goals: {Leave: 4, BoardBlue: 1}
    kinds: {Commuter: 49, StepFree: 1}
  - name: Blue
    action: BoardBlue
    from: 60, 34
    to: 120, 34
    doors: 8
    every: 3 min
    first: 08:02:30
    last: 08:21
    dwell: 30 s
    capacity: 600
    staying: 450
    alighting: 60
    goals: Leave
    kinds: {Commuter: 49, StepFree: 1}

kinds:
  - {name: Commuter, speed: "normal 1.35, 0.2"}
  - {name: StepFree, speed: 0.8..1.1, radius: 0.28, step_free: true}

actions:
  - {name: Tap, takes: 2, choose: least time}
  - {name: BoardRed}
  - {name: BoardBlue}
  - {name: WalkOff}

tasks:
  - {name: TakeRed, methods: [{do: [Tap, BoardRed]}]}
  - {name: TakeBlue, methods: [{do: [Tap, BoardBlue]}]}
  - {name: Leave, methods: [{do: [Tap, WalkOff]}]}

areas:
  - {name: StreetSouth, action: WalkOff, level: 1, at: [0..3, 0..1]}
  - {name: StreetNorth, action: WalkOff, level: 1, at: [0..3, 33..34]}

entries:
  - name: Street
    level: 1
    at: 0..2, 10..24
    rates:
      08:00: <entering>/min
      08:12: 0
    goals: [TakeRed, TakeBlue]
    kinds: {Commuter: 49, StepFree: 1}

measures:
  - {name: ThroughGates, level: 1, line: "LINESTRING (20 0, 20 34)", window: 1 min} # Forward is in.
  - {name: BehindGates, level: 1, at: [21..27, 10..24]}
  - {name: EscalatorFoot, at: [50..56, 0..8]}
