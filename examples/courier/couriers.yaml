# A thousand couriers, each with a round of their own, planned from the HDDL files beside this one.
throng: 1
name: Couriers
import:
  domain: domain.hddl
  problem: problem.hddl
  goal: Round
  actions:
    - {name: ride, takes: 20..60}
entries:
  - {name: Morning, goals: Round, agents: 1000}
  - {name: Late, goals: Round, agents: 100, states: "1, -at Depot, at Harbour"}
