# An evening in a field of 200 by 120 m. People roam among the stages until
# closing time, drink and find a toilet as they need to, shelter from a shower,
# and leave by bus.
# The last has gone after --seconds 7200.
throng: 1
name: Festival
tick: 0.5
starts: 21:00

parameters:
  crowd: 1000
  closes: 22:00
  taps: <ceil(crowd / 100)>

facts:
  - Rode
  - {name: Tokens, range: 0..9}

globals:
  - name: Rain
  - name: Closing
  - {name: WheelStopped, timer: [4 min, 1 min]}

actions:
  - name: ShowTicket
    gives: Inside
    takes: 2..5
    extras: {HasBag: 6 s}
  - {name: Dance, takes: 4..10 min}
  - {name: Listen, takes: 4..10 min}
  - name: BuyDrink
    needs: Tokens >= 2
    gives: Tokens -= 2, Drank
    takes: lognormal 20, 8
    choose: weight
    patience: 4 min
  - {name: DrinkWater, gives: Drank, takes: 10..20}
  - name: UseToilet<side>
    for: side in West, East
    gives: Relieved
    takes: exponential 45
  - {name: RideWheel, needs: -Rode, takes: 3 min, patience: 10 min}
  - {name: Shelter, awaits: -Rain, takes: 10 min, choose: nearest}
  - {name: TakeBus, takes: 30 s}

tasks:
  - name: Evening
    methods:
      - do: ShowTicket, Roam, TakeBus
  - name: Roam
    until: <closes>
    choose: weight
    methods:
      - {do: Music, weight: 6}
      - {do: RideWheel, weight: 0.5}
  - name: Music
    choose: crowding
    methods: [{do: Dance}, {do: Listen}]
  - name: Drink
    methods: [{do: BuyDrink}, {do: DrinkWater}]
  - name: Toilet
    choose: distance
    methods: [{do: UseToiletWest}, {do: UseToiletEast}]

cycle: 2 s

attributes:
  - {for: "need in Thirst, Bladder", name: <need>, starts: 0..0.6, range: 0..2}

rules:
  - Thirst += (1 + doing(Dance)) * dt / 3000
  - Bladder += dt / 9000
  - {when: Drank, do: Thirst = 0; Bladder += 0.3; Drank = false}
  - {when: Relieved, do: Bladder = 0; Relieved = false}

deciders:
  - name: Needs
    when: Inside
    margin: 0.3
    desires:
      - goal: Drink
        when: Thirst > 0.7 and not (Closing or doing(RideWheel))
        until: Thirst < 0.1
        priority: Thirst
      - goal: Toilet
        when: Bladder > 0.7 and not (Closing or doing(RideWheel))
        until: Bladder < 0.1
        priority: Bladder

areas:
  - {name: Gate, action: ShowTicket, at: [94..106, 0..3], capacity: <taps>}
  - name: MainStage
    action: Dance
    shape: POLYGON ((70 80, 130 80, 115 110, 85 110, 70 80))
  - {name: FolkStage, action: Listen, at: [10..40, 80..105]}
  - {name: BigBar, action: BuyDrink, at: [130..150, 50..56], capacity: <taps>, weight: 3}
  - {name: SmallBar, action: BuyDrink, at: [50..58, 50..56], capacity: 2, longest_queue: 10}
  - {name: Fountain, action: DrinkWater, at: [96..104, 50..54], capacity: <taps>}
  - {name: ToiletsWest, action: UseToiletWest, at: [2..6, 30..55], capacity: <2 * taps>}
  - {name: ToiletsEast, action: UseToiletEast, at: [194..198, 30..55], capacity: <2 * taps>}
  - name: Wheel
    action: RideWheel
    at: 165..180, 85..100
    capacity: 40
    batch: {least: 10, when: WheelStopped}
  - name: Tent<t>
    for: t in 1..2
    action: Shelter
    at: <110*t - 80>..<110*t - 50>, 15..35
  - name: BusStop
    action: TakeBus
    at: 115..135, -12..-6
    capacity: <ceil(crowd / 8)>
    batch: {every: 2 min}

entries:
  - name: CarPark
    at: 60..110, -30..-10
    goals: Evening
    states: 1, Tokens = 2 | 2, Tokens = 5 | 1, Tokens = 9
    chances: {HasBag: 0.3}
    agents: <floor(0.4 * crowd)>
    delay: 0..3 min
    rates:
      21:00: <0.6 * crowd / 20 min>
      21:20: 0

events:
  - {name: Shower, at: 21:30, set: Rain}
  - {name: Dry, at: 21:38, set: -Rain}
  - when: Rain
    in: MainStage, FolkStage
    share: 0.7
    goal: -Rain
    then: resume
  - name: MoreStaff
    count: BigBar >= <taps + 5>
    capacity: {BigBar: <2 * taps>}
  - name: HandStamp
    enters: Wheel
    set: Rode
  - {name: LastOrders, at: <closes> - 10 min, close: [BigBar, SmallBar]}
  - {name: Close, at: <closes>, set: Closing}
