rule_files: [alerts.yml]
tests:
  - name: a restart is quiet, and a longer silence is not
    interval: 1m
    input_series:
      - { series: 'up{job="aushard", instance="a"}', values: 1 0 1 1 0x5 }
    alert_rule_test:
      - { alertname: ShardDown, eval_time: 2m, exp_alerts: [] }
      - alertname: ShardDown
        eval_time: 6m
        exp_alerts:
          - exp_labels: { job: aushard, instance: a, severity: critical }
            exp_annotations: { summary: "a does not answer" }
  - name: ticks stop
    interval: 1m
    input_series:
      - { series: 'aushard_tick_seconds_count{job="aushard", instance="a"}', values: 0+1200x4 4800x6 }
    alert_rule_test:
      - { alertname: ShardStalled, eval_time: 4m, exp_alerts: [] }
      - alertname: ShardStalled
        eval_time: 9m
        exp_alerts:
          - exp_labels: { job: aushard, instance: a, severity: critical }
            exp_annotations: { summary: "Ticks are not advancing" }
  - name: the disk fills
    interval: 1m
    input_series:
      - { series: 'aushard_store_writable{job="aushard", instance="a"}', values: 1 1 0 }
    alert_rule_test:
      - { alertname: ShardNotSaving, eval_time: 1m, exp_alerts: [] }
      - alertname: ShardNotSaving
        eval_time: 2m
        exp_alerts:
          - exp_labels: { job: aushard, instance: a, severity: critical }
            exp_annotations: { summary: "The store cannot be written, so nobody is admitted and a stop loses progress" }
  - name: a failover is quiet, and a lost zone is not
    interval: 1m
    input_series:
      - { series: 'aushard_zone_up{job="aushard", instance="a", zone="east"}', values: 1 0 1 1 0x5 }
    alert_rule_test:
      - { alertname: ShardZoneDown, eval_time: 2m, exp_alerts: [] }
      - alertname: ShardZoneDown
        eval_time: 6m
        exp_alerts:
          - exp_labels: { job: aushard, instance: a, zone: east, severity: critical }
            exp_annotations: { summary: "No process ticks the zone east" }
  - name: a start is quiet, and a lapsed lease is not
    interval: 1m
    input_series:
      - { series: 'aushard_process_healthy{job="aushard", instance="a"}', values: 0 1 1 0x5 }
    alert_rule_test:
      - { alertname: ShardProcessUnhealthy, eval_time: 1m, exp_alerts: [] }
      - alertname: ShardProcessUnhealthy
        eval_time: 6m
        exp_alerts:
          - exp_labels: { job: aushard, instance: a, severity: warning }
            exp_annotations: { summary: "a is unhealthy; its /healthz says why" }
  - name: late ticks go from 0.5% to 2.5%
    interval: 1m
    input_series:
      - { series: 'aushard_slow_ticks_total{job="aushard", instance="a"}', values: 0+6x15 120+30x15 }
      - { series: 'aushard_tick_seconds_count{job="aushard", instance="a"}', values: 0+1200x31 }
    alert_rule_test:
      - { alertname: ShardSlowTicks, eval_time: 15m, exp_alerts: [] }
      - alertname: ShardSlowTicks
        eval_time: 30m
        exp_alerts:
          - exp_labels: { job: aushard, instance: a, severity: warning }
            exp_annotations: { summary: "Over one tick in a hundred is late; the log says why" }
  - name: backups stop
    interval: 1m
    input_series:
      - { series: 'aushard_last_backup_seconds{job="aushard", instance="a"}', values: 3600x1000 }
    alert_rule_test:
      - { alertname: ShardBackupOld, eval_time: 14h, exp_alerts: [] }
      - alertname: ShardBackupOld
        eval_time: 15h30m
        exp_alerts:
          - exp_labels: { job: aushard, instance: a, severity: warning }
            exp_annotations: { summary: "There is no recent backup" }
  - name: a trickle of refusals is quiet, and a flood is not
    interval: 1m
    input_series:
      - {
          series: 'aushard_limit_hits_total{job="aushard", instance="a", limit="per_address"}',
          values: 0+10x20 800+600x20,
        }
    alert_rule_test:
      - { alertname: ShardLimitHits, eval_time: 20m, exp_alerts: [] }
      - alertname: ShardLimitHits
        eval_time: 40m
        exp_alerts:
          - exp_labels: { job: aushard, instance: a, limit: per_address, severity: warning }
            exp_annotations:
              { summary: "limits.per_address turns away over one a second: an attack, or a limit set too low" }
  - name: a rush is quiet, and a lasting queue is not
    interval: 1m
    input_series:
      - { series: 'aushard_queued_players{job="aushard", instance="a"}', values: 40x10 0 5x20 }
    alert_rule_test:
      - { alertname: ShardQueue, eval_time: 16m, exp_alerts: [] }
      - alertname: ShardQueue
        eval_time: 30m
        exp_alerts:
          - exp_labels: { job: aushard, instance: a, severity: warning }
            exp_annotations: { summary: "Players have been queueing for a quarter of an hour" }
  - name: maintenance is forgotten
    interval: 1m
    input_series:
      - { series: 'aushard_maintenance{job="aushard", instance="a"}', values: 1x130 }
    alert_rule_test:
      - { alertname: ShardLongMaintenance, eval_time: 1h, exp_alerts: [] }
      - alertname: ShardLongMaintenance
        eval_time: 125m
        exp_alerts:
          - exp_labels: { job: aushard, instance: a, severity: warning }
            exp_annotations: { summary: "Only GMs have been admitted for two hours; /maintenance 0 ends that" }
