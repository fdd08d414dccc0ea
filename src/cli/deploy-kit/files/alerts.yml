# Test a change with: promtool test rules alerts.test.yml
groups:
  - name: aushard
    rules:
      - alert: ShardDown
        expr: up{job="aushard"} == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer"
      - alert: ShardStalled
        expr: rate(aushard_tick_seconds_count[2m]) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "Ticks are not advancing"
      - alert: ShardNotSaving
        expr: aushard_store_writable == 0
        labels: { severity: critical }
        annotations:
          summary: "The store cannot be written, so nobody is admitted and a stop loses progress"
      - alert: ShardZoneDown
        expr: aushard_zone_up == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "No process ticks the zone {{ $labels.zone }}"
      - alert: ShardProcessUnhealthy
        expr: aushard_process_healthy == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is unhealthy; its /healthz says why"
      - alert: ShardSlowTicks
        expr: rate(aushard_slow_ticks_total[5m]) / rate(aushard_tick_seconds_count[5m]) > 0.01
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Over one tick in a hundred is late; the log says why"
      # Two missed backups at the default backup.every_minutes. `for` gives a new store time for its first.
      - alert: ShardBackupOld
        expr: time() - aushard_last_backup_seconds > 13 * 3600
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: "There is no recent backup"
      - alert: ShardLimitHits
        expr: rate(aushard_limit_hits_total{limit!="idle_seconds"}[5m]) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "limits.{{ $labels.limit }} turns away over one a second: an attack, or a limit set too low"
      - alert: ShardQueue
        expr: aushard_queued_players > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "Players have been queueing for a quarter of an hour"
      - alert: ShardLongMaintenance
        expr: aushard_maintenance == 1
        for: 2h
        labels: { severity: warning }
        annotations:
          summary: "Only GMs have been admitted for two hours; /maintenance 0 ends that"
