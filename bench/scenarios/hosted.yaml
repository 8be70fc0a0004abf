# For timing calls: every action lasts until the host reports.
throng: 1
facts: Tired
actions:
  - {name: Work, takes: host}
  - {name: Rest, needs: Tired, takes: host}
tasks:
  - name: Live
    methods:
      - do: Rest, Live
      - do: Work, Live
