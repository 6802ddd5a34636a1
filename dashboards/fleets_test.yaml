# Generated from gen/ruletest by `make generate`. DO NOT EDIT.
evaluation_interval: 1m0s
group_eval_order:
  - llmcanary.targets
  - llmcanary.trends
  - llmcanary.report
  - llmcanary.canary
rule_files:
  - rules.yaml
tests:
  - alert_rule_test:
      - alertname: LLMReplicaUnhealthy
        eval_time: 8m0s
        exp_alerts:
          - exp_annotations:
              description: 'Other replicas still answer. Seen by: a'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmreplicaunhealthy
              summary: 'Replica 1 of chat is unhealthy: no_tokens'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              address: "1"
              group: chat
              severity: warning
              target: chat
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="all flaky",model="m",address="1"}
        values: 0+0x11 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="all flaky",model="m",address="2"}
        values: 0+0x11 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="all",model="m",address="1"}
        values: 0+0x19 1+2x60
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="all",model="m",address="2"}
        values: 0+0x20 1+2x59
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m",address="1"}
        values: 0+0x4 1+2x34 0+0x40
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m",address="2"}
        values: 0+0x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="in turn",model="m",address="1"}
        values: 0+0x19 1+2x14 0+0x45
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="in turn",model="m",address="2"}
        values: 0+0x34 1+2x14 0+0x30
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="one flaky",model="m",address="1"}
        values: 0+0x9 1 1 0 1 0 2 0+0x2 1 3 1 1 0 0 1 0 1 0 1 3 0 0 2 1 3 1 0+0x2 1 0 2 1 0 0 1 1 0 1 0 0 1 0 0 1 0 0 2 0 1 0 0 1 0 1 1 3 0 2 0 1 1 0 2 1 0+0x3 1
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="one flaky",model="m",address="2"}
        values: 0+0x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="all flaky",model="m",address="1"}
        values: 0+60x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="all flaky",model="m",address="2"}
        values: 0+60x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="all",model="m",address="1"}
        values: 0+60x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="all",model="m",address="2"}
        values: 0+60x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m",address="1"}
        values: 0+60x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m",address="2"}
        values: 0+60x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="in turn",model="m",address="1"}
        values: 0+60x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="in turn",model="m",address="2"}
        values: 0+60x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="one flaky",model="m",address="1"}
        values: 0+60x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="one flaky",model="m",address="2"}
        values: 0+60x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="all flaky",model="m",address="1"}
        values: 30+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="all flaky",model="m",address="2"}
        values: 30+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="all",model="m",address="1"}
        values: 30+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="all",model="m",address="2"}
        values: 30+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m",address="1"}
        values: 30+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m",address="2"}
        values: 30+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="in turn",model="m",address="1"}
        values: 30+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="in turn",model="m",address="2"}
        values: 30+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="one flaky",model="m",address="1"}
        values: 30+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="one flaky",model="m",address="2"}
        values: 30+0x80
      - series: llmcanary_probes_total{job="probes",instance="a",target="all flaky",model="m",outcome="no_tokens",address="1"}
        values: stale _x10 1 2 2+1x2 4+1x2 6+1x2 8+1x2 10+1x2 12+1x2 14+1x2 16+1x2 18+1x2 20+1x2 22+1x2 24+1x2 26+1x2 28+1x2 30+1x2 32+1x2 34+1x2 36+1x2 38+1x2 40+1x2 42+1x2 44+1x2 46 47
      - series: llmcanary_probes_total{job="probes",instance="a",target="all flaky",model="m",outcome="no_tokens",address="2"}
        values: stale _x10 1 2 2+1x2 4+1x2 6+1x2 8+1x2 10+1x2 12+1x2 14+1x2 16+1x2 18+1x2 20+1x2 22+1x2 24+1x2 26+1x2 28+1x2 30+1x2 32+1x2 34+1x2 36+1x2 38+1x2 40+1x2 42+1x2 44+1x2 46 47
      - series: llmcanary_probes_total{job="probes",instance="a",target="all flaky",model="m",outcome="success",address="1"}
        values: 1+2x10 22 23 25+1x2 29+1x2 33+1x2 37+1x2 41+1x2 45+1x2 49+1x2 53+1x2 57+1x2 61+1x2 65+1x2 69+1x2 73+1x2 77+1x2 81+1x2 85+1x2 89+1x2 93+1x2 97+1x2 101+1x2 105+1x2 109+1x2 113 114
      - series: llmcanary_probes_total{job="probes",instance="a",target="all flaky",model="m",outcome="success",address="2"}
        values: 1+2x10 22 23 25+1x2 29+1x2 33+1x2 37+1x2 41+1x2 45+1x2 49+1x2 53+1x2 57+1x2 61+1x2 65+1x2 69+1x2 73+1x2 77+1x2 81+1x2 85+1x2 89+1x2 93+1x2 97+1x2 101+1x2 105+1x2 109+1x2 113 114
      - series: llmcanary_probes_total{job="probes",instance="a",target="all",model="m",outcome="no_tokens",address="1"}
        values: stale _x19 1+2x60
      - series: llmcanary_probes_total{job="probes",instance="a",target="all",model="m",outcome="no_tokens",address="2"}
        values: stale _x20 1+2x59
      - series: llmcanary_probes_total{job="probes",instance="a",target="all",model="m",outcome="success",address="1"}
        values: 1+2x19 40+0x60
      - series: llmcanary_probes_total{job="probes",instance="a",target="all",model="m",outcome="success",address="2"}
        values: 1+2x20 42+0x59
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="no_tokens",address="1"}
        values: stale _x4 1+2x34 70+0x40
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success",address="1"}
        values: 1+2x4 10+0x34 11+2x40
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success",address="2"}
        values: 1+2x80
      - series: llmcanary_probes_total{job="probes",instance="a",target="in turn",model="m",outcome="no_tokens",address="1"}
        values: stale _x19 1+2x14 30+0x45
      - series: llmcanary_probes_total{job="probes",instance="a",target="in turn",model="m",outcome="no_tokens",address="2"}
        values: stale _x34 1+2x14 30+0x30
      - series: llmcanary_probes_total{job="probes",instance="a",target="in turn",model="m",outcome="success",address="1"}
        values: 1+2x19 40+0x14 41+2x45
      - series: llmcanary_probes_total{job="probes",instance="a",target="in turn",model="m",outcome="success",address="2"}
        values: 1+2x34 70+0x14 71+2x30
      - series: llmcanary_probes_total{job="probes",instance="a",target="one flaky",model="m",outcome="no_tokens",address="1"}
        values: stale _x9 1 2 2+1x2 6 6+1x3 11+1x3 14 15 15 16 16 17 19+0x2 21 22 24+1x2 26 26 27 27 29 30 30+1x6 36 37 37+1x3 40 42 42 43+0x2 44+1x3 49 50 52+1x3 55 57 58+0x2 59 59 60
      - series: llmcanary_probes_total{job="probes",instance="a",target="one flaky",model="m",outcome="success",address="1"}
        values: 1+2x9 20 21 23+1x2 25 27+1x3 30+1x3 35 36 38 39 41 42 42+2x2 46 47 47+1x2 51 53 54 56 56 57 59+1x6 67 68 70+1x3 75 75 77 78+2x2 83+1x3 86 87 87+1x3 92 92 93+2x2 98 100 101
      - series: llmcanary_probes_total{job="probes",instance="a",target="one flaky",model="m",outcome="success",address="2"}
        values: 1+2x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="all flaky",model="m",slo="availability",address="1"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="all flaky",model="m",slo="availability",address="2"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="all flaky",model="m",slo="goodput",address="1"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="all flaky",model="m",slo="goodput",address="2"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="all flaky",model="m",slo="ttft",address="1"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="all flaky",model="m",slo="ttft",address="2"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="all",model="m",slo="availability",address="1"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="all",model="m",slo="availability",address="2"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="all",model="m",slo="goodput",address="1"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="all",model="m",slo="goodput",address="2"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="all",model="m",slo="ttft",address="1"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="all",model="m",slo="ttft",address="2"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability",address="1"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability",address="2"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput",address="1"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput",address="2"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft",address="1"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft",address="2"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="in turn",model="m",slo="availability",address="1"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="in turn",model="m",slo="availability",address="2"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="in turn",model="m",slo="goodput",address="1"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="in turn",model="m",slo="goodput",address="2"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="in turn",model="m",slo="ttft",address="1"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="in turn",model="m",slo="ttft",address="2"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one flaky",model="m",slo="availability",address="1"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one flaky",model="m",slo="availability",address="2"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one flaky",model="m",slo="goodput",address="1"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one flaky",model="m",slo="goodput",address="2"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one flaky",model="m",slo="ttft",address="1"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one flaky",model="m",slo="ttft",address="2"}
        values: 0.99+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all flaky",model="m",slo="availability",result="bad",address="1"}
        values: 0+0x10 1 2 2+1x2 4+1x2 6+1x2 8+1x2 10+1x2 12+1x2 14+1x2 16+1x2 18+1x2 20+1x2 22+1x2 24+1x2 26+1x2 28+1x2 30+1x2 32+1x2 34+1x2 36+1x2 38+1x2 40+1x2 42+1x2 44+1x2 46 47
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all flaky",model="m",slo="availability",result="bad",address="2"}
        values: 0+0x10 1 2 2+1x2 4+1x2 6+1x2 8+1x2 10+1x2 12+1x2 14+1x2 16+1x2 18+1x2 20+1x2 22+1x2 24+1x2 26+1x2 28+1x2 30+1x2 32+1x2 34+1x2 36+1x2 38+1x2 40+1x2 42+1x2 44+1x2 46 47
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all flaky",model="m",slo="availability",result="good",address="1"}
        values: 1+2x10 22 23 25+1x2 29+1x2 33+1x2 37+1x2 41+1x2 45+1x2 49+1x2 53+1x2 57+1x2 61+1x2 65+1x2 69+1x2 73+1x2 77+1x2 81+1x2 85+1x2 89+1x2 93+1x2 97+1x2 101+1x2 105+1x2 109+1x2 113 114
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all flaky",model="m",slo="availability",result="good",address="2"}
        values: 1+2x10 22 23 25+1x2 29+1x2 33+1x2 37+1x2 41+1x2 45+1x2 49+1x2 53+1x2 57+1x2 61+1x2 65+1x2 69+1x2 73+1x2 77+1x2 81+1x2 85+1x2 89+1x2 93+1x2 97+1x2 101+1x2 105+1x2 109+1x2 113 114
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all flaky",model="m",slo="goodput",result="bad",address="1"}
        values: 0+0x10 1 2 2+1x2 4+1x2 6+1x2 8+1x2 10+1x2 12+1x2 14+1x2 16+1x2 18+1x2 20+1x2 22+1x2 24+1x2 26+1x2 28+1x2 30+1x2 32+1x2 34+1x2 36+1x2 38+1x2 40+1x2 42+1x2 44+1x2 46 47
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all flaky",model="m",slo="goodput",result="bad",address="2"}
        values: 0+0x10 1 2 2+1x2 4+1x2 6+1x2 8+1x2 10+1x2 12+1x2 14+1x2 16+1x2 18+1x2 20+1x2 22+1x2 24+1x2 26+1x2 28+1x2 30+1x2 32+1x2 34+1x2 36+1x2 38+1x2 40+1x2 42+1x2 44+1x2 46 47
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all flaky",model="m",slo="goodput",result="good",address="1"}
        values: 1+2x10 22 23 25+1x2 29+1x2 33+1x2 37+1x2 41+1x2 45+1x2 49+1x2 53+1x2 57+1x2 61+1x2 65+1x2 69+1x2 73+1x2 77+1x2 81+1x2 85+1x2 89+1x2 93+1x2 97+1x2 101+1x2 105+1x2 109+1x2 113 114
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all flaky",model="m",slo="goodput",result="good",address="2"}
        values: 1+2x10 22 23 25+1x2 29+1x2 33+1x2 37+1x2 41+1x2 45+1x2 49+1x2 53+1x2 57+1x2 61+1x2 65+1x2 69+1x2 73+1x2 77+1x2 81+1x2 85+1x2 89+1x2 93+1x2 97+1x2 101+1x2 105+1x2 109+1x2 113 114
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all flaky",model="m",slo="ttft",result="bad",address="1"}
        values: 0+0x10 1 2 2+1x2 4+1x2 6+1x2 8+1x2 10+1x2 12+1x2 14+1x2 16+1x2 18+1x2 20+1x2 22+1x2 24+1x2 26+1x2 28+1x2 30+1x2 32+1x2 34+1x2 36+1x2 38+1x2 40+1x2 42+1x2 44+1x2 46 47
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all flaky",model="m",slo="ttft",result="bad",address="2"}
        values: 0+0x10 1 2 2+1x2 4+1x2 6+1x2 8+1x2 10+1x2 12+1x2 14+1x2 16+1x2 18+1x2 20+1x2 22+1x2 24+1x2 26+1x2 28+1x2 30+1x2 32+1x2 34+1x2 36+1x2 38+1x2 40+1x2 42+1x2 44+1x2 46 47
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all flaky",model="m",slo="ttft",result="good",address="1"}
        values: 1+2x10 22 23 25+1x2 29+1x2 33+1x2 37+1x2 41+1x2 45+1x2 49+1x2 53+1x2 57+1x2 61+1x2 65+1x2 69+1x2 73+1x2 77+1x2 81+1x2 85+1x2 89+1x2 93+1x2 97+1x2 101+1x2 105+1x2 109+1x2 113 114
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all flaky",model="m",slo="ttft",result="good",address="2"}
        values: 1+2x10 22 23 25+1x2 29+1x2 33+1x2 37+1x2 41+1x2 45+1x2 49+1x2 53+1x2 57+1x2 61+1x2 65+1x2 69+1x2 73+1x2 77+1x2 81+1x2 85+1x2 89+1x2 93+1x2 97+1x2 101+1x2 105+1x2 109+1x2 113 114
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all",model="m",slo="availability",result="bad",address="1"}
        values: 0+0x19 1+2x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all",model="m",slo="availability",result="bad",address="2"}
        values: 0+0x20 1+2x59
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all",model="m",slo="availability",result="good",address="1"}
        values: 1+2x19 40+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all",model="m",slo="availability",result="good",address="2"}
        values: 1+2x20 42+0x59
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all",model="m",slo="goodput",result="bad",address="1"}
        values: 0+0x19 1+2x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all",model="m",slo="goodput",result="bad",address="2"}
        values: 0+0x20 1+2x59
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all",model="m",slo="goodput",result="good",address="1"}
        values: 1+2x19 40+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all",model="m",slo="goodput",result="good",address="2"}
        values: 1+2x20 42+0x59
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all",model="m",slo="ttft",result="bad",address="1"}
        values: 0+0x19 1+2x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all",model="m",slo="ttft",result="bad",address="2"}
        values: 0+0x20 1+2x59
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all",model="m",slo="ttft",result="good",address="1"}
        values: 1+2x19 40+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="all",model="m",slo="ttft",result="good",address="2"}
        values: 1+2x20 42+0x59
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad",address="1"}
        values: 0+0x4 1+2x34 70+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad",address="2"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good",address="1"}
        values: 1+2x4 10+0x34 11+2x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good",address="2"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad",address="1"}
        values: 0+0x4 1+2x34 70+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad",address="2"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good",address="1"}
        values: 1+2x4 10+0x34 11+2x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good",address="2"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad",address="1"}
        values: 0+0x4 1+2x34 70+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad",address="2"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good",address="1"}
        values: 1+2x4 10+0x34 11+2x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good",address="2"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="in turn",model="m",slo="availability",result="bad",address="1"}
        values: 0+0x19 1+2x14 30+0x45
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="in turn",model="m",slo="availability",result="bad",address="2"}
        values: 0+0x34 1+2x14 30+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="in turn",model="m",slo="availability",result="good",address="1"}
        values: 1+2x19 40+0x14 41+2x45
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="in turn",model="m",slo="availability",result="good",address="2"}
        values: 1+2x34 70+0x14 71+2x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="in turn",model="m",slo="goodput",result="bad",address="1"}
        values: 0+0x19 1+2x14 30+0x45
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="in turn",model="m",slo="goodput",result="bad",address="2"}
        values: 0+0x34 1+2x14 30+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="in turn",model="m",slo="goodput",result="good",address="1"}
        values: 1+2x19 40+0x14 41+2x45
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="in turn",model="m",slo="goodput",result="good",address="2"}
        values: 1+2x34 70+0x14 71+2x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="in turn",model="m",slo="ttft",result="bad",address="1"}
        values: 0+0x19 1+2x14 30+0x45
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="in turn",model="m",slo="ttft",result="bad",address="2"}
        values: 0+0x34 1+2x14 30+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="in turn",model="m",slo="ttft",result="good",address="1"}
        values: 1+2x19 40+0x14 41+2x45
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="in turn",model="m",slo="ttft",result="good",address="2"}
        values: 1+2x34 70+0x14 71+2x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one flaky",model="m",slo="availability",result="bad",address="1"}
        values: 0+0x9 1 2 2+1x2 6 6+1x3 11+1x3 14 15 15 16 16 17 19+0x2 21 22 24+1x2 26 26 27 27 29 30 30+1x6 36 37 37+1x3 40 42 42 43+0x2 44+1x3 49 50 52+1x3 55 57 58+0x2 59 59 60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one flaky",model="m",slo="availability",result="bad",address="2"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one flaky",model="m",slo="availability",result="good",address="1"}
        values: 1+2x9 20 21 23+1x2 25 27+1x3 30+1x3 35 36 38 39 41 42 42+2x2 46 47 47+1x2 51 53 54 56 56 57 59+1x6 67 68 70+1x3 75 75 77 78+2x2 83+1x3 86 87 87+1x3 92 92 93+2x2 98 100 101
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one flaky",model="m",slo="availability",result="good",address="2"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one flaky",model="m",slo="goodput",result="bad",address="1"}
        values: 0+0x9 1 2 2+1x2 6 6+1x3 11+1x3 14 15 15 16 16 17 19+0x2 21 22 24+1x2 26 26 27 27 29 30 30+1x6 36 37 37+1x3 40 42 42 43+0x2 44+1x3 49 50 52+1x3 55 57 58+0x2 59 59 60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one flaky",model="m",slo="goodput",result="bad",address="2"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one flaky",model="m",slo="goodput",result="good",address="1"}
        values: 1+2x9 20 21 23+1x2 25 27+1x3 30+1x3 35 36 38 39 41 42 42+2x2 46 47 47+1x2 51 53 54 56 56 57 59+1x6 67 68 70+1x3 75 75 77 78+2x2 83+1x3 86 87 87+1x3 92 92 93+2x2 98 100 101
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one flaky",model="m",slo="goodput",result="good",address="2"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one flaky",model="m",slo="ttft",result="bad",address="1"}
        values: 0+0x9 1 2 2+1x2 6 6+1x3 11+1x3 14 15 15 16 16 17 19+0x2 21 22 24+1x2 26 26 27 27 29 30 30+1x6 36 37 37+1x3 40 42 42 43+0x2 44+1x3 49 50 52+1x3 55 57 58+0x2 59 59 60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one flaky",model="m",slo="ttft",result="bad",address="2"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one flaky",model="m",slo="ttft",result="good",address="1"}
        values: 1+2x9 20 21 23+1x2 25 27+1x3 30+1x3 35 36 38 39 41 42 42+2x2 46 47 47+1x2 51 53 54 56 56 57 59+1x6 67 68 70+1x3 75 75 77 78+2x2 83+1x3 86 87 87+1x3 92 92 93+2x2 98 100 101
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one flaky",model="m",slo="ttft",result="good",address="2"}
        values: 1+2x80
      - series: up{job="probes",instance="a"}
        values: 1+0x80
    interval: 1m0s
    name: sick replicas warn, and page only when all fail
    promql_expr_test:
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) < 420 or min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) > 420
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) < 2940 or max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) > 3300
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) - 1))
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="all",severity="critical",target="all",alertstate="firing"})[1h21m0s:1m0s]) < 1380 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="all",severity="critical",target="all",alertstate="firing"})[1h21m0s:1m0s]) > 1380
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="all",severity="critical",target="all",alertstate="firing"})[1h21m0s:1m0s]) < 4800 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="all",severity="critical",target="all",alertstate="firing"})[1h21m0s:1m0s]) > 4800
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="all",severity="critical",target="all",alertstate="firing"})[1h21m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="all",severity="critical",target="all",alertstate="firing"})[1h21m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="all",severity="critical",target="all",alertstate="firing"})[1h21m0s:1m0s]) - 1))
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="in turn",severity="warning",target="in turn",alertstate="firing"})[1h21m0s:1m0s]) < 1320 or min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="in turn",severity="warning",target="in turn",alertstate="firing"})[1h21m0s:1m0s]) > 1320
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="in turn",severity="warning",target="in turn",alertstate="firing"})[1h21m0s:1m0s]) < 2640 or max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="in turn",severity="warning",target="in turn",alertstate="firing"})[1h21m0s:1m0s]) > 3000
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="in turn",severity="warning",target="in turn",alertstate="firing"})[1h21m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="in turn",severity="warning",target="in turn",alertstate="firing"})[1h21m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="in turn",severity="warning",target="in turn",alertstate="firing"})[1h21m0s:1m0s]) - 1))
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="2",group="in turn",severity="warning",target="in turn",alertstate="firing"})[1h21m0s:1m0s]) < 2220 or min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="2",group="in turn",severity="warning",target="in turn",alertstate="firing"})[1h21m0s:1m0s]) > 2220
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="2",group="in turn",severity="warning",target="in turn",alertstate="firing"})[1h21m0s:1m0s]) < 3540 or max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="2",group="in turn",severity="warning",target="in turn",alertstate="firing"})[1h21m0s:1m0s]) > 3900
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="2",group="in turn",severity="warning",target="in turn",alertstate="firing"})[1h21m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="2",group="in turn",severity="warning",target="in turn",alertstate="firing"})[1h21m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="2",group="in turn",severity="warning",target="in turn",alertstate="firing"})[1h21m0s:1m0s]) - 1))
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="one flaky",severity="warning",target="one flaky",alertstate="firing"})[1h21m0s:1m0s]) < 720 or min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="one flaky",severity="warning",target="one flaky",alertstate="firing"})[1h21m0s:1m0s]) > 2400
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="one flaky",severity="warning",target="one flaky",alertstate="firing"})[1h21m0s:1m0s]) < 4800 or max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="one flaky",severity="warning",target="one flaky",alertstate="firing"})[1h21m0s:1m0s]) > 4800
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="one flaky",severity="warning",target="one flaky",alertstate="firing"})[1h21m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="one flaky",severity="warning",target="one flaky",alertstate="firing"})[1h21m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="one flaky",severity="warning",target="one flaky",alertstate="firing"})[1h21m0s:1m0s]) - 1))
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="all flaky",severity="critical",target="all flaky",alertstate="firing"})[1h21m0s:1m0s]) < 1440 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="all flaky",severity="critical",target="all flaky",alertstate="firing"})[1h21m0s:1m0s]) > 1620
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="all flaky",severity="critical",target="all flaky",alertstate="firing"})[1h21m0s:1m0s]) < 4800 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="all flaky",severity="critical",target="all flaky",alertstate="firing"})[1h21m0s:1m0s]) > 4800
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="all flaky",severity="critical",target="all flaky",alertstate="firing"})[1h21m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="all flaky",severity="critical",target="all flaky",alertstate="firing"})[1h21m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="all flaky",severity="critical",target="all flaky",alertstate="firing"})[1h21m0s:1m0s]) - 1))
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{alertname="LLMReplicaUnhealthy",address="1",group="chat",severity="warning",target="chat"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="all",severity="critical",target="all"}'
            value: 1
          - labels: '{alertname="LLMReplicaUnhealthy",address="1",group="in turn",severity="warning",target="in turn"}'
            value: 1
          - labels: '{alertname="LLMReplicaUnhealthy",address="2",group="in turn",severity="warning",target="in turn"}'
            value: 1
          - labels: '{alertname="LLMReplicaUnhealthy",address="1",group="one flaky",severity="warning",target="one flaky"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="all flaky",severity="critical",target="all flaky"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x50
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="churn",model="m",address="2"}
        values: stale _x19 1 1 stale _x28
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="churn",model="m",address="3"}
        values: stale _x24 1 1 stale _x23
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="churn",model="m",address="sick"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8+0x4 9+0x4 10+0x4 11
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="paused",model="m",address="sick"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8+0x4 9+0x4 10+0x4 11
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="rollout",model="m",address="new"}
        values: stale _x34 0+0x15
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="rollout",model="m",address="old"}
        values: 0+0x30 stale _x19
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="rollout",model="m",address="sick"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8+0x4 9+0x4 10+0x4 11
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="churn",model="m",address="2"}
        values: stale _x19 1200 1200 stale _x28
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="churn",model="m",address="3"}
        values: stale _x24 1500 1500 stale _x23
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="churn",model="m",address="sick"}
        values: 0+0x4 300+0x4 600+0x4 900+0x4 1200+0x4 1500+0x4 1800+0x4 2100+0x4 2400+0x4 2700+0x4 3000
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="paused",model="m",address="sick"}
        values: 0+0x4 300+0x4 600+0x4 900+0x4 1200+0x4 1500+0x4 1800+0x4 2100+0x4 2400+0x4 2700+0x4 3000
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="rollout",model="m",address="new"}
        values: stale _x34 2100+0x4 2400+0x4 2700+0x4 3000
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="rollout",model="m",address="old"}
        values: 0+0x4 300+0x4 600+0x4 900+0x4 1200+0x4 1500+0x4 1800 stale _x19
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="rollout",model="m",address="sick"}
        values: 0+0x4 300+0x4 600+0x4 900+0x4 1200+0x4 1500+0x4 1800+0x4 2100+0x4 2400+0x4 2700+0x4 3000
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="churn",model="m",address="1"}
        values: stale _x10 300+0x7 stale _x31
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="churn",model="m",address="2"}
        values: stale _x18 300+0x2 stale _x28
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="churn",model="m",address="3"}
        values: stale _x21 300+0x4 stale _x23
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="churn",model="m",address="sick"}
        values: 300+0x50
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="paused",model="m",address="other"}
        values: 300+0x50
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="paused",model="m",address="sick"}
        values: 300+0x50
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="rollout",model="m",address="new"}
        values: stale _x30 300+0x19
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="rollout",model="m",address="old"}
        values: 300+0x30 stale _x19
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="rollout",model="m",address="sick"}
        values: 300+0x50
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="paused",model="m",reason="paused",address="other"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8+0x4 9+0x4 10+0x4 11
      - series: llmcanary_probes_total{job="probes",instance="a",target="churn",model="m",outcome="no_tokens",address="2"}
        values: stale _x19 1 1 stale _x28
      - series: llmcanary_probes_total{job="probes",instance="a",target="churn",model="m",outcome="no_tokens",address="3"}
        values: stale _x24 1 1 stale _x23
      - series: llmcanary_probes_total{job="probes",instance="a",target="churn",model="m",outcome="no_tokens",address="sick"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8+0x4 9+0x4 10+0x4 11
      - series: llmcanary_probes_total{job="probes",instance="a",target="paused",model="m",outcome="no_tokens",address="sick"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8+0x4 9+0x4 10+0x4 11
      - series: llmcanary_probes_total{job="probes",instance="a",target="rollout",model="m",outcome="no_tokens",address="sick"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8+0x4 9+0x4 10+0x4 11
      - series: llmcanary_probes_total{job="probes",instance="a",target="rollout",model="m",outcome="success",address="new"}
        values: stale _x34 1+0x4 2+0x4 3+0x4 4
      - series: llmcanary_probes_total{job="probes",instance="a",target="rollout",model="m",outcome="success",address="old"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7 stale _x19
      - series: llmcanary_resting{job="probes",instance="a",target="paused",model="m",reason="paused",address="other"}
        values: 1+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="churn",model="m",slo="availability",address="1"}
        values: stale _x10 0.99+0x7 stale _x31
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="churn",model="m",slo="availability",address="2"}
        values: stale _x18 0.99+0x2 stale _x28
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="churn",model="m",slo="availability",address="3"}
        values: stale _x21 0.99+0x4 stale _x23
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="churn",model="m",slo="availability",address="sick"}
        values: 0.99+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="churn",model="m",slo="goodput",address="1"}
        values: stale _x10 0.99+0x7 stale _x31
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="churn",model="m",slo="goodput",address="2"}
        values: stale _x18 0.99+0x2 stale _x28
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="churn",model="m",slo="goodput",address="3"}
        values: stale _x21 0.99+0x4 stale _x23
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="churn",model="m",slo="goodput",address="sick"}
        values: 0.99+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="churn",model="m",slo="ttft",address="1"}
        values: stale _x10 0.99+0x7 stale _x31
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="churn",model="m",slo="ttft",address="2"}
        values: stale _x18 0.99+0x2 stale _x28
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="churn",model="m",slo="ttft",address="3"}
        values: stale _x21 0.99+0x4 stale _x23
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="churn",model="m",slo="ttft",address="sick"}
        values: 0.99+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused",model="m",slo="availability",address="other"}
        values: 0.99+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused",model="m",slo="availability",address="sick"}
        values: 0.99+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused",model="m",slo="goodput",address="other"}
        values: 0.99+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused",model="m",slo="goodput",address="sick"}
        values: 0.99+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused",model="m",slo="ttft",address="other"}
        values: 0.99+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused",model="m",slo="ttft",address="sick"}
        values: 0.99+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="rollout",model="m",slo="availability",address="new"}
        values: stale _x30 0.99+0x19
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="rollout",model="m",slo="availability",address="old"}
        values: 0.99+0x30 stale _x19
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="rollout",model="m",slo="availability",address="sick"}
        values: 0.99+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="rollout",model="m",slo="goodput",address="new"}
        values: stale _x30 0.99+0x19
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="rollout",model="m",slo="goodput",address="old"}
        values: 0.99+0x30 stale _x19
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="rollout",model="m",slo="goodput",address="sick"}
        values: 0.99+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="rollout",model="m",slo="ttft",address="new"}
        values: stale _x30 0.99+0x19
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="rollout",model="m",slo="ttft",address="old"}
        values: 0.99+0x30 stale _x19
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="rollout",model="m",slo="ttft",address="sick"}
        values: 0.99+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="availability",result="bad",address="1"}
        values: stale _x10 0+0x7 stale _x31
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="availability",result="bad",address="2"}
        values: stale _x18 0 1 1 stale _x28
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="availability",result="bad",address="3"}
        values: stale _x21 0+0x2 1 1 stale _x23
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="availability",result="bad",address="sick"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8+0x4 9+0x4 10+0x4 11
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="availability",result="good",address="1"}
        values: stale _x10 0+0x7 stale _x31
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="availability",result="good",address="2"}
        values: stale _x18 0+0x2 stale _x28
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="availability",result="good",address="3"}
        values: stale _x21 0+0x4 stale _x23
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="availability",result="good",address="sick"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="goodput",result="bad",address="1"}
        values: stale _x10 0+0x7 stale _x31
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="goodput",result="bad",address="2"}
        values: stale _x18 0 1 1 stale _x28
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="goodput",result="bad",address="3"}
        values: stale _x21 0+0x2 1 1 stale _x23
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="goodput",result="bad",address="sick"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8+0x4 9+0x4 10+0x4 11
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="goodput",result="good",address="1"}
        values: stale _x10 0+0x7 stale _x31
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="goodput",result="good",address="2"}
        values: stale _x18 0+0x2 stale _x28
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="goodput",result="good",address="3"}
        values: stale _x21 0+0x4 stale _x23
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="goodput",result="good",address="sick"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="ttft",result="bad",address="1"}
        values: stale _x10 0+0x7 stale _x31
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="ttft",result="bad",address="2"}
        values: stale _x18 0 1 1 stale _x28
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="ttft",result="bad",address="3"}
        values: stale _x21 0+0x2 1 1 stale _x23
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="ttft",result="bad",address="sick"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8+0x4 9+0x4 10+0x4 11
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="ttft",result="good",address="1"}
        values: stale _x10 0+0x7 stale _x31
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="ttft",result="good",address="2"}
        values: stale _x18 0+0x2 stale _x28
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="ttft",result="good",address="3"}
        values: stale _x21 0+0x4 stale _x23
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="churn",model="m",slo="ttft",result="good",address="sick"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="availability",result="bad",address="other"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="availability",result="bad",address="sick"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8+0x4 9+0x4 10+0x4 11
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="availability",result="good",address="other"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="availability",result="good",address="sick"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="goodput",result="bad",address="other"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="goodput",result="bad",address="sick"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8+0x4 9+0x4 10+0x4 11
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="goodput",result="good",address="other"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="goodput",result="good",address="sick"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="ttft",result="bad",address="other"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="ttft",result="bad",address="sick"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8+0x4 9+0x4 10+0x4 11
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="ttft",result="good",address="other"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="ttft",result="good",address="sick"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="availability",result="bad",address="new"}
        values: stale _x30 0+0x19
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="availability",result="bad",address="old"}
        values: 0+0x30 stale _x19
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="availability",result="bad",address="sick"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8+0x4 9+0x4 10+0x4 11
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="availability",result="good",address="new"}
        values: stale _x30 0+0x3 1+0x4 2+0x4 3+0x4 4
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="availability",result="good",address="old"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7 stale _x19
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="availability",result="good",address="sick"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="goodput",result="bad",address="new"}
        values: stale _x30 0+0x19
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="goodput",result="bad",address="old"}
        values: 0+0x30 stale _x19
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="goodput",result="bad",address="sick"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8+0x4 9+0x4 10+0x4 11
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="goodput",result="good",address="new"}
        values: stale _x30 0+0x3 1+0x4 2+0x4 3+0x4 4
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="goodput",result="good",address="old"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7 stale _x19
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="goodput",result="good",address="sick"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="ttft",result="bad",address="new"}
        values: stale _x30 0+0x19
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="ttft",result="bad",address="old"}
        values: 0+0x30 stale _x19
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="ttft",result="bad",address="sick"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8+0x4 9+0x4 10+0x4 11
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="ttft",result="good",address="new"}
        values: stale _x30 0+0x3 1+0x4 2+0x4 3+0x4 4
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="ttft",result="good",address="old"}
        values: 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7 stale _x19
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rollout",model="m",slo="ttft",result="good",address="sick"}
        values: 0+0x50
      - series: up{job="probes",instance="a"}
        values: 1+0x50
    interval: 1m0s
    name: a new replica is waited for, but not one after another
    promql_expr_test:
      - eval_time: 50m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="sick",group="rollout",severity="warning",target="rollout",alertstate="firing"})[51m0s:1m0s]) < 900 or min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="sick",group="rollout",severity="warning",target="rollout",alertstate="firing"})[51m0s:1m0s]) > 900
      - eval_time: 50m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="sick",group="rollout",severity="warning",target="rollout",alertstate="firing"})[51m0s:1m0s]) < 3000 or max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="sick",group="rollout",severity="warning",target="rollout",alertstate="firing"})[51m0s:1m0s]) > 3000
      - eval_time: 50m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="sick",group="rollout",severity="warning",target="rollout",alertstate="firing"})[51m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="sick",group="rollout",severity="warning",target="rollout",alertstate="firing"})[51m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="sick",group="rollout",severity="warning",target="rollout",alertstate="firing"})[51m0s:1m0s]) - 1))
      - eval_time: 50m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="churn",severity="critical",target="churn",alertstate="firing"})[51m0s:1m0s]) < 1320 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="churn",severity="critical",target="churn",alertstate="firing"})[51m0s:1m0s]) > 1320
      - eval_time: 50m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="churn",severity="critical",target="churn",alertstate="firing"})[51m0s:1m0s]) < 3000 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="churn",severity="critical",target="churn",alertstate="firing"})[51m0s:1m0s]) > 3000
      - eval_time: 50m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="churn",severity="critical",target="churn",alertstate="firing"})[51m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="churn",severity="critical",target="churn",alertstate="firing"})[51m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="churn",severity="critical",target="churn",alertstate="firing"})[51m0s:1m0s]) - 1))
      - eval_time: 50m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused",severity="critical",target="paused",alertstate="firing"})[51m0s:1m0s]) < 900 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused",severity="critical",target="paused",alertstate="firing"})[51m0s:1m0s]) > 900
      - eval_time: 50m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused",severity="critical",target="paused",alertstate="firing"})[51m0s:1m0s]) < 3000 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused",severity="critical",target="paused",alertstate="firing"})[51m0s:1m0s]) > 3000
      - eval_time: 50m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused",severity="critical",target="paused",alertstate="firing"})[51m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused",severity="critical",target="paused",alertstate="firing"})[51m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused",severity="critical",target="paused",alertstate="firing"})[51m0s:1m0s]) - 1))
      - eval_time: 50m0s
        exp_samples:
          - labels: '{alertname="LLMReplicaUnhealthy",address="sick",group="rollout",severity="warning",target="rollout"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="churn",severity="critical",target="churn"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="paused",severity="critical",target="paused"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMTargetUnhealthy
        eval_time: 15m0s
        exp_alerts:
          - exp_annotations:
              description: 'Seen by 1 of 2 probers: b. Suspect the path from there.'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmtargetunhealthy
              summary: 'chat is failing: no_tokens'
              target_url: http://b:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: critical
              target: chat
      - alertname: LLMTargetUnhealthy
        eval_time: 32m0s
        exp_alerts:
          - exp_annotations:
              description: 'Seen by all 2 probers: a, b.'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmtargetunhealthy
              summary: 'chat is failing: no_tokens'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: critical
              target: chat
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x70
      - series: llmcanary_build_info{job="probes",instance="b",external_url="http://b:9464"}
        values: 1+0x70
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x19 1+2x29 0+0x20
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="chat",model="m"}
        values: 0+0x9 1+2x19 0+0x40
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+60x70
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="chat",model="m"}
        values: 0+60x70
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x70
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="chat",model="m"}
        values: 30+0x70
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="no_tokens"}
        values: stale _x19 1+2x29 60+0x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+2x19 40+0x29 41+2x20
      - series: llmcanary_probes_total{job="probes",instance="b",target="chat",model="m",outcome="no_tokens"}
        values: stale _x9 1+2x19 40+0x40
      - series: llmcanary_probes_total{job="probes",instance="b",target="chat",model="m",outcome="success"}
        values: 1+2x9 20+0x19 21+2x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x70
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x70
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x70
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",slo="availability"}
        values: 0.99+0x70
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",slo="goodput"}
        values: 0.99+0x70
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",slo="ttft"}
        values: 0.99+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+2x29 60+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+2x19 40+0x29 41+2x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+2x29 60+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+2x19 40+0x29 41+2x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+2x29 60+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+2x19 40+0x29 41+2x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x9 1+2x19 40+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="availability",result="good"}
        values: 1+2x9 20+0x19 21+2x40
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x9 1+2x19 40+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="goodput",result="good"}
        values: 1+2x9 20+0x19 21+2x40
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x9 1+2x19 40+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="ttft",result="good"}
        values: 1+2x9 20+0x19 21+2x40
      - series: up{job="probes",instance="a"}
        values: 1+0x70
      - series: up{job="probes",instance="b"}
        values: 1+0x70
    interval: 1m0s
    name: two probers give one page, which says who sees it
    promql_expr_test:
      - eval_time: 1h10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h11m0s:1m0s]) < 720 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h11m0s:1m0s]) > 720
      - eval_time: 1h10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h11m0s:1m0s]) < 3540 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h11m0s:1m0s]) > 3900
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h11m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h11m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h11m0s:1m0s]) - 1))
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x29 stale _x40
      - series: llmcanary_build_info{job="probes",instance="b",external_url="http://b:9464"}
        values: 1+0x70
      - series: llmcanary_build_info{job="probes",instance="c",external_url="http://c:9464"}
        values: stale _x32 1+0x37
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x9 1+2x19 stale _x40
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="moved",model="m"}
        values: 0+0x4 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6 stale _x39
      - series: llmcanary_consecutive_failures{job="probes",instance="c",target="chat",model="m"}
        values: stale _x32 1+2x16 0+0x20
      - series: llmcanary_consecutive_failures{job="probes",instance="c",target="moved",model="m"}
        values: stale _x34 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+60x29 stale _x40
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="moved",model="m"}
        values: 0+0x4 300+0x4 600+0x4 900+0x4 1200+0x4 1500+0x4 1800 stale _x39
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="c",target="chat",model="m"}
        values: stale _x32 1980+60x37
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="c",target="moved",model="m"}
        values: stale _x34 2100+0x4 2400+0x4 2700+0x4 3000+0x4 3300+0x4 3600+0x4 3900+0x4 4200
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x29 stale _x40
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="moved",model="m"}
        values: 300+0x30 stale _x39
      - series: llmcanary_probe_interval_seconds{job="probes",instance="c",target="chat",model="m"}
        values: stale _x32 30+0x37
      - series: llmcanary_probe_interval_seconds{job="probes",instance="c",target="moved",model="m"}
        values: stale _x32 300+0x37
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="no_tokens"}
        values: stale _x9 1+2x19 stale _x40
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+2x9 20+0x19 stale _x40
      - series: llmcanary_probes_total{job="probes",instance="b",target="moved",model="m",outcome="no_tokens"}
        values: stale _x4 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6 stale _x39
      - series: llmcanary_probes_total{job="probes",instance="b",target="moved",model="m",outcome="success"}
        values: 1+0x30 stale _x39
      - series: llmcanary_probes_total{job="probes",instance="c",target="chat",model="m",outcome="no_tokens"}
        values: stale _x32 1+2x16 34+0x20
      - series: llmcanary_probes_total{job="probes",instance="c",target="chat",model="m",outcome="success"}
        values: stale _x49 1+2x20
      - series: llmcanary_probes_total{job="probes",instance="c",target="moved",model="m",outcome="no_tokens"}
        values: stale _x34 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x29 stale _x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x29 stale _x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x29 stale _x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="moved",model="m",slo="availability"}
        values: 0.99+0x30 stale _x39
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="moved",model="m",slo="goodput"}
        values: 0.99+0x30 stale _x39
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="moved",model="m",slo="ttft"}
        values: 0.99+0x30 stale _x39
      - series: llmcanary_slo_objective_ratio{job="probes",instance="c",target="chat",model="m",slo="availability"}
        values: stale _x32 0.99+0x37
      - series: llmcanary_slo_objective_ratio{job="probes",instance="c",target="chat",model="m",slo="goodput"}
        values: stale _x32 0.99+0x37
      - series: llmcanary_slo_objective_ratio{job="probes",instance="c",target="chat",model="m",slo="ttft"}
        values: stale _x32 0.99+0x37
      - series: llmcanary_slo_objective_ratio{job="probes",instance="c",target="moved",model="m",slo="availability"}
        values: stale _x32 0.99+0x37
      - series: llmcanary_slo_objective_ratio{job="probes",instance="c",target="moved",model="m",slo="goodput"}
        values: stale _x32 0.99+0x37
      - series: llmcanary_slo_objective_ratio{job="probes",instance="c",target="moved",model="m",slo="ttft"}
        values: stale _x32 0.99+0x37
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x9 1+2x19 stale _x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+2x9 20+0x19 stale _x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x9 1+2x19 stale _x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+2x9 20+0x19 stale _x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x9 1+2x19 stale _x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+2x9 20+0x19 stale _x40
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="moved",model="m",slo="availability",result="bad"}
        values: 0+0x4 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6 stale _x39
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="moved",model="m",slo="availability",result="good"}
        values: 1+0x30 stale _x39
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="moved",model="m",slo="goodput",result="bad"}
        values: 0+0x4 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6 stale _x39
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="moved",model="m",slo="goodput",result="good"}
        values: 1+0x30 stale _x39
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="moved",model="m",slo="ttft",result="bad"}
        values: 0+0x4 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6 stale _x39
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="moved",model="m",slo="ttft",result="good"}
        values: 1+0x30 stale _x39
      - series: llmcanary_slo_probes_total{job="probes",instance="c",target="chat",model="m",slo="availability",result="bad"}
        values: stale _x32 1+2x16 34+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="c",target="chat",model="m",slo="availability",result="good"}
        values: stale _x32 0+0x16 1+2x20
      - series: llmcanary_slo_probes_total{job="probes",instance="c",target="chat",model="m",slo="goodput",result="bad"}
        values: stale _x32 1+2x16 34+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="c",target="chat",model="m",slo="goodput",result="good"}
        values: stale _x32 0+0x16 1+2x20
      - series: llmcanary_slo_probes_total{job="probes",instance="c",target="chat",model="m",slo="ttft",result="bad"}
        values: stale _x32 1+2x16 34+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="c",target="chat",model="m",slo="ttft",result="good"}
        values: stale _x32 0+0x16 1+2x20
      - series: llmcanary_slo_probes_total{job="probes",instance="c",target="moved",model="m",slo="availability",result="bad"}
        values: stale _x32 0 0 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8
      - series: llmcanary_slo_probes_total{job="probes",instance="c",target="moved",model="m",slo="availability",result="good"}
        values: stale _x32 0+0x37
      - series: llmcanary_slo_probes_total{job="probes",instance="c",target="moved",model="m",slo="goodput",result="bad"}
        values: stale _x32 0 0 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8
      - series: llmcanary_slo_probes_total{job="probes",instance="c",target="moved",model="m",slo="goodput",result="good"}
        values: stale _x32 0+0x37
      - series: llmcanary_slo_probes_total{job="probes",instance="c",target="moved",model="m",slo="ttft",result="bad"}
        values: stale _x32 0 0 1+0x4 2+0x4 3+0x4 4+0x4 5+0x4 6+0x4 7+0x4 8
      - series: llmcanary_slo_probes_total{job="probes",instance="c",target="moved",model="m",slo="ttft",result="good"}
        values: stale _x32 0+0x37
      - series: up{job="probes",instance="a"}
        values: 1+0x29 0 stale _x39
      - series: up{job="probes",instance="b"}
        values: 1+0x70
      - series: up{job="probes",instance="c"}
        values: stale _x32 1+0x37
    interval: 1m0s
    name: a target moves to another shard, and a pod is replaced, in an outage
    promql_expr_test:
      - eval_time: 1h10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="moved",severity="critical",target="moved",alertstate="firing"})[1h11m0s:1m0s]) < 1200 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="moved",severity="critical",target="moved",alertstate="firing"})[1h11m0s:1m0s]) > 1200
      - eval_time: 1h10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="moved",severity="critical",target="moved",alertstate="firing"})[1h11m0s:1m0s]) < 4200 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="moved",severity="critical",target="moved",alertstate="firing"})[1h11m0s:1m0s]) > 4200
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="moved",severity="critical",target="moved",alertstate="firing"})[1h11m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="moved",severity="critical",target="moved",alertstate="firing"})[1h11m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="moved",severity="critical",target="moved",alertstate="firing"})[1h11m0s:1m0s]) - 1))
      - eval_time: 1h10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h11m0s:1m0s]) < 720 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h11m0s:1m0s]) > 720
      - eval_time: 1h10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h11m0s:1m0s]) < 3540 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h11m0s:1m0s]) > 3900
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h11m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h11m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h11m0s:1m0s]) - 1))
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="moved",severity="critical",target="moved"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMCanaryDown
        eval_time: 30m0s
        exp_alerts:
          - exp_annotations:
              description: An outage could go unseen. No metrics from a.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmcanarydown
              summary: llmcanary is down in job probes
            exp_labels:
              job: probes
              severity: critical
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x19 stale _x79 1+0x20
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x9 1+2x9 stale _x79 1+2x20
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="fine",model="m"}
        values: 0+0x19 stale _x79 0+0x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+60x19 stale _x79 6000+60x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="fine",model="m"}
        values: 0+60x19 stale _x79 6000+60x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x19 stale _x79 30+0x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="fine",model="m"}
        values: 30+0x19 stale _x79 30+0x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="no_tokens"}
        values: stale _x9 1+2x9 stale _x79 1+2x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+2x9 20+0x9 stale _x100
      - series: llmcanary_probes_total{job="probes",instance="a",target="fine",model="m",outcome="success"}
        values: 1+2x19 stale _x79 1+2x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x19 stale _x79 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x19 stale _x79 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x19 stale _x79 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="fine",model="m",slo="availability"}
        values: 0.99+0x19 stale _x79 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="fine",model="m",slo="goodput"}
        values: 0.99+0x19 stale _x79 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="fine",model="m",slo="ttft"}
        values: 0.99+0x19 stale _x79 0.99+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x9 1+2x9 stale _x79 1+2x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+2x9 20+0x9 stale _x79 0+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x9 1+2x9 stale _x79 1+2x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+2x9 20+0x9 stale _x79 0+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x9 1+2x9 stale _x79 1+2x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+2x9 20+0x9 stale _x79 0+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fine",model="m",slo="availability",result="bad"}
        values: 0+0x19 stale _x79 0+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fine",model="m",slo="availability",result="good"}
        values: 1+2x19 stale _x79 1+2x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fine",model="m",slo="goodput",result="bad"}
        values: 0+0x19 stale _x79 0+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fine",model="m",slo="goodput",result="good"}
        values: 1+2x19 stale _x79 1+2x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fine",model="m",slo="ttft",result="bad"}
        values: 0+0x19 stale _x79 0+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fine",model="m",slo="ttft",result="good"}
        values: 1+2x19 stale _x79 1+2x20
      - series: up{job="node",instance="n"}
        values: 0+0x120
      - series: up{job="probes",instance="a"}
        values: 1+0x19 0+0x29 stale _x49 1+0x20
    interval: 1m0s
    name: the canary is down for long, and an open page stays open
    promql_expr_test:
      - eval_time: 2h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[2h1m0s:1m0s]) < 720 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[2h1m0s:1m0s]) > 720
      - eval_time: 2h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[2h1m0s:1m0s]) < 7200 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[2h1m0s:1m0s]) > 7200
      - eval_time: 2h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[2h1m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[2h1m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[2h1m0s:1m0s]) - 1))
      - eval_time: 2h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[2h1m0s:1m0s]) < 1500 or min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[2h1m0s:1m0s]) > 1500
      - eval_time: 2h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[2h1m0s:1m0s]) < 5940 or max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[2h1m0s:1m0s]) > 5940
      - eval_time: 2h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[2h1m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[2h1m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[2h1m0s:1m0s]) - 1))
      - eval_time: 2h0m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat"}'
            value: 1
          - labels: '{alertname="LLMCanaryDown",job="probes",severity="critical"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x90
      - series: llmcanary_build_info{job="probes",instance="b",external_url="http://b:9464"}
        values: 1+0x14 stale _x75
      - series: up{job="probes",instance="a"}
        values: 1+0x90
      - series: up{job="probes",instance="b"}
        values: 1+0x14 0+0x75
      - series: up{job="probes",instance="db"}
        values: 0+0x90
      - series: up{job="probes",instance="web"}
        values: 1+0x90
    interval: 1m0s
    name: one shard is down, in a job shared with other programs
    promql_expr_test:
      - eval_time: 1h30m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[1h31m0s:1m0s]) < 1200 or min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[1h31m0s:1m0s]) > 1200
      - eval_time: 1h30m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[1h31m0s:1m0s]) < 5400 or max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[1h31m0s:1m0s]) > 5400
      - eval_time: 1h30m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[1h31m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[1h31m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[1h31m0s:1m0s]) - 1))
      - eval_time: 1h30m0s
        exp_samples:
          - labels: '{alertname="LLMCanaryDown",job="probes",severity="critical"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x40
      - series: llmcanary_build_info{job="probes",instance="b",external_url="http://b:9464"}
        values: 1+0x9 stale _x30
      - series: up{job="probes",instance="a"}
        values: 1+0x40
      - series: up{job="probes",instance="b"}
        values: 1+0x9 0 stale _x29
      - series: up{job="probes",instance="c"}
        values: stale _x29 0+0x10
    interval: 1m0s
    name: scaling down is quiet, a shard that never starts is not
    promql_expr_test:
      - eval_time: 40m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[41m0s:1m0s]) < 2100 or min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[41m0s:1m0s]) > 2100
      - eval_time: 40m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[41m0s:1m0s]) < 2400 or max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[41m0s:1m0s]) > 2400
      - eval_time: 40m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[41m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[41m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",job="probes",severity="critical",alertstate="firing"})[41m0s:1m0s]) - 1))
      - eval_time: 40m0s
        exp_samples:
          - labels: '{alertname="LLMCanaryDown",job="probes",severity="critical"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMCanaryDown
        eval_time: 6m0s
        exp_alerts:
          - exp_annotations:
              description: An outage could go unseen. No metrics from any prober.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmcanarydown
              summary: llmcanary is down
            exp_labels:
              severity: critical
    input_series: []
    interval: 1m0s
    name: no canary was ever scraped
    promql_expr_test:
      - eval_time: 10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",severity="critical",alertstate="firing"})[11m0s:1m0s]) < 300 or min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",severity="critical",alertstate="firing"})[11m0s:1m0s]) > 300
      - eval_time: 10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",severity="critical",alertstate="firing"})[11m0s:1m0s]) < 600 or max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",severity="critical",alertstate="firing"})[11m0s:1m0s]) > 600
      - eval_time: 10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",severity="critical",alertstate="firing"})[11m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",severity="critical",alertstate="firing"})[11m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",severity="critical",alertstate="firing"})[11m0s:1m0s]) - 1))
      - eval_time: 10m0s
        exp_samples:
          - labels: '{alertname="LLMCanaryDown",severity="critical"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x19 stale _x10
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+60x19 stale _x10
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x19 stale _x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+2x19 stale _x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x19 stale _x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x19 stale _x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x19 stale _x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x19 stale _x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+2x19 stale _x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x19 stale _x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+2x19 stale _x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x19 stale _x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+2x19 stale _x10
    interval: 1m0s
    name: a canary whose build_info is dropped is down only once its targets are gone
    promql_expr_test:
      - eval_time: 30m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",severity="critical",alertstate="firing"})[31m0s:1m0s]) < 1500 or min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",severity="critical",alertstate="firing"})[31m0s:1m0s]) > 1500
      - eval_time: 30m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",severity="critical",alertstate="firing"})[31m0s:1m0s]) < 1800 or max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",severity="critical",alertstate="firing"})[31m0s:1m0s]) > 1800
      - eval_time: 30m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",severity="critical",alertstate="firing"})[31m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",severity="critical",alertstate="firing"})[31m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMCanaryDown",severity="critical",alertstate="firing"})[31m0s:1m0s]) - 1))
      - eval_time: 30m0s
        exp_samples:
          - labels: '{alertname="LLMCanaryDown",severity="critical"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x60
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m",address="1"}
        values: 0+0x9 1+2x19 0+0x30
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m",address="2"}
        values: 0+0x9 1+2x4 stale _x14 0+0x30
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="few",model="m",address="1"}
        values: 0+0x9 1+2x9 stale _x9 0+0x30
      - series: llmcanary_discovery_min_targets{job="probes",instance="a",template="chat"}
        values: 2+0x60
      - series: llmcanary_discovery_min_targets{job="probes",instance="a",template="few"}
        values: 2+0x60
      - series: llmcanary_discovery_targets{job="probes",instance="a",template="chat"}
        values: 2+0x14 1+0x14 2+0x30
      - series: llmcanary_discovery_targets{job="probes",instance="a",template="few"}
        values: 1+0x60
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m",address="1"}
        values: 0+60x60
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m",address="2"}
        values: 0+60x14 stale _x14 1800+60x30
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="few",model="m",address="1"}
        values: 0+60x19 stale _x9 1800+60x30
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m",address="1"}
        values: 30+0x60
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m",address="2"}
        values: 30+0x14 stale _x14 30+0x30
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="few",model="m",address="1"}
        values: 30+0x19 stale _x9 30+0x30
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="no_tokens",address="1"}
        values: stale _x9 1+2x19 40+0x30
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="no_tokens",address="2"}
        values: stale _x9 1+2x4 stale _x45
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success",address="1"}
        values: 1+2x9 20+0x19 21+2x30
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success",address="2"}
        values: 1+2x9 20+0x4 stale _x14 1+2x30
      - series: llmcanary_probes_total{job="probes",instance="a",target="few",model="m",outcome="no_tokens",address="1"}
        values: stale _x9 1+2x9 stale _x40
      - series: llmcanary_probes_total{job="probes",instance="a",target="few",model="m",outcome="success",address="1"}
        values: 1+2x9 20+0x9 stale _x9 1+2x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability",address="1"}
        values: 0.99+0x60
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability",address="2"}
        values: 0.99+0x14 stale _x14 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput",address="1"}
        values: 0.99+0x60
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput",address="2"}
        values: 0.99+0x14 stale _x14 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft",address="1"}
        values: 0.99+0x60
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft",address="2"}
        values: 0.99+0x14 stale _x14 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="few",model="m",slo="availability",address="1"}
        values: 0.99+0x19 stale _x9 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="few",model="m",slo="goodput",address="1"}
        values: 0.99+0x19 stale _x9 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="few",model="m",slo="ttft",address="1"}
        values: 0.99+0x19 stale _x9 0.99+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad",address="1"}
        values: 0+0x9 1+2x19 40+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad",address="2"}
        values: 0+0x9 1+2x4 stale _x14 0+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good",address="1"}
        values: 1+2x9 20+0x19 21+2x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good",address="2"}
        values: 1+2x9 20+0x4 stale _x14 1+2x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad",address="1"}
        values: 0+0x9 1+2x19 40+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad",address="2"}
        values: 0+0x9 1+2x4 stale _x14 0+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good",address="1"}
        values: 1+2x9 20+0x19 21+2x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good",address="2"}
        values: 1+2x9 20+0x4 stale _x14 1+2x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad",address="1"}
        values: 0+0x9 1+2x19 40+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad",address="2"}
        values: 0+0x9 1+2x4 stale _x14 0+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good",address="1"}
        values: 1+2x9 20+0x19 21+2x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good",address="2"}
        values: 1+2x9 20+0x4 stale _x14 1+2x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="few",model="m",slo="availability",result="bad",address="1"}
        values: 0+0x9 1+2x9 stale _x9 0+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="few",model="m",slo="availability",result="good",address="1"}
        values: 1+2x9 20+0x9 stale _x9 1+2x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="few",model="m",slo="goodput",result="bad",address="1"}
        values: 0+0x9 1+2x9 stale _x9 0+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="few",model="m",slo="goodput",result="good",address="1"}
        values: 1+2x9 20+0x9 stale _x9 1+2x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="few",model="m",slo="ttft",result="bad",address="1"}
        values: 0+0x9 1+2x9 stale _x9 0+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="few",model="m",slo="ttft",result="good",address="1"}
        values: 1+2x9 20+0x9 stale _x9 1+2x30
      - series: up{job="probes",instance="a"}
        values: 1+0x60
    interval: 1m0s
    name: replicas that page and then dwindle do not page again, and a page for too few stays open
    promql_expr_test:
      - eval_time: 1h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h1m0s:1m0s]) < 720 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h1m0s:1m0s]) > 720
      - eval_time: 1h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h1m0s:1m0s]) < 2340 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h1m0s:1m0s]) > 2700
      - eval_time: 1h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h1m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h1m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h1m0s:1m0s]) - 1))
      - eval_time: 1h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="few",severity="critical",target="few",alertstate="firing"})[1h1m0s:1m0s]) < 720 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="few",severity="critical",target="few",alertstate="firing"})[1h1m0s:1m0s]) > 720
      - eval_time: 1h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="few",severity="critical",target="few",alertstate="firing"})[1h1m0s:1m0s]) < 2340 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="few",severity="critical",target="few",alertstate="firing"})[1h1m0s:1m0s]) > 2700
      - eval_time: 1h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="few",severity="critical",target="few",alertstate="firing"})[1h1m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="few",severity="critical",target="few",alertstate="firing"})[1h1m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="few",severity="critical",target="few",alertstate="firing"})[1h1m0s:1m0s]) - 1))
      - eval_time: 1h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="few",severity="critical",template="few",alertstate="firing"})[1h1m0s:1m0s]) < 120 or min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="few",severity="critical",template="few",alertstate="firing"})[1h1m0s:1m0s]) > 120
      - eval_time: 1h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="few",severity="critical",template="few",alertstate="firing"})[1h1m0s:1m0s]) < 3600 or max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="few",severity="critical",template="few",alertstate="firing"})[1h1m0s:1m0s]) > 3600
      - eval_time: 1h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="few",severity="critical",template="few",alertstate="firing"})[1h1m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="few",severity="critical",template="few",alertstate="firing"})[1h1m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="few",severity="critical",template="few",alertstate="firing"})[1h1m0s:1m0s]) - 1))
      - eval_time: 1h0m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="few",severity="critical",target="few"}'
            value: 1
          - labels: '{alertname="LLMDiscoveryBelowMinimum",group="few",severity="critical",template="few"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x70
      - series: llmcanary_build_info{job="probes",instance="b",external_url="http://b:9464"}
        values: 1+0x70
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="pool/x",model="m"}
        values: 0+0x19 stale _x39 0+0x10
      - series: llmcanary_discovery_failures_total{job="probes",instance="a",template="pool"}
        values: 0+0x19 1+1x24 25+0x25
      - series: llmcanary_discovery_min_targets{job="probes",instance="a",template="pool"}
        values: 1+0x70
      - series: llmcanary_discovery_min_targets{job="probes",instance="b",template="pool"}
        values: 1+0x70
      - series: llmcanary_discovery_targets{job="probes",instance="a",template="pool"}
        values: 1+0x4 0 1+0x13 0+0x39 1+0x10
      - series: llmcanary_discovery_targets{job="probes",instance="b",template="pool"}
        values: 1+0x4 0 1+0x13 0+0x39 1+0x10
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="pool/x",model="m"}
        values: 0+60x19 stale _x39 3600+60x10
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="pool/x",model="m"}
        values: 30+0x19 stale _x39 30+0x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="pool/x",model="m",outcome="success"}
        values: 1+2x19 stale _x39 1+2x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="pool/x",model="m",slo="availability"}
        values: 0.99+0x19 stale _x39 0.99+0x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="pool/x",model="m",slo="goodput"}
        values: 0.99+0x19 stale _x39 0.99+0x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="pool/x",model="m",slo="ttft"}
        values: 0.99+0x19 stale _x39 0.99+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/x",model="m",slo="availability",result="bad"}
        values: 0+0x19 stale _x39 0+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/x",model="m",slo="availability",result="good"}
        values: 1+2x19 stale _x39 1+2x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/x",model="m",slo="goodput",result="bad"}
        values: 0+0x19 stale _x39 0+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/x",model="m",slo="goodput",result="good"}
        values: 1+2x19 stale _x39 1+2x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/x",model="m",slo="ttft",result="bad"}
        values: 0+0x19 stale _x39 0+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/x",model="m",slo="ttft",result="good"}
        values: 1+2x19 stale _x39 1+2x10
      - series: up{job="probes",instance="a"}
        values: 1+0x70
      - series: up{job="probes",instance="b"}
        values: 1+0x70
    interval: 1m0s
    name: an empty template pages once across shards, but not for a blink
    promql_expr_test:
      - eval_time: 1h10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",template="pool",alertstate="firing"})[1h11m0s:1m0s]) < 1320 or min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",template="pool",alertstate="firing"})[1h11m0s:1m0s]) > 1320
      - eval_time: 1h10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",template="pool",alertstate="firing"})[1h11m0s:1m0s]) < 3840 or max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",template="pool",alertstate="firing"})[1h11m0s:1m0s]) > 3840
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",template="pool",alertstate="firing"})[1h11m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",template="pool",alertstate="firing"})[1h11m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",template="pool",alertstate="firing"})[1h11m0s:1m0s]) - 1))
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",template="pool"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x80
      - series: llmcanary_build_info{job="probes",instance="b",external_url="http://b:9464"}
        values: 1+0x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="org/chat",model="m",address="1"}
        values: 0+0x9 1+2x4 stale _x65
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="pool/org/x",model="m"}
        values: 0+0x9 1+2x4 stale _x44 0+0x20
      - series: llmcanary_discovery_min_targets{job="probes",instance="a",template="org/chat"}
        values: 1+0x80
      - series: llmcanary_discovery_min_targets{job="probes",instance="a",template="pool"}
        values: 1+0x80
      - series: llmcanary_discovery_min_targets{job="probes",instance="b",template="org/chat"}
        values: 1+0x80
      - series: llmcanary_discovery_min_targets{job="probes",instance="b",template="pool"}
        values: 1+0x80
      - series: llmcanary_discovery_targets{job="probes",instance="a",template="org/chat"}
        values: 1+0x14 0+0x65
      - series: llmcanary_discovery_targets{job="probes",instance="a",template="pool"}
        values: 1+0x14 0+0x44 1+0x20
      - series: llmcanary_discovery_targets{job="probes",instance="b",template="org/chat"}
        values: 1+0x14 0+0x65
      - series: llmcanary_discovery_targets{job="probes",instance="b",template="pool"}
        values: 1+0x14 0+0x44 1+0x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="org/chat",model="m",address="1"}
        values: 0+60x14 stale _x65
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="pool/org/x",model="m"}
        values: 0+60x14 stale _x44 3600+60x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="org/chat",model="m",address="1"}
        values: 30+0x14 stale _x65
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="pool/org/x",model="m"}
        values: 30+0x14 stale _x44 30+0x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="org/chat",model="m",outcome="connect",address="1"}
        values: stale _x9 1+2x4 stale _x65
      - series: llmcanary_probes_total{job="probes",instance="a",target="org/chat",model="m",outcome="success",address="1"}
        values: 1+2x9 20+0x4 stale _x65
      - series: llmcanary_probes_total{job="probes",instance="a",target="pool/org/x",model="m",outcome="not_found"}
        values: stale _x9 1+2x4 stale _x65
      - series: llmcanary_probes_total{job="probes",instance="a",target="pool/org/x",model="m",outcome="success"}
        values: 1+2x9 20+0x4 stale _x44 1+2x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="org/chat",model="m",slo="availability",address="1"}
        values: 0.99+0x14 stale _x65
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="org/chat",model="m",slo="goodput",address="1"}
        values: 0.99+0x14 stale _x65
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="org/chat",model="m",slo="ttft",address="1"}
        values: 0.99+0x14 stale _x65
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="pool/org/x",model="m",slo="availability"}
        values: 0.99+0x14 stale _x44 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="pool/org/x",model="m",slo="goodput"}
        values: 0.99+0x14 stale _x44 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="pool/org/x",model="m",slo="ttft"}
        values: 0.99+0x14 stale _x44 0.99+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/chat",model="m",slo="availability",result="bad",address="1"}
        values: 0+0x9 1+2x4 stale _x65
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/chat",model="m",slo="availability",result="good",address="1"}
        values: 1+2x9 20+0x4 stale _x65
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/chat",model="m",slo="goodput",result="bad",address="1"}
        values: 0+0x9 1+2x4 stale _x65
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/chat",model="m",slo="goodput",result="good",address="1"}
        values: 1+2x9 20+0x4 stale _x65
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/chat",model="m",slo="ttft",result="bad",address="1"}
        values: 0+0x9 1+2x4 stale _x65
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/chat",model="m",slo="ttft",result="good",address="1"}
        values: 1+2x9 20+0x4 stale _x65
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/org/x",model="m",slo="availability",result="bad"}
        values: 0+0x9 1+2x4 stale _x44 0+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/org/x",model="m",slo="availability",result="good"}
        values: 1+2x9 20+0x4 stale _x44 1+2x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/org/x",model="m",slo="goodput",result="bad"}
        values: 0+0x9 1+2x4 stale _x44 0+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/org/x",model="m",slo="goodput",result="good"}
        values: 1+2x9 20+0x4 stale _x44 1+2x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/org/x",model="m",slo="ttft",result="bad"}
        values: 0+0x9 1+2x4 stale _x44 0+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/org/x",model="m",slo="ttft",result="good"}
        values: 1+2x9 20+0x4 stale _x44 1+2x20
      - series: up{job="probes",instance="a"}
        values: 1+0x80
      - series: up{job="probes",instance="b"}
        values: 1+0x80
    interval: 1m0s
    name: targets that page and then vanish do not page again
    promql_expr_test:
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="pool",severity="critical",target="pool/org/x",alertstate="firing"})[1h21m0s:1m0s]) < 720 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="pool",severity="critical",target="pool/org/x",alertstate="firing"})[1h21m0s:1m0s]) > 720
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="pool",severity="critical",target="pool/org/x",alertstate="firing"})[1h21m0s:1m0s]) < 4140 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="pool",severity="critical",target="pool/org/x",alertstate="firing"})[1h21m0s:1m0s]) > 4500
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="pool",severity="critical",target="pool/org/x",alertstate="firing"})[1h21m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="pool",severity="critical",target="pool/org/x",alertstate="firing"})[1h21m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="pool",severity="critical",target="pool/org/x",alertstate="firing"})[1h21m0s:1m0s]) - 1))
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/chat",severity="critical",target="org/chat",alertstate="firing"})[1h21m0s:1m0s]) < 720 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/chat",severity="critical",target="org/chat",alertstate="firing"})[1h21m0s:1m0s]) > 720
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/chat",severity="critical",target="org/chat",alertstate="firing"})[1h21m0s:1m0s]) < 4800 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/chat",severity="critical",target="org/chat",alertstate="firing"})[1h21m0s:1m0s]) > 4800
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/chat",severity="critical",target="org/chat",alertstate="firing"})[1h21m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/chat",severity="critical",target="org/chat",alertstate="firing"})[1h21m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/chat",severity="critical",target="org/chat",alertstate="firing"})[1h21m0s:1m0s]) - 1))
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="pool",severity="critical",target="pool/org/x"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="org/chat",severity="critical",target="org/chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
