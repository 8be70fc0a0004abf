# The residents of Adam and Gaudou's bushfire model, with the parameters in figure 3 of Sim and
# others' "Autonomous Agents in 3D Crowd Simulation Through BDI Architecture". fires.c is the fire.
throng: 1
name: Bushfire
host: build/examples/bushfire --view
tick: 1

parameters:
  # The program reads these.
  town_size: 50
  town_residents: 100
  last_tick: 500
  first_fires: 20
  most_fires: 70
  first_intensity: 2
  most_intensity: 15
  grow_chance: 0.5
  shrink_chance: 0.1
  spread_chance: 0.4
  defence_radius: 1
  # The rules below read these.
  damage: 2
  injury: 3
  most_health: 300
  most_resistance: 300
  protection: 0.001
  least_protection: 1
  fire_ready: 150
  awareness_radius: 7
  detection: 1
  preparation: 10
  fighting: 15
  overconfidence: 0.7
  motive_rate: 0.2
  ability_rate: 0.01
  decide_chance: 0.1

facts:
  - Aware, Stays, Goes, Fought, Steers, Trapped, Dead, Safe
  - FireNorth, FireSouth, FireEast, FireWest

attributes:
  - TownX
  - TownY
  - {for: "axis in X, Y", name: <axis>, starts: 0..<town_size>, range: 0..<town_size>}
  - {name: Health, starts: 100..200, range: 0..<most_health>}
  - {name: Resistance, starts: 100..200, range: 0..<most_resistance>}
  - for: trait in Ability, EscapeSkill, BaseMotive, EscapeMotive
    name: <trait>
    starts: 0..1
    range: 0..1
  - {for: "belief in Danger, FeltAbility, DefenceMotive", name: <belief>, range: 0..1}
  - {for: "amount in Heat, Near, Harm, Effort, Shelter", name: <amount>}

fields: [Fire]

tables:
  sides:
    - {side: North, east: 0, north: 1}
    - {side: South, east: 0, north: -1}
    - {side: East, east: 1, north: 0}
    - {side: West, east: -1, north: 0}

senses:
  - &fire {sets: Heat, field: Fire, x: TownX + X, y: TownY + Y}
  - {<<: *fire, sets: Near, radius: <defence_radius>, chance: Stays or Goes}
  - <<: *fire
    sets: Danger
    measure: felt
    radius: <awareness_radius>
    chance: <detection> * Ability
  - <<: *fire
    for: rows of sides
    sets: Fire<side>
    chance: Heat > 0 and doing(Defend)
    view: 90
    facing_x: <east>
    facing_y: <north>

rules:
  - when: time = 0
    do: FeltAbility = Ability * (1 + <overconfidence>)

  # Harm. A house shields those who are still in it.
  - Harm = random() * Heat * <injury>
  - when: not doing(Escape)
    do:
      - Resistance -= random() * Heat * <damage>
      - Harm /= floor(Resistance * <protection>) + <least_protection>
  - Health -= Harm
  - Dead = Dead or Health == 0

  # Acts. The program takes Effort off each fire within the defence radius.
  - when: doing(PrepareToDefend) or doing(PrepareToEscape)
    do:
      - Resistance += random() * <preparation> * Ability
      - Health += random() * <preparation> * Ability
  - Effort = doing(Defend) * random() * <fighting> * Ability
  - when: doing(Escape)
    do:
      - Shelter = if(X + Y < <town_size>, 0, <town_size>)
      - Steers = random() < EscapeSkill
      - X += if(Steers, clamp(Shelter - X, -1, 1), floor(3 * random()) - 1)
      - Y += if(Steers, clamp(Shelter - Y, -1, 1), floor(3 * random()) - 1)
      - Safe = X == Shelter and Y == Shelter

  # Beliefs and motives. Each moves a share of the way towards 1 or 0.
  - Trapped = Heat > 0 and FireNorth and FireSouth and FireEast and FireWest
  - when: not Fought
    do: DefenceMotive = (FeltAbility + BaseMotive) / 2
  - when: doing(Defend)
    do:
      - Fought = true
      - FeltAbility += <ability_rate> * ((Effort > <fighting> * FeltAbility / 2) - FeltAbility)
      - DefenceMotive += <motive_rate> *
        ((Health * <fighting> * FeltAbility / 2 >= Near * Harm) - DefenceMotive)
  - when: Aware
    do: EscapeMotive += <motive_rate> * ((Danger > 0.5) - EscapeMotive)
  - {when: Trapped, do: DefenceMotive = 1; EscapeMotive = 0}
  - {when: Resistance = 0, do: DefenceMotive = 0; EscapeMotive = 1}

  - when: doing(Hesitate) and random() < <decide_chance>
    do:
      - Stays = random() < DefenceMotive
      - Goes = not Stays and random() < EscapeMotive
  - Aware = Aware or Danger > 0

actions:
  - for: state in CarryOn, Hesitate, PrepareToDefend, Defend, PrepareToEscape, Escape
    name: <state>
    takes: host
  - name: Die
  - name: EnterShelter

deciders:
  - name: Resident
    desires:
      - {goal: Die, when: Dead, priority: 7, then: leave}
      - {goal: EnterShelter, when: Safe, priority: 6, then: leave}
      - goal: Escape
        when: doing(Defend) and EscapeMotive > DefenceMotive or
          doing(PrepareToEscape) and (Resistance >= <fire_ready> or Near > 0)
        until: false
        priority: 5
      - {goal: Defend, when: Stays and Near > 0, priority: 4}
      - {goal: PrepareToDefend, when: Stays, priority: 3}
      - {goal: PrepareToEscape, when: Goes, priority: 2}
      - {goal: Hesitate, when: Aware, priority: 1}

entries:
  - {name: Houses, goals: CarryOn}
