# Generated from gen/ruletest by `make generate`. DO NOT EDIT.
evaluation_interval: 30s
group_eval_order:
  - llmcanary.targets
  - llmcanary.trends
  - llmcanary.report
  - llmcanary.canary
rule_files:
  - rules.yaml
tests:
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x79 stale _x5 1+0x34
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="new",model="m"}
        values: stale _x39 1 0+0x38 stale _x5 0+0x34
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="one",model="m"}
        values: 0+0x39 1 0+0x38 stale _x5 0+0x34
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="removed",model="m"}
        values: 0+0x39 1 2 stale _x78
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="seldom",model="m"}
        values: 0+0x39 1+0x9 0+0x29 stale _x9 0+0x30
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="three",model="m"}
        values: 0+0x39 1+1x2 0+0x36 stale _x5 0+0x34
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="new",model="m"}
        values: stale _x39 1200+30x39 stale _x5 2580+30x34
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="one",model="m"}
        values: 0+30x79 stale _x5 2580+30x34
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="removed",model="m"}
        values: 0+30x41 stale _x78
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="seldom",model="m"}
        values: 0+0x9 300+0x9 600+0x9 900+0x9 1200+0x9 1500+0x9 1800+0x9 2100+0x9 stale _x9 2700+0x9 3000+0x9 3300+0x9 3600
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="three",model="m"}
        values: 0+30x79 stale _x5 2580+30x34
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="new",model="m"}
        values: stale _x39 30+0x39 stale _x5 30+0x34
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="one",model="m"}
        values: 30+0x79 stale _x5 30+0x34
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="removed",model="m"}
        values: 30+0x41 stale _x78
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="seldom",model="m"}
        values: 300+0x79 stale _x5 300+0x34
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="three",model="m"}
        values: 30+0x79 stale _x5 30+0x34
      - series: llmcanary_probes_total{job="probes",instance="a",target="new",model="m",outcome="no_tokens"}
        values: stale _x39 1+0x39 stale _x40
      - series: llmcanary_probes_total{job="probes",instance="a",target="new",model="m",outcome="success"}
        values: stale _x40 1+1x38 stale _x5 1+1x34
      - series: llmcanary_probes_total{job="probes",instance="a",target="one",model="m",outcome="no_tokens"}
        values: stale _x39 1+0x39 stale _x40
      - series: llmcanary_probes_total{job="probes",instance="a",target="one",model="m",outcome="success"}
        values: 1+1x39 40+1x39 stale _x5 1+1x34
      - series: llmcanary_probes_total{job="probes",instance="a",target="removed",model="m",outcome="no_tokens"}
        values: stale _x39 1 2 stale _x78
      - series: llmcanary_probes_total{job="probes",instance="a",target="removed",model="m",outcome="success"}
        values: 1+1x39 40 40 stale _x78
      - series: llmcanary_probes_total{job="probes",instance="a",target="seldom",model="m",outcome="no_tokens"}
        values: stale _x39 1+0x39 stale _x40
      - series: llmcanary_probes_total{job="probes",instance="a",target="seldom",model="m",outcome="success"}
        values: 1+0x9 2+0x9 3+0x9 4+0x19 5+0x9 6+0x9 7+0x9 stale _x9 1+0x9 2+0x9 3+0x9 4
      - series: llmcanary_probes_total{job="probes",instance="a",target="three",model="m",outcome="no_tokens"}
        values: stale _x39 1+1x2 3+0x36 stale _x40
      - series: llmcanary_probes_total{job="probes",instance="a",target="three",model="m",outcome="success"}
        values: 1+1x39 40+0x2 41+1x36 stale _x5 1+1x34
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="new",model="m",slo="availability"}
        values: stale _x39 0.99+0x39 stale _x5 0.99+0x34
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="new",model="m",slo="goodput"}
        values: stale _x39 0.99+0x39 stale _x5 0.99+0x34
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="new",model="m",slo="ttft"}
        values: stale _x39 0.99+0x39 stale _x5 0.99+0x34
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one",model="m",slo="availability"}
        values: 0.99+0x79 stale _x5 0.99+0x34
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one",model="m",slo="goodput"}
        values: 0.99+0x79 stale _x5 0.99+0x34
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one",model="m",slo="ttft"}
        values: 0.99+0x79 stale _x5 0.99+0x34
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="removed",model="m",slo="availability"}
        values: 0.99+0x41 stale _x78
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="removed",model="m",slo="goodput"}
        values: 0.99+0x41 stale _x78
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="removed",model="m",slo="ttft"}
        values: 0.99+0x41 stale _x78
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="seldom",model="m",slo="availability"}
        values: 0.99+0x79 stale _x5 0.99+0x34
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="seldom",model="m",slo="goodput"}
        values: 0.99+0x79 stale _x5 0.99+0x34
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="seldom",model="m",slo="ttft"}
        values: 0.99+0x79 stale _x5 0.99+0x34
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="three",model="m",slo="availability"}
        values: 0.99+0x79 stale _x5 0.99+0x34
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="three",model="m",slo="goodput"}
        values: 0.99+0x79 stale _x5 0.99+0x34
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="three",model="m",slo="ttft"}
        values: 0.99+0x79 stale _x5 0.99+0x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="new",model="m",slo="availability",result="bad"}
        values: stale _x39 1+0x39 stale _x5 0+0x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="new",model="m",slo="availability",result="good"}
        values: stale _x39 0+1x39 stale _x5 1+1x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="new",model="m",slo="goodput",result="bad"}
        values: stale _x39 1+0x39 stale _x5 0+0x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="new",model="m",slo="goodput",result="good"}
        values: stale _x39 0+1x39 stale _x5 1+1x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="new",model="m",slo="ttft",result="bad"}
        values: stale _x39 1+0x39 stale _x5 0+0x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="new",model="m",slo="ttft",result="good"}
        values: stale _x39 0+1x39 stale _x5 1+1x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one",model="m",slo="availability",result="bad"}
        values: 0+0x39 1+0x39 stale _x5 0+0x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one",model="m",slo="availability",result="good"}
        values: 1+1x39 40+1x39 stale _x5 1+1x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one",model="m",slo="goodput",result="bad"}
        values: 0+0x39 1+0x39 stale _x5 0+0x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one",model="m",slo="goodput",result="good"}
        values: 1+1x39 40+1x39 stale _x5 1+1x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one",model="m",slo="ttft",result="bad"}
        values: 0+0x39 1+0x39 stale _x5 0+0x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one",model="m",slo="ttft",result="good"}
        values: 1+1x39 40+1x39 stale _x5 1+1x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed",model="m",slo="availability",result="bad"}
        values: 0+0x39 1 2 stale _x78
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed",model="m",slo="availability",result="good"}
        values: 1+1x39 40 40 stale _x78
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed",model="m",slo="goodput",result="bad"}
        values: 0+0x39 1 2 stale _x78
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed",model="m",slo="goodput",result="good"}
        values: 1+1x39 40 40 stale _x78
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed",model="m",slo="ttft",result="bad"}
        values: 0+0x39 1 2 stale _x78
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed",model="m",slo="ttft",result="good"}
        values: 1+1x39 40 40 stale _x78
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom",model="m",slo="availability",result="bad"}
        values: 0+0x39 1+0x39 stale _x5 0+0x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom",model="m",slo="availability",result="good"}
        values: 1+0x9 2+0x9 3+0x9 4+0x19 5+0x9 6+0x9 7+0x9 stale _x5 0+0x3 1+0x9 2+0x9 3+0x9 4
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom",model="m",slo="goodput",result="bad"}
        values: 0+0x39 1+0x39 stale _x5 0+0x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom",model="m",slo="goodput",result="good"}
        values: 1+0x9 2+0x9 3+0x9 4+0x19 5+0x9 6+0x9 7+0x9 stale _x5 0+0x3 1+0x9 2+0x9 3+0x9 4
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom",model="m",slo="ttft",result="bad"}
        values: 0+0x39 1+0x39 stale _x5 0+0x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom",model="m",slo="ttft",result="good"}
        values: 1+0x9 2+0x9 3+0x9 4+0x19 5+0x9 6+0x9 7+0x9 stale _x5 0+0x3 1+0x9 2+0x9 3+0x9 4
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three",model="m",slo="availability",result="bad"}
        values: 0+0x39 1+1x2 3+0x36 stale _x5 0+0x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three",model="m",slo="availability",result="good"}
        values: 1+1x39 40+0x2 41+1x36 stale _x5 1+1x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three",model="m",slo="goodput",result="bad"}
        values: 0+0x39 1+1x2 3+0x36 stale _x5 0+0x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three",model="m",slo="goodput",result="good"}
        values: 1+1x39 40+0x2 41+1x36 stale _x5 1+1x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three",model="m",slo="ttft",result="bad"}
        values: 0+0x39 1+1x2 3+0x36 stale _x5 0+0x34
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three",model="m",slo="ttft",result="good"}
        values: 1+1x39 40+0x2 41+1x36 stale _x5 1+1x34
      - series: up{job="probes",instance="a"}
        values: 1+0x79 0+0x5 1+0x34
    interval: 30s
    name: stray failures, a restart and a removal alert nobody
    promql_expr_test:
      - eval_time: 1h0m0s
        exp_samples: []
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x240
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="1s",model="m"}
        values: 0+0x59 4+30x99 0+0x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="30s",model="m"}
        values: 0+0x59 1+1x99 0+0x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="5m",model="m"}
        values: 0+0x59 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9+0x9 10+0x9 0+0x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="never worked",model="m"}
        values: 1+1x240
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="on a budget",model="m"}
        values: 0+0x59 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9+0x9 10+0x9 11+0x9 12+0x9 13+0x9 14+0x9 15+0x9 16+0x9 17+0x9 18+0x9 19
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="paused while down",model="m"}
        values: 0+0x59 1+1x39 0+0x140
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="relapse",model="m"}
        values: 0+0x59 1+1x19 0+0x19 1+1x19 0+0x120
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="removed while down",model="m"}
        values: 0+0x59 1+1x39 stale _x140
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="stray afterwards",model="m"}
        values: 0+0x19 1+1x79 0+0x39 1 0+0x99
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="1s",model="m"}
        values: 0+30x240
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="30s",model="m"}
        values: 0+30x240
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="5m",model="m"}
        values: 0+0x9 300+0x9 600+0x9 900+0x9 1200+0x9 1500+0x9 1800+0x9 2100+0x9 2400+0x9 2700+0x9 3000+0x9 3300+0x9 3600+0x9 3900+0x9 4200+0x9 4500+0x9 4800+0x9 5100+0x9 5400+0x9 5700+0x9 6000+0x9 6300+0x9 6600+0x9 6900+0x9 7200
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="never worked",model="m"}
        values: 0+30x240
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="on a budget",model="m"}
        values: 0+0x9 300+0x9 600+0x9 900+0x9 1200+0x9 1500+0x9 1800+0x9 2100+0x9 2400+0x9 2700+0x9 3000+0x9 3300+0x9 3600+0x9 3900+0x9 4200+0x9 4500+0x9 4800+0x9 5100+0x9 5400+0x9 5700+0x9 6000+0x9 6300+0x9 6600+0x9 6900+0x9 7200
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="paused while down",model="m"}
        values: 0+30x99 2970+0x140
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="relapse",model="m"}
        values: 0+30x240
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="removed while down",model="m"}
        values: 0+30x99 stale _x140
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="stray afterwards",model="m"}
        values: 0+30x240
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="1s",model="m"}
        values: 1+0x240
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="30s",model="m"}
        values: 30+0x240
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="5m",model="m"}
        values: 300+0x240
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="never worked",model="m"}
        values: 30+0x240
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="on a budget",model="m"}
        values: 30+0x240
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="paused while down",model="m"}
        values: 30+0x240
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="relapse",model="m"}
        values: 30+0x240
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="removed while down",model="m"}
        values: 30+0x99 stale _x140
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="stray afterwards",model="m"}
        values: 30+0x240
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="on a budget",model="m",reason="budget"}
        values: stale 1+1x8 9+1x9 18+1x9 27+1x9 36+1x9 45+1x9 54+1x9 63+1x9 72+1x9 81+1x9 90+1x9 99+1x9 108+1x9 117+1x9 126+1x9 135+1x9 144+1x9 153+1x9 162+1x9 171+1x9 180+1x9 189+1x9 198+1x9 207+1x9 216
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="paused while down",model="m",reason="paused"}
        values: stale _x99 1+1x140
      - series: llmcanary_probes_total{job="probes",instance="a",target="1s",model="m",outcome="no_tokens"}
        values: stale _x59 4+30x99 3003+0x80
      - series: llmcanary_probes_total{job="probes",instance="a",target="1s",model="m",outcome="success"}
        values: 1+30x59 1797+0x99 1798+30x80
      - series: llmcanary_probes_total{job="probes",instance="a",target="30s",model="m",outcome="no_tokens"}
        values: stale _x59 1+1x99 100+0x80
      - series: llmcanary_probes_total{job="probes",instance="a",target="30s",model="m",outcome="success"}
        values: 1+1x59 60+0x99 61+1x80
      - series: llmcanary_probes_total{job="probes",instance="a",target="5m",model="m",outcome="no_tokens"}
        values: stale _x59 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9+0x9 10+0x90
      - series: llmcanary_probes_total{job="probes",instance="a",target="5m",model="m",outcome="success"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x109 7+0x9 8+0x9 9+0x9 10+0x9 11+0x9 12+0x9 13+0x9 14+0x9 15
      - series: llmcanary_probes_total{job="probes",instance="a",target="never worked",model="m",outcome="no_tokens"}
        values: 1+1x240
      - series: llmcanary_probes_total{job="probes",instance="a",target="on a budget",model="m",outcome="no_tokens"}
        values: stale _x59 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9+0x9 10+0x9 11+0x9 12+0x9 13+0x9 14+0x9 15+0x9 16+0x9 17+0x9 18+0x9 19
      - series: llmcanary_probes_total{job="probes",instance="a",target="on a budget",model="m",outcome="success"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x190
      - series: llmcanary_probes_total{job="probes",instance="a",target="paused while down",model="m",outcome="no_tokens"}
        values: stale _x59 1+1x39 40+0x140
      - series: llmcanary_probes_total{job="probes",instance="a",target="paused while down",model="m",outcome="success"}
        values: 1+1x59 60+0x180
      - series: llmcanary_probes_total{job="probes",instance="a",target="relapse",model="m",outcome="no_tokens"}
        values: stale _x59 1+1x19 20+0x19 21+1x19 40+0x120
      - series: llmcanary_probes_total{job="probes",instance="a",target="relapse",model="m",outcome="success"}
        values: 1+1x59 60+0x19 61+1x19 80+0x19 81+1x120
      - series: llmcanary_probes_total{job="probes",instance="a",target="removed while down",model="m",outcome="no_tokens"}
        values: stale _x59 1+1x39 stale _x140
      - series: llmcanary_probes_total{job="probes",instance="a",target="removed while down",model="m",outcome="success"}
        values: 1+1x59 60+0x39 stale _x140
      - series: llmcanary_probes_total{job="probes",instance="a",target="stray afterwards",model="m",outcome="no_tokens"}
        values: stale _x19 1+1x79 80+0x39 81+0x100
      - series: llmcanary_probes_total{job="probes",instance="a",target="stray afterwards",model="m",outcome="success"}
        values: 1+1x19 20+0x79 21+1x39 60+1x100
      - series: llmcanary_resting{job="probes",instance="a",target="on a budget",model="m",reason="budget"}
        values: stale 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0 1+0x8 0
      - series: llmcanary_resting{job="probes",instance="a",target="paused while down",model="m",reason="paused"}
        values: stale _x99 1+0x140
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="1s",model="m",slo="availability"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="1s",model="m",slo="goodput"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="1s",model="m",slo="ttft"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="30s",model="m",slo="availability"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="30s",model="m",slo="goodput"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="30s",model="m",slo="ttft"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="5m",model="m",slo="availability"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="5m",model="m",slo="goodput"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="5m",model="m",slo="ttft"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="never worked",model="m",slo="availability"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="never worked",model="m",slo="goodput"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="never worked",model="m",slo="ttft"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="on a budget",model="m",slo="availability"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="on a budget",model="m",slo="goodput"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="on a budget",model="m",slo="ttft"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused while down",model="m",slo="availability"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused while down",model="m",slo="goodput"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused while down",model="m",slo="ttft"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="relapse",model="m",slo="availability"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="relapse",model="m",slo="goodput"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="relapse",model="m",slo="ttft"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="removed while down",model="m",slo="availability"}
        values: 0.99+0x99 stale _x140
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="removed while down",model="m",slo="goodput"}
        values: 0.99+0x99 stale _x140
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="removed while down",model="m",slo="ttft"}
        values: 0.99+0x99 stale _x140
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="stray afterwards",model="m",slo="availability"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="stray afterwards",model="m",slo="goodput"}
        values: 0.99+0x240
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="stray afterwards",model="m",slo="ttft"}
        values: 0.99+0x240
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="1s",model="m",slo="availability",result="bad"}
        values: 0+0x59 4+30x99 3003+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="1s",model="m",slo="availability",result="good"}
        values: 1+30x59 1797+0x99 1798+30x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="1s",model="m",slo="goodput",result="bad"}
        values: 0+0x59 4+30x99 3003+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="1s",model="m",slo="goodput",result="good"}
        values: 1+30x59 1797+0x99 1798+30x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="1s",model="m",slo="ttft",result="bad"}
        values: 0+0x59 4+30x99 3003+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="1s",model="m",slo="ttft",result="good"}
        values: 1+30x59 1797+0x99 1798+30x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="30s",model="m",slo="availability",result="bad"}
        values: 0+0x59 1+1x99 100+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="30s",model="m",slo="availability",result="good"}
        values: 1+1x59 60+0x99 61+1x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="30s",model="m",slo="goodput",result="bad"}
        values: 0+0x59 1+1x99 100+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="30s",model="m",slo="goodput",result="good"}
        values: 1+1x59 60+0x99 61+1x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="30s",model="m",slo="ttft",result="bad"}
        values: 0+0x59 1+1x99 100+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="30s",model="m",slo="ttft",result="good"}
        values: 1+1x59 60+0x99 61+1x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="5m",model="m",slo="availability",result="bad"}
        values: 0+0x59 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9+0x9 10+0x90
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="5m",model="m",slo="availability",result="good"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x109 7+0x9 8+0x9 9+0x9 10+0x9 11+0x9 12+0x9 13+0x9 14+0x9 15
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="5m",model="m",slo="goodput",result="bad"}
        values: 0+0x59 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9+0x9 10+0x90
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="5m",model="m",slo="goodput",result="good"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x109 7+0x9 8+0x9 9+0x9 10+0x9 11+0x9 12+0x9 13+0x9 14+0x9 15
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="5m",model="m",slo="ttft",result="bad"}
        values: 0+0x59 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9+0x9 10+0x90
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="5m",model="m",slo="ttft",result="good"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x109 7+0x9 8+0x9 9+0x9 10+0x9 11+0x9 12+0x9 13+0x9 14+0x9 15
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never worked",model="m",slo="availability",result="bad"}
        values: 1+1x240
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never worked",model="m",slo="availability",result="good"}
        values: 0+0x240
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never worked",model="m",slo="goodput",result="bad"}
        values: 1+1x240
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never worked",model="m",slo="goodput",result="good"}
        values: 0+0x240
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never worked",model="m",slo="ttft",result="bad"}
        values: 1+1x240
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never worked",model="m",slo="ttft",result="good"}
        values: 0+0x240
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="availability",result="bad"}
        values: 0+0x59 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9+0x9 10+0x9 11+0x9 12+0x9 13+0x9 14+0x9 15+0x9 16+0x9 17+0x9 18+0x9 19
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="availability",result="good"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x190
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="goodput",result="bad"}
        values: 0+0x59 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9+0x9 10+0x9 11+0x9 12+0x9 13+0x9 14+0x9 15+0x9 16+0x9 17+0x9 18+0x9 19
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="goodput",result="good"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x190
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="ttft",result="bad"}
        values: 0+0x59 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9+0x9 10+0x9 11+0x9 12+0x9 13+0x9 14+0x9 15+0x9 16+0x9 17+0x9 18+0x9 19
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="ttft",result="good"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x190
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused while down",model="m",slo="availability",result="bad"}
        values: 0+0x59 1+1x39 40+0x140
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused while down",model="m",slo="availability",result="good"}
        values: 1+1x59 60+0x180
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused while down",model="m",slo="goodput",result="bad"}
        values: 0+0x59 1+1x39 40+0x140
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused while down",model="m",slo="goodput",result="good"}
        values: 1+1x59 60+0x180
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused while down",model="m",slo="ttft",result="bad"}
        values: 0+0x59 1+1x39 40+0x140
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused while down",model="m",slo="ttft",result="good"}
        values: 1+1x59 60+0x180
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="relapse",model="m",slo="availability",result="bad"}
        values: 0+0x59 1+1x19 20+0x19 21+1x19 40+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="relapse",model="m",slo="availability",result="good"}
        values: 1+1x59 60+0x19 61+1x19 80+0x19 81+1x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="relapse",model="m",slo="goodput",result="bad"}
        values: 0+0x59 1+1x19 20+0x19 21+1x19 40+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="relapse",model="m",slo="goodput",result="good"}
        values: 1+1x59 60+0x19 61+1x19 80+0x19 81+1x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="relapse",model="m",slo="ttft",result="bad"}
        values: 0+0x59 1+1x19 20+0x19 21+1x19 40+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="relapse",model="m",slo="ttft",result="good"}
        values: 1+1x59 60+0x19 61+1x19 80+0x19 81+1x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed while down",model="m",slo="availability",result="bad"}
        values: 0+0x59 1+1x39 stale _x140
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed while down",model="m",slo="availability",result="good"}
        values: 1+1x59 60+0x39 stale _x140
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed while down",model="m",slo="goodput",result="bad"}
        values: 0+0x59 1+1x39 stale _x140
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed while down",model="m",slo="goodput",result="good"}
        values: 1+1x59 60+0x39 stale _x140
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed while down",model="m",slo="ttft",result="bad"}
        values: 0+0x59 1+1x39 stale _x140
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="removed while down",model="m",slo="ttft",result="good"}
        values: 1+1x59 60+0x39 stale _x140
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray afterwards",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x79 80+0x39 81+0x100
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray afterwards",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x79 21+1x39 60+1x100
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray afterwards",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x79 80+0x39 81+0x100
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray afterwards",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x79 21+1x39 60+1x100
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray afterwards",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x79 80+0x39 81+0x100
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray afterwards",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x79 21+1x39 60+1x100
      - series: up{job="probes",instance="a"}
        values: 1+0x240
    interval: 30s
    name: a hard outage pages on the fourth failure, and resolves
    promql_expr_test:
      - eval_time: 2h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="1s",severity="critical",target="1s",alertstate="firing"})[2h0m30s:30s]) < 1800 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="1s",severity="critical",target="1s",alertstate="firing"})[2h0m30s:30s]) > 1800
      - eval_time: 2h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="1s",severity="critical",target="1s",alertstate="firing"})[2h0m30s:30s]) < 5370 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="1s",severity="critical",target="1s",alertstate="firing"})[2h0m30s:30s]) > 5730
      - eval_time: 2h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="1s",severity="critical",target="1s",alertstate="firing"})[2h0m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="1s",severity="critical",target="1s",alertstate="firing"})[2h0m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="1s",severity="critical",target="1s",alertstate="firing"})[2h0m30s:30s]) - 1))
      - eval_time: 2h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="30s",severity="critical",target="30s",alertstate="firing"})[2h0m30s:30s]) < 1890 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="30s",severity="critical",target="30s",alertstate="firing"})[2h0m30s:30s]) > 1890
      - eval_time: 2h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="30s",severity="critical",target="30s",alertstate="firing"})[2h0m30s:30s]) < 5370 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="30s",severity="critical",target="30s",alertstate="firing"})[2h0m30s:30s]) > 5730
      - eval_time: 2h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="30s",severity="critical",target="30s",alertstate="firing"})[2h0m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="30s",severity="critical",target="30s",alertstate="firing"})[2h0m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="30s",severity="critical",target="30s",alertstate="firing"})[2h0m30s:30s]) - 1))
      - eval_time: 2h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="5m",severity="critical",target="5m",alertstate="firing"})[2h0m30s:30s]) < 2700 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="5m",severity="critical",target="5m",alertstate="firing"})[2h0m30s:30s]) > 2700
      - eval_time: 2h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="5m",severity="critical",target="5m",alertstate="firing"})[2h0m30s:30s]) < 5370 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="5m",severity="critical",target="5m",alertstate="firing"})[2h0m30s:30s]) > 5730
      - eval_time: 2h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="5m",severity="critical",target="5m",alertstate="firing"})[2h0m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="5m",severity="critical",target="5m",alertstate="firing"})[2h0m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="5m",severity="critical",target="5m",alertstate="firing"})[2h0m30s:30s]) - 1))
      - eval_time: 2h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="never worked",severity="critical",target="never worked",alertstate="firing"})[2h0m30s:30s]) < 90 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="never worked",severity="critical",target="never worked",alertstate="firing"})[2h0m30s:30s]) > 90
      - eval_time: 2h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="never worked",severity="critical",target="never worked",alertstate="firing"})[2h0m30s:30s]) < 7200 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="never worked",severity="critical",target="never worked",alertstate="firing"})[2h0m30s:30s]) > 7200
      - eval_time: 2h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="never worked",severity="critical",target="never worked",alertstate="firing"})[2h0m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="never worked",severity="critical",target="never worked",alertstate="firing"})[2h0m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="never worked",severity="critical",target="never worked",alertstate="firing"})[2h0m30s:30s]) - 1))
      - eval_time: 2h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="removed while down",severity="critical",target="removed while down",alertstate="firing"})[2h0m30s:30s]) < 1890 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="removed while down",severity="critical",target="removed while down",alertstate="firing"})[2h0m30s:30s]) > 1890
      - eval_time: 2h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="removed while down",severity="critical",target="removed while down",alertstate="firing"})[2h0m30s:30s]) < 3570 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="removed while down",severity="critical",target="removed while down",alertstate="firing"})[2h0m30s:30s]) > 3930
      - eval_time: 2h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="removed while down",severity="critical",target="removed while down",alertstate="firing"})[2h0m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="removed while down",severity="critical",target="removed while down",alertstate="firing"})[2h0m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="removed while down",severity="critical",target="removed while down",alertstate="firing"})[2h0m30s:30s]) - 1))
      - eval_time: 2h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused while down",severity="critical",target="paused while down",alertstate="firing"})[2h0m30s:30s]) < 1890 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused while down",severity="critical",target="paused while down",alertstate="firing"})[2h0m30s:30s]) > 1890
      - eval_time: 2h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused while down",severity="critical",target="paused while down",alertstate="firing"})[2h0m30s:30s]) < 3570 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused while down",severity="critical",target="paused while down",alertstate="firing"})[2h0m30s:30s]) > 3930
      - eval_time: 2h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused while down",severity="critical",target="paused while down",alertstate="firing"})[2h0m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused while down",severity="critical",target="paused while down",alertstate="firing"})[2h0m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused while down",severity="critical",target="paused while down",alertstate="firing"})[2h0m30s:30s]) - 1))
      - eval_time: 2h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="stray afterwards",severity="critical",target="stray afterwards",alertstate="firing"})[2h0m30s:30s]) < 690 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="stray afterwards",severity="critical",target="stray afterwards",alertstate="firing"})[2h0m30s:30s]) > 690
      - eval_time: 2h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="stray afterwards",severity="critical",target="stray afterwards",alertstate="firing"})[2h0m30s:30s]) < 3570 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="stray afterwards",severity="critical",target="stray afterwards",alertstate="firing"})[2h0m30s:30s]) > 3930
      - eval_time: 2h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="stray afterwards",severity="critical",target="stray afterwards",alertstate="firing"})[2h0m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="stray afterwards",severity="critical",target="stray afterwards",alertstate="firing"})[2h0m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="stray afterwards",severity="critical",target="stray afterwards",alertstate="firing"})[2h0m30s:30s]) - 1))
      - eval_time: 2h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="relapse",severity="critical",target="relapse",alertstate="firing"})[2h0m30s:30s]) < 1890 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="relapse",severity="critical",target="relapse",alertstate="firing"})[2h0m30s:30s]) > 1890
      - eval_time: 2h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="relapse",severity="critical",target="relapse",alertstate="firing"})[2h0m30s:30s]) < 4170 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="relapse",severity="critical",target="relapse",alertstate="firing"})[2h0m30s:30s]) > 5970
      - eval_time: 2h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="relapse",severity="critical",target="relapse",alertstate="firing"})[2h0m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="relapse",severity="critical",target="relapse",alertstate="firing"})[2h0m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="relapse",severity="critical",target="relapse",alertstate="firing"})[2h0m30s:30s]) - 1))
      - eval_time: 2h0m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="on a budget",severity="critical",target="on a budget",alertstate="firing"})[2h0m30s:30s]) < 2700 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="on a budget",severity="critical",target="on a budget",alertstate="firing"})[2h0m30s:30s]) > 2700
      - eval_time: 2h0m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="on a budget",severity="critical",target="on a budget",alertstate="firing"})[2h0m30s:30s]) < 7200 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="on a budget",severity="critical",target="on a budget",alertstate="firing"})[2h0m30s:30s]) > 7200
      - eval_time: 2h0m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="on a budget",severity="critical",target="on a budget",alertstate="firing"})[2h0m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="on a budget",severity="critical",target="on a budget",alertstate="firing"})[2h0m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="on a budget",severity="critical",target="on a budget",alertstate="firing"})[2h0m30s:30s]) - 1))
      - eval_time: 2h0m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="1s",severity="critical",target="1s"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="30s",severity="critical",target="30s"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="5m",severity="critical",target="5m"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="never worked",severity="critical",target="never worked"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="removed while down",severity="critical",target="removed while down"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="paused while down",severity="critical",target="paused while down"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="stray afterwards",severity="critical",target="stray afterwards"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="relapse",severity="critical",target="relapse"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="on a budget",severity="critical",target="on a budget"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMTargetUnhealthy
        eval_time: 1h12m0s
        exp_alerts:
          - exp_annotations:
              description: 'Seen by its only prober: a.'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmtargetunhealthy
              summary: 'chat is too slow: ttft'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: critical
              target: chat
      - alertname: LLMTargetUnhealthy
        eval_time: 1h17m0s
        exp_alerts:
          - exp_annotations:
              description: 'Seen by its only prober: a.'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmtargetunhealthy
              summary: 'chat is failing: first_token_timeout'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: critical
              target: chat
      - alertname: LLMTargetUnhealthy
        eval_time: 1h29m0s
        exp_alerts:
          - exp_annotations:
              description: 'Seen by its only prober: a.'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmtargetunhealthy
              summary: 'chat is failing: overloaded'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: critical
              target: chat
      - alertname: LLMTargetUnhealthy
        eval_time: 1h32m0s
        exp_alerts:
          - exp_annotations:
              description: It is not being probed, and was not seen to recover.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmtargetunhealthy
              summary: 'chat is failing: overloaded'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: critical
              target: chat
      - alertname: LLMTargetUnhealthy
        eval_time: 1h39m0s
        exp_alerts:
          - exp_annotations:
              description: 'Seen by its only prober: a.'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmtargetunhealthy
              summary: 'chat is failing: no_tokens'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: critical
              target: chat
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x179 stale _x5 1+0x114
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x149 1+1x29 stale _x5 1+1x13 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0+0x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+30x179 stale _x5 5580+30x114
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x179 stale _x5 30+0x114
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="first_token_timeout"}
        values: stale _x149 1+1x13 14+0x15 stale _x120
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="no_tokens"}
        values: stale _x185 1+1x13 14 15+0x2 16+0x2 17+0x2 18+0x2 19+0x2 20+0x2 21+0x81
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="overloaded"}
        values: stale _x163 1+1x15 stale _x120
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+1x149 150+0x29 stale _x19 1 1+1x2 3+1x2 5+1x2 7+1x2 9+1x2 11+1x2 13+1x81
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x179 stale _x5 0.99+0x114
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x179 stale _x5 0.99+0x114
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x179 stale _x5 0.99+0x114
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x149 1+1x29 stale _x5 1+1x13 14 15+0x2 16+0x2 17+0x2 18+0x2 19+0x2 20+0x2 21+0x81
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+1x149 150+0x29 stale _x5 0+0x13 1 1+1x2 3+1x2 5+1x2 7+1x2 9+1x2 11+1x2 13+1x81
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x119 1+1x59 stale _x5 1+1x13 14 15+0x2 16+0x2 17+0x2 18+0x2 19+0x2 20+0x2 21+0x81
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+1x119 120+0x59 stale _x5 0+0x13 1 1+1x2 3+1x2 5+1x2 7+1x2 9+1x2 11+1x2 13+1x81
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x119 1+1x59 stale _x5 1+1x13 14 15+0x2 16+0x2 17+0x2 18+0x2 19+0x2 20+0x2 21+0x81
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+1x119 120+0x59 stale _x5 0+0x13 1 1+1x2 3+1x2 5+1x2 7+1x2 9+1x2 11+1x2 13+1x81
      - series: up{job="probes",instance="a"}
        values: 1+0x179 0+0x5 1+0x114
    interval: 30s
    name: one page through slowness, changing outcomes and a restart
    promql_expr_test:
      - eval_time: 2h30m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[2h30m30s:30s]) < 4080 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[2h30m30s:30s]) > 4200
      - eval_time: 2h30m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[2h30m30s:30s]) < 7170 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[2h30m30s:30s]) > 8970
      - eval_time: 2h30m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[2h30m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[2h30m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[2h30m30s:30s]) - 1))
      - eval_time: 2h30m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMTargetUnhealthy
        eval_time: 12m0s
        exp_alerts:
          - exp_annotations:
              description: 'Seen by its only prober: a.'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmtargetunhealthy
              summary: 'chat is failing: no_tokens'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: critical
              target: chat
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x140
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x19 1+1x59 0+0x60
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="last of ten",model="m"}
        values: 0+0x19 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 0+0x60
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="three breaks",model="m"}
        values: 0+0x19 1+1x2 0+0x117
      - series: llmcanary_conversations_total{job="probes",instance="a",target="chat",model="m"}
        values: 1+1x140
      - series: llmcanary_conversations_total{job="probes",instance="a",target="last of ten",model="m"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9+0x9 10+0x9 11+0x9 12+0x9 13+0x9 14+0x9 15
      - series: llmcanary_conversations_total{job="probes",instance="a",target="three breaks",model="m"}
        values: 1+1x140
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+30x140
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="last of ten",model="m"}
        values: 0+0x9 300+0x9 600+0x9 900+0x9 1200+0x9 1500+0x9 1800+0x9 2100+0x9 2400+0x9 2700+0x9 3000+0x9 3300+0x9 3600+0x9 3900+0x9 4200
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="three breaks",model="m"}
        values: 0+30x140
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x140
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="last of ten",model="m"}
        values: 300+0x140
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="three breaks",model="m"}
        values: 30+0x140
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="no_tokens"}
        values: stale _x19 1+1x59 60+0x60
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 3+3x19 61+1x59 123+3x60
      - series: llmcanary_probes_total{job="probes",instance="a",target="last of ten",model="m",outcome="no_tokens"}
        values: stale _x19 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x70
      - series: llmcanary_probes_total{job="probes",instance="a",target="last of ten",model="m",outcome="success"}
        values: 10+0x9 20+0x9 29+0x9 38+0x9 47+0x9 56+0x9 65+0x9 74+0x9 84+0x9 94+0x9 104+0x9 114+0x9 124+0x9 134+0x9 144
      - series: llmcanary_probes_total{job="probes",instance="a",target="three breaks",model="m",outcome="no_tokens"}
        values: stale _x19 1+1x2 3+0x117
      - series: llmcanary_probes_total{job="probes",instance="a",target="three breaks",model="m",outcome="success"}
        values: 3+3x19 61+1x2 66+3x117
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x140
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x140
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x140
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="last of ten",model="m",slo="availability"}
        values: 0.99+0x140
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="last of ten",model="m",slo="goodput"}
        values: 0.99+0x140
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="last of ten",model="m",slo="ttft"}
        values: 0.99+0x140
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="three breaks",model="m",slo="availability"}
        values: 0.99+0x140
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="three breaks",model="m",slo="goodput"}
        values: 0.99+0x140
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="three breaks",model="m",slo="ttft"}
        values: 0.99+0x140
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x59 60+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 3+3x19 61+1x59 123+3x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x59 60+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 3+3x19 61+1x59 123+3x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x59 60+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 3+3x19 61+1x59 123+3x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="last of ten",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="last of ten",model="m",slo="availability",result="good"}
        values: 10+0x9 20+0x9 29+0x9 38+0x9 47+0x9 56+0x9 65+0x9 74+0x9 84+0x9 94+0x9 104+0x9 114+0x9 124+0x9 134+0x9 144
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="last of ten",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="last of ten",model="m",slo="goodput",result="good"}
        values: 10+0x9 20+0x9 29+0x9 38+0x9 47+0x9 56+0x9 65+0x9 74+0x9 84+0x9 94+0x9 104+0x9 114+0x9 124+0x9 134+0x9 144
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="last of ten",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="last of ten",model="m",slo="ttft",result="good"}
        values: 10+0x9 20+0x9 29+0x9 38+0x9 47+0x9 56+0x9 65+0x9 74+0x9 84+0x9 94+0x9 104+0x9 114+0x9 124+0x9 134+0x9 144
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three breaks",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x2 3+0x117
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three breaks",model="m",slo="availability",result="good"}
        values: 3+3x19 61+1x2 66+3x117
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three breaks",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x2 3+0x117
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three breaks",model="m",slo="goodput",result="good"}
        values: 3+3x19 61+1x2 66+3x117
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three breaks",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x2 3+0x117
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three breaks",model="m",slo="ttft",result="good"}
        values: 3+3x19 61+1x2 66+3x117
      - series: up{job="probes",instance="a"}
        values: 1+0x140
    interval: 30s
    name: a conversation pages on its fourth break, at whatever turn
    promql_expr_test:
      - eval_time: 1h10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h10m30s:30s]) < 690 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h10m30s:30s]) > 690
      - eval_time: 1h10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h10m30s:30s]) < 2970 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h10m30s:30s]) > 3330
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h10m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h10m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h10m30s:30s]) - 1))
      - eval_time: 1h10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="last of ten",severity="critical",target="last of ten",alertstate="firing"})[1h10m30s:30s]) < 1500 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="last of ten",severity="critical",target="last of ten",alertstate="firing"})[1h10m30s:30s]) > 1500
      - eval_time: 1h10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="last of ten",severity="critical",target="last of ten",alertstate="firing"})[1h10m30s:30s]) < 2970 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="last of ten",severity="critical",target="last of ten",alertstate="firing"})[1h10m30s:30s]) > 3330
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="last of ten",severity="critical",target="last of ten",alertstate="firing"})[1h10m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="last of ten",severity="critical",target="last of ten",alertstate="firing"})[1h10m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="last of ten",severity="critical",target="last of ten",alertstate="firing"})[1h10m30s:30s]) - 1))
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="last of ten",severity="critical",target="last of ten"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x220
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="was flaky",model="m"}
        values: 0+0x60 1+1x2 0+1x3 0+1x3 0+1x3 0+1x3 0+1x3 0+1x3 0+1x3 0+1x3 0+1x3 0+1x3 0+1x3 0+1x3 0+1x3 0+1x3 0+0x31 1 0+0x67
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="was slow",model="m"}
        values: 0+0x220
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="was flaky",model="m"}
        values: 0+30x220
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="was slow",model="m"}
        values: 0+30x220
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="was flaky",model="m"}
        values: 30+0x220
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="was slow",model="m"}
        values: 30+0x220
      - series: llmcanary_probes_total{job="probes",instance="a",target="was flaky",model="m",outcome="no_tokens"}
        values: stale _x60 1+1x2 3+1x3 6+1x3 9+1x3 12+1x3 15+1x3 18+1x3 21+1x3 24+1x3 27+1x3 30+1x3 33+1x3 36+1x3 39+1x3 42+1x3 45+0x31 46+0x68
      - series: llmcanary_probes_total{job="probes",instance="a",target="was flaky",model="m",outcome="success"}
        values: 1+1x60 61+0x2 62+0x3 63+0x3 64+0x3 65+0x3 66+0x3 67+0x3 68+0x3 69+0x3 70+0x3 71+0x3 72+0x3 73+0x3 74+0x3 75+0x3 76+1x31 107+1x68
      - series: llmcanary_probes_total{job="probes",instance="a",target="was slow",model="m",outcome="success"}
        values: 1+1x220
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="was flaky",model="m",slo="availability"}
        values: 0.99+0x220
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="was flaky",model="m",slo="goodput"}
        values: 0.99+0x220
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="was flaky",model="m",slo="ttft"}
        values: 0.99+0x220
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="was slow",model="m",slo="availability"}
        values: 0.99+0x220
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="was slow",model="m",slo="goodput"}
        values: 0.99+0x220
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="was slow",model="m",slo="ttft"}
        values: 0.99+0x220
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="was flaky",model="m",slo="availability",result="bad"}
        values: 0+0x60 1+1x2 3+1x3 6+1x3 9+1x3 12+1x3 15+1x3 18+1x3 21+1x3 24+1x3 27+1x3 30+1x3 33+1x3 36+1x3 39+1x3 42+1x3 45+0x31 46+0x68
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="was flaky",model="m",slo="availability",result="good"}
        values: 1+1x60 61+0x2 62+0x3 63+0x3 64+0x3 65+0x3 66+0x3 67+0x3 68+0x3 69+0x3 70+0x3 71+0x3 72+0x3 73+0x3 74+0x3 75+0x3 76+1x31 107+1x68
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="was flaky",model="m",slo="goodput",result="bad"}
        values: 0+0x60 1+1x2 3+1x3 6+1x3 9+1x3 12+1x3 15+1x3 18+1x3 21+1x3 24+1x3 27+1x3 30+1x3 33+1x3 36+1x3 39+1x3 42+1x3 45+0x31 46+0x68
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="was flaky",model="m",slo="goodput",result="good"}
        values: 1+1x60 61+0x2 62+0x3 63+0x3 64+0x3 65+0x3 66+0x3 67+0x3 68+0x3 69+0x3 70+0x3 71+0x3 72+0x3 73+0x3 74+0x3 75+0x3 76+1x31 107+1x68
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="was flaky",model="m",slo="ttft",result="bad"}
        values: 0+0x60 1+1x2 3+1x3 6+1x3 9+1x3 12+1x3 15+1x3 18+1x3 21+1x3 24+1x3 27+1x3 30+1x3 33+1x3 36+1x3 39+1x3 42+1x3 45+0x31 46+0x68
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="was flaky",model="m",slo="ttft",result="good"}
        values: 1+1x60 61+0x2 62+0x3 63+0x3 64+0x3 65+0x3 66+0x3 67+0x3 68+0x3 69+0x3 70+0x3 71+0x3 72+0x3 73+0x3 74+0x3 75+0x3 76+1x31 107+1x68
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="was slow",model="m",slo="availability",result="bad"}
        values: 0+0x220
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="was slow",model="m",slo="availability",result="good"}
        values: 1+1x220
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="was slow",model="m",slo="goodput",result="bad"}
        values: 0+0x59 1+1x59 60+0x35 61+0x64
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="was slow",model="m",slo="goodput",result="good"}
        values: 1+1x59 60+0x59 61+1x35 96+1x64
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="was slow",model="m",slo="ttft",result="bad"}
        values: 0+0x59 1+1x59 60+0x35 61+0x64
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="was slow",model="m",slo="ttft",result="good"}
        values: 1+1x59 60+0x59 61+1x35 96+1x64
      - series: up{job="probes",instance="a"}
        values: 1+0x220
    interval: 30s
    name: one miss does not bring back a page that has closed
    promql_expr_test:
      - eval_time: 1h50m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="was slow",severity="critical",target="was slow",alertstate="firing"})[1h50m30s:30s]) < 2040 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="was slow",severity="critical",target="was slow",alertstate="firing"})[1h50m30s:30s]) > 2280
      - eval_time: 1h50m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="was slow",severity="critical",target="was slow",alertstate="firing"})[1h50m30s:30s]) < 4170 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="was slow",severity="critical",target="was slow",alertstate="firing"})[1h50m30s:30s]) > 4530
      - eval_time: 1h50m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="was slow",severity="critical",target="was slow",alertstate="firing"})[1h50m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="was slow",severity="critical",target="was slow",alertstate="firing"})[1h50m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="was slow",severity="critical",target="was slow",alertstate="firing"})[1h50m30s:30s]) - 1))
      - eval_time: 1h50m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="was flaky",severity="critical",target="was flaky",alertstate="firing"})[1h50m30s:30s]) < 2100 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="was flaky",severity="critical",target="was flaky",alertstate="firing"})[1h50m30s:30s]) > 2340
      - eval_time: 1h50m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="was flaky",severity="critical",target="was flaky",alertstate="firing"})[1h50m30s:30s]) < 4170 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="was flaky",severity="critical",target="was flaky",alertstate="firing"})[1h50m30s:30s]) > 5970
      - eval_time: 1h50m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="was flaky",severity="critical",target="was flaky",alertstate="firing"})[1h50m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="was flaky",severity="critical",target="was flaky",alertstate="firing"})[1h50m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="was flaky",severity="critical",target="was flaky",alertstate="firing"})[1h50m30s:30s]) - 1))
      - eval_time: 1h50m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="was slow",severity="critical",target="was slow"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="was flaky",severity="critical",target="was flaky"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x200
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="down on waking",model="m"}
        values: 0+0x119 1+1x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="on a budget",model="m"}
        values: 0+0x200
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="paused while down",model="m"}
        values: 0+0x19 1+1x19 20+0x160
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="paused",model="m"}
        values: 0+0x200
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="seldom",model="m"}
        values: 0+0x200
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="down on waking",model="m"}
        values: 0+30x19 570+0x99 3600+30x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="on a budget",model="m"}
        values: 0+0x59 1800+0x59 3600+0x59 5400+0x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="paused while down",model="m"}
        values: 0+30x39 1170+0x160
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="paused",model="m"}
        values: 0+30x19 570+0x159 5400+30x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="seldom",model="m"}
        values: 0+0x200
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="down on waking",model="m"}
        values: 30+0x200
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="never probed",model="m"}
        values: 30+0x200
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="on a budget",model="m"}
        values: 30+0x200
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="paused while down",model="m"}
        values: 30+0x200
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="paused",model="m"}
        values: 30+0x200
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="seldom",model="m"}
        values: 900+0x200
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="down on waking",model="m",reason="paused"}
        values: stale _x19 1+1x99 100+0x80
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="never probed",model="m",reason="paused"}
        values: 1+1x200
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="on a budget",model="m",reason="budget"}
        values: stale 1+1x58 59+1x59 118+1x59 177+1x20
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="paused while down",model="m",reason="paused"}
        values: stale _x39 1+1x160
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="paused",model="m",reason="paused"}
        values: stale _x19 1+1x159 160+0x20
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="seldom",model="m",reason="paused"}
        values: stale _x29 1+0x29 2+0x29 3+0x29 4+0x29 5+0x29 6+0x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="down on waking",model="m",outcome="no_tokens"}
        values: stale _x119 1+1x80
      - series: llmcanary_probes_total{job="probes",instance="a",target="down on waking",model="m",outcome="success"}
        values: 1+1x19 20+0x180
      - series: llmcanary_probes_total{job="probes",instance="a",target="on a budget",model="m",outcome="success"}
        values: 1+0x59 2+0x59 3+0x59 4+0x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="paused while down",model="m",outcome="no_tokens"}
        values: stale _x19 1+1x19 20+0x160
      - series: llmcanary_probes_total{job="probes",instance="a",target="paused while down",model="m",outcome="success"}
        values: 1+1x19 20+0x180
      - series: llmcanary_probes_total{job="probes",instance="a",target="paused",model="m",outcome="success"}
        values: 1+1x19 20+0x159 21+1x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="seldom",model="m",outcome="success"}
        values: 1+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="down on waking",model="m",slo="availability"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="down on waking",model="m",slo="goodput"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="down on waking",model="m",slo="ttft"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="never probed",model="m",slo="availability"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="never probed",model="m",slo="goodput"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="never probed",model="m",slo="ttft"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="on a budget",model="m",slo="availability"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="on a budget",model="m",slo="goodput"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="on a budget",model="m",slo="ttft"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused while down",model="m",slo="availability"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused while down",model="m",slo="goodput"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused while down",model="m",slo="ttft"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused",model="m",slo="availability"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused",model="m",slo="goodput"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused",model="m",slo="ttft"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="seldom",model="m",slo="availability"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="seldom",model="m",slo="goodput"}
        values: 0.99+0x200
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="seldom",model="m",slo="ttft"}
        values: 0.99+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="down on waking",model="m",slo="availability",result="bad"}
        values: 0+0x119 1+1x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="down on waking",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x180
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="down on waking",model="m",slo="goodput",result="bad"}
        values: 0+0x119 1+1x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="down on waking",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x180
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="down on waking",model="m",slo="ttft",result="bad"}
        values: 0+0x119 1+1x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="down on waking",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x180
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never probed",model="m",slo="availability",result="bad"}
        values: 0+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never probed",model="m",slo="availability",result="good"}
        values: 0+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never probed",model="m",slo="goodput",result="bad"}
        values: 0+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never probed",model="m",slo="goodput",result="good"}
        values: 0+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never probed",model="m",slo="ttft",result="bad"}
        values: 0+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never probed",model="m",slo="ttft",result="good"}
        values: 0+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="availability",result="bad"}
        values: 0+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="availability",result="good"}
        values: 1+0x59 2+0x59 3+0x59 4+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="goodput",result="bad"}
        values: 0+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="goodput",result="good"}
        values: 1+0x59 2+0x59 3+0x59 4+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="ttft",result="bad"}
        values: 0+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="ttft",result="good"}
        values: 1+0x59 2+0x59 3+0x59 4+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused while down",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x19 20+0x160
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused while down",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x180
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused while down",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x19 20+0x160
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused while down",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x180
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused while down",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x19 20+0x160
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused while down",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x180
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="availability",result="bad"}
        values: 0+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x159 21+1x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="goodput",result="bad"}
        values: 0+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x159 21+1x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="ttft",result="bad"}
        values: 0+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x159 21+1x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom",model="m",slo="availability",result="bad"}
        values: 0+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom",model="m",slo="availability",result="good"}
        values: 1+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom",model="m",slo="goodput",result="bad"}
        values: 0+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom",model="m",slo="goodput",result="good"}
        values: 1+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom",model="m",slo="ttft",result="bad"}
        values: 0+0x200
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom",model="m",slo="ttft",result="good"}
        values: 1+0x200
      - series: up{job="probes",instance="a"}
        values: 1+0x200
    interval: 30s
    name: rests are told from the count of skips alone
    promql_expr_test:
      - eval_time: 1h40m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused while down",severity="critical",target="paused while down",alertstate="firing"})[1h40m30s:30s]) < 690 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused while down",severity="critical",target="paused while down",alertstate="firing"})[1h40m30s:30s]) > 690
      - eval_time: 1h40m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused while down",severity="critical",target="paused while down",alertstate="firing"})[1h40m30s:30s]) < 1770 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused while down",severity="critical",target="paused while down",alertstate="firing"})[1h40m30s:30s]) > 2130
      - eval_time: 1h40m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused while down",severity="critical",target="paused while down",alertstate="firing"})[1h40m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused while down",severity="critical",target="paused while down",alertstate="firing"})[1h40m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused while down",severity="critical",target="paused while down",alertstate="firing"})[1h40m30s:30s]) - 1))
      - eval_time: 1h40m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="down on waking",severity="critical",target="down on waking",alertstate="firing"})[1h40m30s:30s]) < 3690 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="down on waking",severity="critical",target="down on waking",alertstate="firing"})[1h40m30s:30s]) > 3690
      - eval_time: 1h40m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="down on waking",severity="critical",target="down on waking",alertstate="firing"})[1h40m30s:30s]) < 6000 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="down on waking",severity="critical",target="down on waking",alertstate="firing"})[1h40m30s:30s]) > 6000
      - eval_time: 1h40m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="down on waking",severity="critical",target="down on waking",alertstate="firing"})[1h40m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="down on waking",severity="critical",target="down on waking",alertstate="firing"})[1h40m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="down on waking",severity="critical",target="down on waking",alertstate="firing"})[1h40m30s:30s]) - 1))
      - eval_time: 1h40m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="paused while down",severity="critical",target="paused while down"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="down on waking",severity="critical",target="down on waking"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMTargetUnhealthy
        eval_time: 2m0s
        exp_alerts:
          - exp_annotations:
              description: 'Seen by its only prober: a.'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmtargetunhealthy
              summary: 'eu/"big" model\1 & é is failing: no_tokens'
              target_url: http://a:9464/targets/?name=eu%2F%22big%22+model%5C1+%26+%C3%A9
            exp_labels:
              group: eu/"big" model\1 & é
              severity: critical
              target: eu/"big" model\1 & é
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x10
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="eu/\"big\" model\\1 & é",model="m"}
        values: 1+1x10
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="eu/\"big\" model\\1 & é",model="m"}
        values: 0+30x10
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="eu/\"big\" model\\1 & é",model="m"}
        values: 30+0x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="eu/\"big\" model\\1 & é",model="m",outcome="no_tokens"}
        values: 1+1x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="eu/\"big\" model\\1 & é",model="m",slo="availability"}
        values: 0.99+0x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="eu/\"big\" model\\1 & é",model="m",slo="goodput"}
        values: 0.99+0x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="eu/\"big\" model\\1 & é",model="m",slo="ttft"}
        values: 0.99+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="eu/\"big\" model\\1 & é",model="m",slo="availability",result="bad"}
        values: 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="eu/\"big\" model\\1 & é",model="m",slo="availability",result="good"}
        values: 0+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="eu/\"big\" model\\1 & é",model="m",slo="goodput",result="bad"}
        values: 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="eu/\"big\" model\\1 & é",model="m",slo="goodput",result="good"}
        values: 0+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="eu/\"big\" model\\1 & é",model="m",slo="ttft",result="bad"}
        values: 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="eu/\"big\" model\\1 & é",model="m",slo="ttft",result="good"}
        values: 0+0x10
      - series: up{job="probes",instance="a"}
        values: 1+0x10
    interval: 30s
    name: a name with slashes, quotes and spaces
    promql_expr_test:
      - eval_time: 5m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="eu/\"big\" model\\1 & é",severity="critical",target="eu/\"big\" model\\1 & é",alertstate="firing"})[5m30s:30s]) < 90 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="eu/\"big\" model\\1 & é",severity="critical",target="eu/\"big\" model\\1 & é",alertstate="firing"})[5m30s:30s]) > 90
      - eval_time: 5m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="eu/\"big\" model\\1 & é",severity="critical",target="eu/\"big\" model\\1 & é",alertstate="firing"})[5m30s:30s]) < 300 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="eu/\"big\" model\\1 & é",severity="critical",target="eu/\"big\" model\\1 & é",alertstate="firing"})[5m30s:30s]) > 300
      - eval_time: 5m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="eu/\"big\" model\\1 & é",severity="critical",target="eu/\"big\" model\\1 & é",alertstate="firing"})[5m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="eu/\"big\" model\\1 & é",severity="critical",target="eu/\"big\" model\\1 & é",alertstate="firing"})[5m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="eu/\"big\" model\\1 & é",severity="critical",target="eu/\"big\" model\\1 & é",alertstate="firing"})[5m30s:30s]) - 1))
      - eval_time: 5m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="eu/\"big\" model\\1 & é",severity="critical",target="eu/\"big\" model\\1 & é"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMProbeFailsOnOurSide
        eval_time: 12m0s
        exp_alerts:
          - exp_annotations:
              description: 'The canary''s key, quota or max_tokens is at fault. The endpoint may be fine, but nothing is checking it. Seen by: a'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmprobefailsonourside
              summary: 'Probes of chat fail on our side: auth'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: warning
              target: chat
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x160
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x19 1+1x59 0+0x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="key file",model="m"}
        values: stale _x39 21+30x120
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="one 401",model="m"}
        values: 0+0x39 1 0+0x119
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="quota",model="m"}
        values: 0+0x29 1+0x29 2+0x29 3+0x29 4+0x29 5+0x10
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="reasoner",model="m"}
        values: 0+0x39 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1 0+0x2 1
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="stray meanwhile",model="m"}
        values: 0+0x39 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9+0x9 10+0x9 11+0x9 12+0x9 13
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+30x160
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="key file",model="m"}
        values: stale _x39 1200+30x120
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="one 401",model="m"}
        values: 0+30x160
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="quota",model="m"}
        values: 0+0x29 900+0x29 1800+0x29 2700+0x29 3600+0x29 4500+0x10
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="reasoner",model="m"}
        values: 0+30x160
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="stray meanwhile",model="m"}
        values: 0+0x9 300+0x9 600+0x9 900+0x9 1200+0x9 1500+0x9 1800+0x9 2100+0x9 2400+0x9 2700+0x9 3000+0x9 3300+0x9 3600+0x9 3900+0x9 4200+0x9 4500+0x9 4800
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x160
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="key file",model="m"}
        values: stale _x39 1+0x120
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="one 401",model="m"}
        values: 30+0x160
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="quota",model="m"}
        values: 900+0x160
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="reasoner",model="m"}
        values: 30+0x160
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="stray meanwhile",model="m"}
        values: 300+0x160
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="auth"}
        values: stale _x19 1+1x59 60+0x80
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+1x19 20+0x59 21+1x80
      - series: llmcanary_probes_total{job="probes",instance="a",target="key file",model="m",outcome="credentials"}
        values: stale _x39 21+30x120
      - series: llmcanary_probes_total{job="probes",instance="a",target="one 401",model="m",outcome="auth"}
        values: stale _x39 1+0x120
      - series: llmcanary_probes_total{job="probes",instance="a",target="one 401",model="m",outcome="success"}
        values: 1+1x39 40+1x120
      - series: llmcanary_probes_total{job="probes",instance="a",target="quota",model="m",outcome="quota_exceeded"}
        values: stale _x29 1+0x29 2+0x29 3+0x29 4+0x29 5+0x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="quota",model="m",outcome="success"}
        values: 1+0x160
      - series: llmcanary_probes_total{job="probes",instance="a",target="reasoner",model="m",outcome="success"}
        values: 1+1x39 40+1x3 43+1x3 46+1x3 49+1x3 52+1x3 55+1x3 58+1x3 61+1x3 64+1x3 67+1x3 70+1x3 73+1x3 76+1x3 79+1x3 82+1x3 85+1x3 88+1x3 91+1x3 94+1x3 97+1x3 100+1x3 103+1x3 106+1x3 109+1x3 112+1x3 115+1x3 118+1x3 121+1x3 124+1x3 127+1x3 130
      - series: llmcanary_probes_total{job="probes",instance="a",target="reasoner",model="m",outcome="token_limit"}
        values: stale _x39 1+0x3 2+0x3 3+0x3 4+0x3 5+0x3 6+0x3 7+0x3 8+0x3 9+0x3 10+0x3 11+0x3 12+0x3 13+0x3 14+0x3 15+0x3 16+0x3 17+0x3 18+0x3 19+0x3 20+0x3 21+0x3 22+0x3 23+0x3 24+0x3 25+0x3 26+0x3 27+0x3 28+0x3 29+0x3 30+0x3 31
      - series: llmcanary_probes_total{job="probes",instance="a",target="stray meanwhile",model="m",outcome="auth"}
        values: stale _x39 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x19 7+0x9 8+0x9 9+0x9 10+0x9 11+0x9 12
      - series: llmcanary_probes_total{job="probes",instance="a",target="stray meanwhile",model="m",outcome="connect"}
        values: stale _x99 1+0x60
      - series: llmcanary_probes_total{job="probes",instance="a",target="stray meanwhile",model="m",outcome="success"}
        values: 1+0x9 2+0x9 3+0x9 4+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x160
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x160
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x160
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="key file",model="m",slo="availability"}
        values: stale _x39 0.99+0x120
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="key file",model="m",slo="goodput"}
        values: stale _x39 0.99+0x120
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="key file",model="m",slo="ttft"}
        values: stale _x39 0.99+0x120
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one 401",model="m",slo="availability"}
        values: 0.99+0x160
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one 401",model="m",slo="goodput"}
        values: 0.99+0x160
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one 401",model="m",slo="ttft"}
        values: 0.99+0x160
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="quota",model="m",slo="availability"}
        values: 0.99+0x160
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="quota",model="m",slo="goodput"}
        values: 0.99+0x160
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="quota",model="m",slo="ttft"}
        values: 0.99+0x160
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="reasoner",model="m",slo="availability"}
        values: 0.99+0x160
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="reasoner",model="m",slo="goodput"}
        values: 0.99+0x160
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="reasoner",model="m",slo="ttft"}
        values: 0.99+0x160
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="stray meanwhile",model="m",slo="availability"}
        values: 0.99+0x160
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="stray meanwhile",model="m",slo="goodput"}
        values: 0.99+0x160
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="stray meanwhile",model="m",slo="ttft"}
        values: 0.99+0x160
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x59 60+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x59 21+1x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x59 60+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x59 21+1x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x59 60+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x59 21+1x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key file",model="m",slo="availability",result="bad"}
        values: stale _x39 21+30x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key file",model="m",slo="availability",result="good"}
        values: stale _x39 0+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key file",model="m",slo="goodput",result="bad"}
        values: stale _x39 21+30x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key file",model="m",slo="goodput",result="good"}
        values: stale _x39 0+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key file",model="m",slo="ttft",result="bad"}
        values: stale _x39 21+30x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key file",model="m",slo="ttft",result="good"}
        values: stale _x39 0+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one 401",model="m",slo="availability",result="bad"}
        values: 0+0x39 1+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one 401",model="m",slo="availability",result="good"}
        values: 1+1x39 40+1x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one 401",model="m",slo="goodput",result="bad"}
        values: 0+0x39 1+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one 401",model="m",slo="goodput",result="good"}
        values: 1+1x39 40+1x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one 401",model="m",slo="ttft",result="bad"}
        values: 0+0x39 1+0x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one 401",model="m",slo="ttft",result="good"}
        values: 1+1x39 40+1x120
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="quota",model="m",slo="availability",result="bad"}
        values: 0+0x29 1+0x29 2+0x29 3+0x29 4+0x29 5+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="quota",model="m",slo="availability",result="good"}
        values: 1+0x160
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="quota",model="m",slo="goodput",result="bad"}
        values: 0+0x29 1+0x29 2+0x29 3+0x29 4+0x29 5+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="quota",model="m",slo="goodput",result="good"}
        values: 1+0x160
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="quota",model="m",slo="ttft",result="bad"}
        values: 0+0x29 1+0x29 2+0x29 3+0x29 4+0x29 5+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="quota",model="m",slo="ttft",result="good"}
        values: 1+0x160
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="reasoner",model="m",slo="availability",result="bad"}
        values: 0+0x39 1+0x3 2+0x3 3+0x3 4+0x3 5+0x3 6+0x3 7+0x3 8+0x3 9+0x3 10+0x3 11+0x3 12+0x3 13+0x3 14+0x3 15+0x3 16+0x3 17+0x3 18+0x3 19+0x3 20+0x3 21+0x3 22+0x3 23+0x3 24+0x3 25+0x3 26+0x3 27+0x3 28+0x3 29+0x3 30+0x3 31
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="reasoner",model="m",slo="availability",result="good"}
        values: 1+1x39 40+1x3 43+1x3 46+1x3 49+1x3 52+1x3 55+1x3 58+1x3 61+1x3 64+1x3 67+1x3 70+1x3 73+1x3 76+1x3 79+1x3 82+1x3 85+1x3 88+1x3 91+1x3 94+1x3 97+1x3 100+1x3 103+1x3 106+1x3 109+1x3 112+1x3 115+1x3 118+1x3 121+1x3 124+1x3 127+1x3 130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="reasoner",model="m",slo="goodput",result="bad"}
        values: 0+0x39 1+0x3 2+0x3 3+0x3 4+0x3 5+0x3 6+0x3 7+0x3 8+0x3 9+0x3 10+0x3 11+0x3 12+0x3 13+0x3 14+0x3 15+0x3 16+0x3 17+0x3 18+0x3 19+0x3 20+0x3 21+0x3 22+0x3 23+0x3 24+0x3 25+0x3 26+0x3 27+0x3 28+0x3 29+0x3 30+0x3 31
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="reasoner",model="m",slo="goodput",result="good"}
        values: 1+1x39 40+1x3 43+1x3 46+1x3 49+1x3 52+1x3 55+1x3 58+1x3 61+1x3 64+1x3 67+1x3 70+1x3 73+1x3 76+1x3 79+1x3 82+1x3 85+1x3 88+1x3 91+1x3 94+1x3 97+1x3 100+1x3 103+1x3 106+1x3 109+1x3 112+1x3 115+1x3 118+1x3 121+1x3 124+1x3 127+1x3 130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="reasoner",model="m",slo="ttft",result="bad"}
        values: 0+0x39 1+0x3 2+0x3 3+0x3 4+0x3 5+0x3 6+0x3 7+0x3 8+0x3 9+0x3 10+0x3 11+0x3 12+0x3 13+0x3 14+0x3 15+0x3 16+0x3 17+0x3 18+0x3 19+0x3 20+0x3 21+0x3 22+0x3 23+0x3 24+0x3 25+0x3 26+0x3 27+0x3 28+0x3 29+0x3 30+0x3 31
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="reasoner",model="m",slo="ttft",result="good"}
        values: 1+1x39 40+1x3 43+1x3 46+1x3 49+1x3 52+1x3 55+1x3 58+1x3 61+1x3 64+1x3 67+1x3 70+1x3 73+1x3 76+1x3 79+1x3 82+1x3 85+1x3 88+1x3 91+1x3 94+1x3 97+1x3 100+1x3 103+1x3 106+1x3 109+1x3 112+1x3 115+1x3 118+1x3 121+1x3 124+1x3 127+1x3 130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray meanwhile",model="m",slo="availability",result="bad"}
        values: 0+0x39 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9+0x9 10+0x9 11+0x9 12+0x9 13
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray meanwhile",model="m",slo="availability",result="good"}
        values: 1+0x9 2+0x9 3+0x9 4+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray meanwhile",model="m",slo="goodput",result="bad"}
        values: 0+0x39 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9+0x9 10+0x9 11+0x9 12+0x9 13
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray meanwhile",model="m",slo="goodput",result="good"}
        values: 1+0x9 2+0x9 3+0x9 4+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray meanwhile",model="m",slo="ttft",result="bad"}
        values: 0+0x39 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9+0x9 10+0x9 11+0x9 12+0x9 13
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray meanwhile",model="m",slo="ttft",result="good"}
        values: 1+0x9 2+0x9 3+0x9 4+0x130
      - series: up{job="probes",instance="a"}
        values: 1+0x160
    interval: 30s
    name: failures on our side do not blame the endpoint
    promql_expr_test:
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[1h20m30s:30s]) < 690 or min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[1h20m30s:30s]) > 690
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[1h20m30s:30s]) < 3270 or max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[1h20m30s:30s]) > 3630
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[1h20m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[1h20m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[1h20m30s:30s]) - 1))
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key file",severity="warning",target="key file",alertstate="firing"})[1h20m30s:30s]) < 1200 or min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key file",severity="warning",target="key file",alertstate="firing"})[1h20m30s:30s]) > 1200
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key file",severity="warning",target="key file",alertstate="firing"})[1h20m30s:30s]) < 4800 or max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key file",severity="warning",target="key file",alertstate="firing"})[1h20m30s:30s]) > 4800
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key file",severity="warning",target="key file",alertstate="firing"})[1h20m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key file",severity="warning",target="key file",alertstate="firing"})[1h20m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key file",severity="warning",target="key file",alertstate="firing"})[1h20m30s:30s]) - 1))
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="quota",severity="warning",target="quota",alertstate="firing"})[1h20m30s:30s]) < 3600 or min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="quota",severity="warning",target="quota",alertstate="firing"})[1h20m30s:30s]) > 3600
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="quota",severity="warning",target="quota",alertstate="firing"})[1h20m30s:30s]) < 4800 or max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="quota",severity="warning",target="quota",alertstate="firing"})[1h20m30s:30s]) > 4800
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="quota",severity="warning",target="quota",alertstate="firing"})[1h20m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="quota",severity="warning",target="quota",alertstate="firing"})[1h20m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="quota",severity="warning",target="quota",alertstate="firing"})[1h20m30s:30s]) - 1))
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="reasoner",severity="warning",target="reasoner",alertstate="firing"})[1h20m30s:30s]) < 1560 or min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="reasoner",severity="warning",target="reasoner",alertstate="firing"})[1h20m30s:30s]) > 1680
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="reasoner",severity="warning",target="reasoner",alertstate="firing"})[1h20m30s:30s]) < 4800 or max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="reasoner",severity="warning",target="reasoner",alertstate="firing"})[1h20m30s:30s]) > 4800
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="reasoner",severity="warning",target="reasoner",alertstate="firing"})[1h20m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="reasoner",severity="warning",target="reasoner",alertstate="firing"})[1h20m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="reasoner",severity="warning",target="reasoner",alertstate="firing"})[1h20m30s:30s]) - 1))
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="stray meanwhile",severity="warning",target="stray meanwhile",alertstate="firing"})[1h20m30s:30s]) < 2100 or min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="stray meanwhile",severity="warning",target="stray meanwhile",alertstate="firing"})[1h20m30s:30s]) > 2100
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="stray meanwhile",severity="warning",target="stray meanwhile",alertstate="firing"})[1h20m30s:30s]) < 4800 or max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="stray meanwhile",severity="warning",target="stray meanwhile",alertstate="firing"})[1h20m30s:30s]) > 4800
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="stray meanwhile",severity="warning",target="stray meanwhile",alertstate="firing"})[1h20m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="stray meanwhile",severity="warning",target="stray meanwhile",alertstate="firing"})[1h20m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="stray meanwhile",severity="warning",target="stray meanwhile",alertstate="firing"})[1h20m30s:30s]) - 1))
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat"}'
            value: 1
          - labels: '{alertname="LLMProbeFailsOnOurSide",group="key file",severity="warning",target="key file"}'
            value: 1
          - labels: '{alertname="LLMProbeFailsOnOurSide",group="quota",severity="warning",target="quota"}'
            value: 1
          - labels: '{alertname="LLMProbeFailsOnOurSide",group="reasoner",severity="warning",target="reasoner"}'
            value: 1
          - labels: '{alertname="LLMProbeFailsOnOurSide",group="stray meanwhile",severity="warning",target="stray meanwhile"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMTargetUnhealthy
        eval_time: 21m30s
        exp_alerts:
          - exp_annotations:
              description: 'Seen by its only prober: a.'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmtargetunhealthy
              summary: 'chat is failing: no_tokens'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: critical
              target: chat
      - alertname: LLMTargetUnhealthy
        eval_time: 50m0s
        exp_alerts:
          - exp_annotations:
              description: 'Seen by its only prober: a.'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmtargetunhealthy
              summary: 'chat is failing: auth'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: critical
              target: chat
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x140
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x9 1+1x130
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+30x140
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x140
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="auth"}
        values: stale _x9 1+1x29 30+0x19 31+1x59 90+0x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="no_tokens"}
        values: stale _x39 1+1x19 20+0x59 21+1x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+1x9 10+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x140
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x140
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x140
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x9 1+1x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+1x9 10+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x9 1+1x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+1x9 10+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x9 1+1x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+1x9 10+0x130
      - series: up{job="probes",instance="a"}
        values: 1+0x140
    interval: 30s
    name: an outage behind a bad key pages on its own fourth failure, and a bad key does not end it
    promql_expr_test:
      - eval_time: 1h10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h10m30s:30s]) < 1290 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h10m30s:30s]) > 1290
      - eval_time: 1h10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h10m30s:30s]) < 4200 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h10m30s:30s]) > 4200
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h10m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h10m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[1h10m30s:30s]) - 1))
      - eval_time: 1h10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[1h10m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[1h10m30s:30s]) > 390
      - eval_time: 1h10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[1h10m30s:30s]) < 4200 or max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[1h10m30s:30s]) > 4200
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[1h10m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[1h10m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[1h10m30s:30s]) - 1))
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat"}'
            value: 1
          - labels: '{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
