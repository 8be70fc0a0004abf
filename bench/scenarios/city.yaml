# A square kilometre and more, with 100 blocks and 225 areas. People stop to
# look, go to the nearest shop, or cross town to a square.
throng: 1
name: City

floor:
  at: 0..1100, 0..1100
  ground:
    - for: i in 0..9, j in 0..9
      at: <110*i + 40>..<110*i + 70>, <110*j + 40>..<110*j + 70>
      closed: true

actions:
  - {name: Look, takes: 2..10}
  - {name: Shop, takes: 20..60, choose: nearest}
  - {name: Meet, takes: 20..60}

tasks:
  - name: Roam
    choose: weight
    methods:
      - {do: [Look, Roam], weight: 4}
      - {do: [Shop, Roam]}
      - {do: [Meet, Roam]}

areas:
  - name: Shop<i>_<j>
    for: i in 0..4, j in 0..4
    action: Shop
    at: <220*i + 75>..<220*i + 145>, <220*j + 75>..<220*j + 145>
  - name: Square<i>_<j>
    for: i in 0..19, j in 0..9
    action: Meet
    at: <55*i>..<55*i + 50>, <110*j>..<110*j + 35>

entries:
  - {name: Town, goals: Roam, agents: 1000000, speed: 1..1.5}
