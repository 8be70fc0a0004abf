# The station of station.yaml with its places: two ticket booths, a gate, six
# waiting areas and twelve platforms. Booths and doors grow with the crowd but
# the floor does not, so try --set crowd=1000000 --set walking=false.
throng: 1
name: Train station with areas

parameters:
  crowd: 600
  walking: true
  scale: <crowd / 600>
  outside: <floor(crowd / 10)>
  aboard: <floor(crowd / 60)>

tables:
  sides:
    - {first: 1, last: 6, y: 0..15}
    - {first: 7, last: 12, y: 35..50}

# Each train stops for 40 s in every two minutes, and is announced 30 s before.
globals:
  - {name: Train<p>Almost, for: p in 1..12, timer: [<4*p>, 70, <50 - 4*p>]}
  - {name: Train<p>Here, for: p in 1..12, timer: [<4*p + 30>, 40, <50 - 4*p>]}

actions:
  - name: BuyTicket
    needs: Outside, -HasTicket, HasMoney
    gives: HasTicket, -HasMoney
    takes: 2..6
  - name: EnterGate
    needs: Outside, HasTicket
    gives: InsideStation, -Outside
    takes: 1..2
  - name: WaitInHall
    needs: InsideStation
    awaits: Train<1..12>Almost
    takes: 2..8
  - name: GoToPlatform<p>
    for: p in 1..12
    needs: InsideStation, Train<p>Almost
    gives: AtPlatform<p>
  - name: WaitAtPlatform<p>
    for: p in 1..12
    needs: AtPlatform<p>
    awaits: Train<p>Here
    takes: 2..4
  - name: BoardTrain<p>
    for: p in 1..12
    needs: AtPlatform<p>
    while: Train<p>Here
    gives: Boarded<p>
    takes: 0.5..2
  - name: WaitOnTrain<p>
    for: p in 1..12
    needs: OnTrain<p>
    awaits: Train<p>Here
    takes: 2..4
  - name: LeaveStation<p>
    for: p in 1..12
    needs: OnTrain<p>, Train<p>Here
    gives: Left<p>, -OnTrain<p>

floor:
  walking: <walking>
  parts:
    - at: 0..20, 0..50 # The forecourt.
    - at: 20..22, 21..29 # The gate.
    - at: 22..84, 15..35 # The concourse.
    - for: rows of sides, p in <first>..<last>
      at: <10*(p - first) + 24>..<10*(p - first) + 32>, <y>
    - at: 84..90, 18..32 # The way out.
  ground:
    - {at: [20..22, 21..29], way: east}

areas:
  - name: Booth<b>
    for: b in 1..2
    action: BuyTicket
    at: 15..19, <20*b - 7>..<20*b - 3>
    capacity: <ceil(4 * scale)>
  - name: Gate
    action: EnterGate
    at: 20..22, 21..29
    flow: <5 * scale>
  - name: Hall<h>
    for: h in 1..6
    action: WaitInHall
    at: <10*h + 14>..<10*h + 22>, 18..32
  - name: Platform<p>
    for: rows of sides, p in <first>..<last>
    action: GoToPlatform<p>, WaitAtPlatform<p>, BoardTrain<p>, WaitOnTrain<p>
    at: <10*(p - first) + 24>..<10*(p - first) + 32>, <y>
  - name: Exit
    action: LeaveStation<1..12>
    at: 88..90, 18..32

entries:
  - name: Entrance
    at: 0..14, 12..50
    goals: Boarded<1..12>
    states: 50, HasMoney, Outside | 50, HasTicket, Outside
    agents: <outside>
    rate: <2 * scale>
  - name: Concourse
    at: 24..82, 16..34
    goals: Boarded<1..12>
    states: 1, InsideStation
    agents: <crowd - outside - 12 * aboard>
  - name: Train<p>
    for: rows of sides, p in <first>..<last>
    at: <10*(p - first) + 24>..<10*(p - first) + 32>, <y>
    goals: Left<p>
    states: 1, OnTrain<p>
    agents: <aboard>
    rate: <0.25 * scale>
