# A morning's departures, one for each row of airport-gates.csv. Passengers
# check in by class, pass security, pass the time until their flight is called,
# and take the shuttle to the pier. The last has left after --seconds 10800.
throng: 1
name: Airport
tick: 1
starts: 06:00

parameters:
  desks: 4
  lanes: 2
  walking: true

tables:
  flights: airport-gates.csv

facts:
  - {name: Bags, range: 0..3}
  - {name: Money, range: 0..20}

kinds:
  - name: Business
    states: 2, Money = 20 | 1, Money = 20, Bags = 1
    speed: 1.3..1.6
  - name: Economy
    states: 1, Money = 8 | 2, Money = 8, Bags = 1 | 1, Money = 3, Bags = 2
    groups: {1: 5, 2: 3, 3..5: 1}
    speed: triangular 0.8, 1.2, 1.4

actions:
  - name: CheckInBusiness
    needs: Business
    gives: HasPass
    takes: lognormal 40, 10
    extras: {Bags: 15 s}
  - name: CheckInEconomy
    gives: HasPass
    takes: lognormal 40, 15
    extras: {Bags: 15 s}
    per_member: 10 s
    choose: shortest queue
  - name: PassSecurity
    needs: HasPass
    gives: Airside
    takes: triangular 15, 25, 60
    choose: least time
  - name: BuyCoffee
    needs: Money >= 4
    gives: Money -= 4
    takes: 30..60
    patience: 3 min
  - {name: Browse, takes: 2..6 min}
  - {name: Work, needs: Business, takes: 5..10 min}
  - {name: RideShuttle, needs: Airside, takes: 90 s}
  - {name: Board<flight>, for: rows of flights, takes: 5 s}

tasks:
  - name: PassTime<flight>
    for: rows of flights
    until: <departs> - 40 min
    choose: weight
    methods:
      - {do: Browse, weight: 2}
      - {do: BuyCoffee}
      - {do: Work, weight: 6}
  - name: Fly<flight>
    for: rows of flights
    methods:
      - do: Airside, PassTime<flight>, RideShuttle, Board<flight>

# The pier is upstairs.
floor:
  walking: <walking>
  parts:
    - at: 0..35, 0..<4*desks + 26>
    - {for: n in 1..<lanes>, at: [35..43, <5*n + 10>..<5*n + 13>]}
    - at: 43..80, 0..<5*lanes + 30>
    - at: 80..100, 12..23
    - {at: [98..200, 14..40], level: 1}
  escalators:
    - {from: [94..96, 16..18], to: [102..104, 16..18], to_level: 1}
  lifts:
    - {from: [96..99, 20..23], to: [99..102, 20..23], to_level: 1}

areas:
  - name: BusinessDesk
    action: CheckInBusiness
    at: 20..23, 2..5
    capacity: 1
  - name: Desk<d>
    for: d in 1..<desks>
    action: CheckInEconomy
    at: 20..23, <4*d + 4>..<4*d + 7>
    capacity: 1
    counts_groups: true
  - name: Lane<n>
    for: n in 1..<lanes>
    action: PassSecurity
    at: 35..43, <5*n + 10>..<5*n + 13>
    capacity: 3
    priority: Business
  - {name: Shops, action: Browse, shape: "POLYGON ((48 24, 76 24, 76 40, 56 40, 48 32, 48 24))"}
  - {name: Cafe, action: BuyCoffee, at: [48..58, 0..8], capacity: 4}
  - {name: Lounge, action: Work, at: [62..76, 0..10], capacity: 60}
  - name: Shuttle
    action: RideShuttle
    at: 80..92, 15..20
    capacity: 80
    batch: {every: 3 min}
  - name: Gate<gate>
    for: rows of flights
    action: Board<flight>
    at: <x>..<x + 20>, 24..40
    level: 1
    flow: 15/min
    closed: true
    when_closed: wait

entries:
  - name: Kerb<flight>
    for: rows of flights
    at: 0..4, 0..40
    goals: Fly<flight>
    kinds: {Business: 1, Economy: 5}
    rates:
      <departs> - 2 h: <passengers>/h
      <departs> - 1 h: 0

events:
  - name: Open<gate>
    for: rows of flights
    at: <departs> - 25 min
    open: Gate<gate>
