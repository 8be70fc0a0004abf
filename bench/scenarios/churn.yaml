# Heavy spawning and leaving: a tenth of the crowd is replaced in every tick.
throng: 1
name: Turnstiles

parameters:
  crowd: 1000000

actions:
  - {name: Pay, gives: Paid, takes: 0.1..0.9}
  - {name: Pass, needs: Paid, gives: Through, takes: 0.1..1.4}

entries:
  - name: Street
    goals: Through
    chances: {Paid: 0.5}
    agents: <crowd>
    rate: <crowd>
