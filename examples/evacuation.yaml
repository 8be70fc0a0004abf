# An exhibition hall of 60 by 40 m is cleared. At the alarm the fire doors open,
# and visitors, after some hesitation, hurry to the door that gets them out
# soonest. Then smoke blocks the east door. Wardens check the rooms first.
throng: 1
name: Evacuation

parameters:
  visitors: 900
  walking: true
  alarm: 1 min
  door_flow: 1.3 # People a second, for each metre of width.

globals:
  - name: Alarm

kinds:
  - {name: Visitor, groups: 1..3, speed: "lognormal 1.2, 0.2"}
  - {name: Warden, speed: 1.4}

actions:
  - {name: Look, takes: 20..90, choose: least crowded}
  - {name: CheckRoom, takes: 20..40, choose: least crowded}
  - {name: GoOut, gives: Safe, choose: least time}

tasks:
  - name: Visit
    methods:
      - do: Look, Visit
  - name: Sweep
    methods:
      - do: CheckRoom, Safe

floor:
  walking: <walking>
  shape: exhibition-hall.wkt
  radius: 0.18..0.22

areas:
  - name: Stand<x><y>
    for: x in 1..4, y in 1..2
    action: Look
    at: <13*x - 8>..<13*x + 2>, <14*y - 6>..<14*y + 4>
  - name: Room<r>
    for: r in 1..2
    action: CheckRoom
    at: <40*r - 35>..<40*r - 25>, 35..40
  - name: MainDoor
    action: GoOut
    shape: POLYGON ((29 -2, 31 -2, 31 -1, 29 -1, 29 -2))
    flow: <2 * door_flow>
  - name: WestDoor
    action: GoOut
    shape: POLYGON ((-2 19, -1 19, -1 20.5, -2 20.5, -2 19))
    flow: <1.5 * door_flow>
    closed: true
  - name: EastDoor
    action: GoOut
    shape: POLYGON ((61 19, 62 19, 62 20.5, 61 20.5, 61 19))
    flow: <1.5 * door_flow>
    closed: true
  - name: LoadingBay
    action: GoOut
    shape: POLYGON ((28 41, 32 41, 32 42, 28 42, 28 41))
    flow: <4 * door_flow>
    closed: true

entries:
  - name: Inside
    at: 2..58, 2..34
    goals: Visit
    kinds: Visitor
    agents: <visitors>
  - name: Street
    at: 26..34, 1..4
    goals: Visit
    kinds: Visitor
    rate: 30/min
  - name: Office
    at: 2..6, 2..6
    kinds: Warden
    agents: 4

events:
  - name: Fire
    at: <alarm>
    set: Alarm
    open: WestDoor, EastDoor
    close: Street
  - when: Alarm
    who: Visitor
    goal: Safe
    delay: lognormal 20, 10
    speed_factor: 1.2
  - when: Alarm
    who: Warden
    goal: Sweep
  - name: Smoke
    at: <alarm> + 1 min
    close: EastDoor
  - name: Crush
    count: MainDoor >= 10
    open: LoadingBay

measures:
  - {name: MainExit, line: "LINESTRING (28 0, 32 0)"}
  - {name: MainApproach, at: [27..33, 0..4]}
