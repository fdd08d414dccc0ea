global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # The alerts look for this job's name.
  - job_name: aushard
    authorization:
      # Put the value of metrics.token in this file.
      credentials_file: aushard-token.key
    static_configs:
      - targets: ["127.0.0.1:11080"]
      # For a cluster, list each process in its place, as `aushard cluster status` shows them:
      # - targets: ["127.0.0.1:10800", "127.0.0.1:10801", "127.0.0.1:10802", "127.0.0.1:10803", "127.0.0.1:10804"]
