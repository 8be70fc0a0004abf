# The washing-machine company of Ledet and Kristensen's "Hierarchical Influence Diagrams". The
# structure is theirs; they give no numbers, so these are made up.
throng: 1
name: Washing machines
tick: 1

parameters:
  traversal: events

# Each counter is the state, from 0, of the chance nodes of that name. At 3 it is not known.
facts:
  - for: node in Attitude, Brand, Standard, Programs, Wool, Colour, Water, FeatureAds, PriceAds
    name: <node>
    range: 0..3

actions:
  - for: act in AddWoolProgram, AddColourProgram, UseLessWater, UseLessPower, AdvertiseFeatures, AdvertisePrice
    name: <act>
    takes: host

deciders:
  - name: Board
    diagram: board.net
    traversal: <traversal>
    slots: 1, 2, 3
    options:
      - {name: research, goal: ChiefEngineer}
      - {name: marketing, goal: ChiefMarketer}
  - name: ChiefEngineer
    diagram: chief-engineer.net
    options:
      - {name: programs, goal: Engineer1}
      - {name: environment, goal: Engineer2}
  - name: ChiefMarketer
    diagram: chief-marketer.net
    options:
      - {name: fictitious, goal: Producer1}
      - {name: informative, goal: Producer2}
  - {name: Engineer1, diagram: engineer1.net}
  - {name: Engineer2, diagram: engineer2.net}
  - {for: n in 1..2, name: Producer<n>, diagram: producer.net}

entries:
  - name: Company
    agents: 1
    states: 1, Attitude = 1, Brand = 1, Programs = 2, Wool = 2, Colour = 1, Water = 3, PriceAds = 1
