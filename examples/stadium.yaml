# Fans come in over ten minutes and each claim a seat. A wave goes round the
# stands twice. At half-time some fetch a snack and come back to the same seat,
# and after the final whistle all set off within a minute. Try --seconds 2400.
throng: 1
name: Stadium
starts: 14:45

parameters:
  fans: 2000
  walking: true
  by_train: <floor(fans / 10)>

tables:
  stands: # Clockwise, around a pitch from 0, 0 to 100, 60.
    - {stand: A, x: 0..48, y: 65..80}
    - {stand: B, x: 52..100, y: 65..80}
    - {stand: C, x: 105..120, y: 0..60}
    - {stand: D, x: 52..100, y: -20..-5}
    - {stand: E, x: 0..48, y: -20..-5}
    - {stand: F, x: -20..-5, y: 0..60}
  corners:
    - {corner: West, x: -20, y: -20}
    - {corner: East, x: 112, y: -20}

actions:
  - {name: ShowTicket, takes: 2..4, choose: nearest}
  - {name: Watch, takes: 2 h, choose: least crowded}
  - {name: Cheer, takes: 2 s}
  - {name: BuySnack, takes: "empirical 8, 10, 10, 12, 15, 30", choose: nearest, patience: 2 min}
  - {name: GoHome, choose: nearest}

tasks:
  - name: Attend
    methods:
      - do: ShowTicket, Watch
  - name: Snack
    methods:
      - do: BuySnack
      - do: []

floor:
  walking: <walking>
  parts:
    - at: -25..135, -60..-26 # Outside the fence.
    - shape: POLYGON ((-25 -24, 125 -24, 125 85, -25 85, -25 -24), (0 0, 100 0, 100 60, 0 60, 0 0))
    - for: rows of corners
      at: <x>..<x + 8>, <y - 6>..<y - 4>
  ground: # People keep to the gangways rather than cross the seats.
    - for: rows of stands
      at: <x>, <y>
      cost: 2

areas:
  - name: Turnstiles<corner>
    for: rows of corners
    action: ShowTicket
    at: <x>..<x + 8>, <y - 6>..<y - 4>
    capacity: <ceil(fans / 300)>
  - name: Stand<stand>
    for: rows of stands
    action: Watch, Cheer
    at: <x>, <y>
    capacity: <ceil(fans / 5)>
    keeps: true
  - name: Kiosk<corner>
    for: rows of corners
    action: BuySnack
    at: <x>..<x + 8>, 70..76
    capacity: <ceil(fans / 250)>
  - name: Exit<corner>
    for: rows of corners
    action: GoHome
    at: <x>..<x + 8>, <y - 2>..<y>
    flow: <fans / 250>

entries:
  - name: Street
    at: -20..120, -45..-35
    goals: Attend
    groups: {1: 3, 2: 4, 3..4: 1}
    rates:
      14:45: <(fans - 2 * by_train) / 10 min>
      14:55: 0
  - name: Railway
    at: 110..130, -60..-48
    goals: Attend
    timetable: {14:47: <by_train>, 14:52: <by_train>}
    delay: 0..90

events:
  - name: Wave<lap>
    for: lap in 1..2
    at: 15:02 + <30 * lap>
    in: StandA, StandB, StandC, StandD, StandE, StandF
    stagger: 5 s
    share: 0.8
    goal: Cheer
    then: resume
  - name: HalfTime
    at: 15:05
    share: 0.1
    goal: Snack
    then: resume
  - name: FinalWhistle
    at: 15:15
    goal: GoHome
    delay: 0..1 min
