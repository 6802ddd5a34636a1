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
      - series: llmcanary_alert_route{job="probes",instance="a",target="grouped",model="m",team="search",group="mine",alert_group="eu"}
        values: 100+0x20
      - series: llmcanary_alert_route{job="probes",instance="a",target="key",model="m",team="search",alert_group="eu"}
        values: 100+0x20
      - series: llmcanary_alert_route{job="probes",instance="a",target="org/gw/a",model="m",alert_group="org/gw",template="org/gw"}
        values: 100+0x20
      - series: llmcanary_alert_route{job="probes",instance="a",target="own",model="m",team="search",alert_group="own"}
        values: 100+0x20
      - series: llmcanary_alert_route{job="probes",instance="a",target="scraped by another team",model="m",team="platform",exported_team="search",alert_group="scraped by another team"}
        values: 100+0x20
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x20
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="grouped",model="m",team="search",group="mine"}
        values: 0+0x9 1+1x10
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="key",model="m",team="search"}
        values: 0+0x9 1+1x10
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="org/gw/a",model="m"}
        values: 0+0x9 1+1x10
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="own",model="m",team="search"}
        values: 0+0x9 1+1x10
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="scraped by another team",model="m",team="platform",exported_team="search"}
        values: 0+0x9 1+1x10
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="grouped",model="m",team="search",group="mine"}
        values: 0+30x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="key",model="m",team="search"}
        values: 0+30x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="org/gw/a",model="m"}
        values: 0+30x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="own",model="m",team="search"}
        values: 0+30x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="scraped by another team",model="m",team="platform",exported_team="search"}
        values: 0+30x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="grouped",model="m",team="search",group="mine"}
        values: 30+0x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="key",model="m",team="search"}
        values: 30+0x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="org/gw/a",model="m"}
        values: 30+0x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="own",model="m",team="search"}
        values: 30+0x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="scraped by another team",model="m",team="platform",exported_team="search"}
        values: 30+0x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="grouped",model="m",team="search",group="mine",outcome="connect"}
        values: stale _x9 1+1x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="grouped",model="m",team="search",group="mine",outcome="success"}
        values: 1+1x9 10+0x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="key",model="m",team="search",outcome="auth"}
        values: stale _x9 1+1x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="key",model="m",team="search",outcome="success"}
        values: 1+1x9 10+0x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="org/gw/a",model="m",outcome="connect"}
        values: stale _x9 1+1x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="org/gw/a",model="m",outcome="success"}
        values: 1+1x9 10+0x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="own",model="m",team="search",outcome="connect"}
        values: stale _x9 1+1x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="own",model="m",team="search",outcome="success"}
        values: 1+1x9 10+0x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="scraped by another team",model="m",team="platform",exported_team="search",outcome="connect"}
        values: stale _x9 1+1x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="scraped by another team",model="m",team="platform",exported_team="search",outcome="success"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="grouped",model="m",team="search",group="mine",slo="availability"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="grouped",model="m",team="search",group="mine",slo="goodput"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="grouped",model="m",team="search",group="mine",slo="ttft"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="key",model="m",team="search",slo="availability"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="key",model="m",team="search",slo="goodput"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="key",model="m",team="search",slo="ttft"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="org/gw/a",model="m",slo="availability"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="org/gw/a",model="m",slo="goodput"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="org/gw/a",model="m",slo="ttft"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="own",model="m",team="search",slo="availability"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="own",model="m",team="search",slo="goodput"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="own",model="m",team="search",slo="ttft"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="scraped by another team",model="m",team="platform",exported_team="search",slo="availability"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="scraped by another team",model="m",team="platform",exported_team="search",slo="goodput"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="scraped by another team",model="m",team="platform",exported_team="search",slo="ttft"}
        values: 0.99+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="grouped",model="m",team="search",group="mine",slo="availability",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="grouped",model="m",team="search",group="mine",slo="availability",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="grouped",model="m",team="search",group="mine",slo="goodput",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="grouped",model="m",team="search",group="mine",slo="goodput",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="grouped",model="m",team="search",group="mine",slo="ttft",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="grouped",model="m",team="search",group="mine",slo="ttft",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",team="search",slo="availability",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",team="search",slo="availability",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",team="search",slo="goodput",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",team="search",slo="goodput",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",team="search",slo="ttft",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",team="search",slo="ttft",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/a",model="m",slo="availability",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/a",model="m",slo="availability",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/a",model="m",slo="goodput",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/a",model="m",slo="goodput",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/a",model="m",slo="ttft",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/a",model="m",slo="ttft",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="own",model="m",team="search",slo="availability",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="own",model="m",team="search",slo="availability",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="own",model="m",team="search",slo="goodput",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="own",model="m",team="search",slo="goodput",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="own",model="m",team="search",slo="ttft",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="own",model="m",team="search",slo="ttft",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="scraped by another team",model="m",team="platform",exported_team="search",slo="availability",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="scraped by another team",model="m",team="platform",exported_team="search",slo="availability",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="scraped by another team",model="m",team="platform",exported_team="search",slo="goodput",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="scraped by another team",model="m",team="platform",exported_team="search",slo="goodput",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="scraped by another team",model="m",team="platform",exported_team="search",slo="ttft",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="scraped by another team",model="m",team="platform",exported_team="search",slo="ttft",result="good"}
        values: 1+1x9 10+0x10
      - series: up{job="probes",instance="a"}
        values: 1+0x20
    interval: 30s
    name: alerts carry the team and the group
    promql_expr_test:
      - eval_time: 10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="own",severity="critical",target="own",team="search",alertstate="firing"})[10m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="own",severity="critical",target="own",team="search",alertstate="firing"})[10m30s:30s]) > 390
      - eval_time: 10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="own",severity="critical",target="own",team="search",alertstate="firing"})[10m30s:30s]) < 600 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="own",severity="critical",target="own",team="search",alertstate="firing"})[10m30s:30s]) > 600
      - eval_time: 10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="own",severity="critical",target="own",team="search",alertstate="firing"})[10m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="own",severity="critical",target="own",team="search",alertstate="firing"})[10m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="own",severity="critical",target="own",team="search",alertstate="firing"})[10m30s:30s]) - 1))
      - eval_time: 10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="eu",severity="critical",target="grouped",team="search",alertstate="firing"})[10m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="eu",severity="critical",target="grouped",team="search",alertstate="firing"})[10m30s:30s]) > 390
      - eval_time: 10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="eu",severity="critical",target="grouped",team="search",alertstate="firing"})[10m30s:30s]) < 600 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="eu",severity="critical",target="grouped",team="search",alertstate="firing"})[10m30s:30s]) > 600
      - eval_time: 10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="eu",severity="critical",target="grouped",team="search",alertstate="firing"})[10m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="eu",severity="critical",target="grouped",team="search",alertstate="firing"})[10m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="eu",severity="critical",target="grouped",team="search",alertstate="firing"})[10m30s:30s]) - 1))
      - eval_time: 10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/a",alertstate="firing"})[10m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/a",alertstate="firing"})[10m30s:30s]) > 390
      - eval_time: 10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/a",alertstate="firing"})[10m30s:30s]) < 600 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/a",alertstate="firing"})[10m30s:30s]) > 600
      - eval_time: 10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/a",alertstate="firing"})[10m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/a",alertstate="firing"})[10m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/a",alertstate="firing"})[10m30s:30s]) - 1))
      - eval_time: 10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="scraped by another team",severity="critical",target="scraped by another team",team="search",alertstate="firing"})[10m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="scraped by another team",severity="critical",target="scraped by another team",team="search",alertstate="firing"})[10m30s:30s]) > 390
      - eval_time: 10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="scraped by another team",severity="critical",target="scraped by another team",team="search",alertstate="firing"})[10m30s:30s]) < 600 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="scraped by another team",severity="critical",target="scraped by another team",team="search",alertstate="firing"})[10m30s:30s]) > 600
      - eval_time: 10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="scraped by another team",severity="critical",target="scraped by another team",team="search",alertstate="firing"})[10m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="scraped by another team",severity="critical",target="scraped by another team",team="search",alertstate="firing"})[10m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="scraped by another team",severity="critical",target="scraped by another team",team="search",alertstate="firing"})[10m30s:30s]) - 1))
      - eval_time: 10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="eu",severity="warning",target="key",team="search",alertstate="firing"})[10m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="eu",severity="warning",target="key",team="search",alertstate="firing"})[10m30s:30s]) > 390
      - eval_time: 10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="eu",severity="warning",target="key",team="search",alertstate="firing"})[10m30s:30s]) < 600 or max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="eu",severity="warning",target="key",team="search",alertstate="firing"})[10m30s:30s]) > 600
      - eval_time: 10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="eu",severity="warning",target="key",team="search",alertstate="firing"})[10m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="eu",severity="warning",target="key",team="search",alertstate="firing"})[10m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="eu",severity="warning",target="key",team="search",alertstate="firing"})[10m30s:30s]) - 1))
      - eval_time: 10m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="own",severity="critical",target="own",team="search"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="eu",severity="critical",target="grouped",team="search"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/a"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="scraped by another team",severity="critical",target="scraped by another team",team="search"}'
            value: 1
          - labels: '{alertname="LLMProbeFailsOnOurSide",group="eu",severity="warning",target="key",team="search"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_alert_route{job="probes",instance="a",target="x",model="m",team="search",alert_group="one"}
        values: 102+0x19 stale _x20
      - series: llmcanary_alert_route{job="probes",instance="a",target="y",model="m",team="ads",alert_group="two"}
        values: 101+0x40
      - series: llmcanary_alert_route{job="probes",instance="b",target="x",model="m",team="ads",alert_group="two"}
        values: 101+0x40
      - series: llmcanary_alert_route{job="probes",instance="b",target="y",model="m",team="search",alert_group="one"}
        values: stale _x3 102+0x36
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x40
      - series: llmcanary_build_info{job="probes",instance="b",external_url="http://b:9464"}
        values: 1+0x40
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="x",model="m",team="search"}
        values: 0+0x9 1+1x9 stale _x20
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="y",model="m",team="ads"}
        values: 0+0x9 1+1x30
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="x",model="m",team="ads"}
        values: 0+0x9 1+1x30
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="y",model="m",team="search"}
        values: stale _x3 0+0x36
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="x",model="m",team="search"}
        values: 0+30x19 stale _x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="y",model="m",team="ads"}
        values: 0+30x40
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="x",model="m",team="ads"}
        values: 0+30x40
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="y",model="m",team="search"}
        values: stale _x3 120+30x36
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="x",model="m",team="search"}
        values: 30+0x19 stale _x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="y",model="m",team="ads"}
        values: 30+0x40
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="x",model="m",team="ads"}
        values: 30+0x40
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="y",model="m",team="search"}
        values: stale _x3 30+0x36
      - series: llmcanary_probes_total{job="probes",instance="a",target="x",model="m",team="search",outcome="connect"}
        values: stale _x9 1+1x9 stale _x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="x",model="m",team="search",outcome="success"}
        values: 1+1x9 10+0x9 stale _x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="y",model="m",team="ads",outcome="connect"}
        values: stale _x9 1+1x30
      - series: llmcanary_probes_total{job="probes",instance="a",target="y",model="m",team="ads",outcome="success"}
        values: 1+1x9 10+0x30
      - series: llmcanary_probes_total{job="probes",instance="b",target="x",model="m",team="ads",outcome="connect"}
        values: stale _x9 1+1x30
      - series: llmcanary_probes_total{job="probes",instance="b",target="x",model="m",team="ads",outcome="success"}
        values: 1+1x9 10+0x30
      - series: llmcanary_probes_total{job="probes",instance="b",target="y",model="m",team="search",outcome="success"}
        values: stale _x3 1+1x36
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="x",model="m",team="search",slo="availability"}
        values: 0.99+0x19 stale _x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="x",model="m",team="search",slo="goodput"}
        values: 0.99+0x19 stale _x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="x",model="m",team="search",slo="ttft"}
        values: 0.99+0x19 stale _x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="y",model="m",team="ads",slo="availability"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="y",model="m",team="ads",slo="goodput"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="y",model="m",team="ads",slo="ttft"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="x",model="m",team="ads",slo="availability"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="x",model="m",team="ads",slo="goodput"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="x",model="m",team="ads",slo="ttft"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="y",model="m",team="search",slo="availability"}
        values: stale _x3 0.99+0x36
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="y",model="m",team="search",slo="goodput"}
        values: stale _x3 0.99+0x36
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="y",model="m",team="search",slo="ttft"}
        values: stale _x3 0.99+0x36
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="x",model="m",team="search",slo="availability",result="bad"}
        values: 0+0x9 1+1x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="x",model="m",team="search",slo="availability",result="good"}
        values: 1+1x9 10+0x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="x",model="m",team="search",slo="goodput",result="bad"}
        values: 0+0x9 1+1x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="x",model="m",team="search",slo="goodput",result="good"}
        values: 1+1x9 10+0x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="x",model="m",team="search",slo="ttft",result="bad"}
        values: 0+0x9 1+1x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="x",model="m",team="search",slo="ttft",result="good"}
        values: 1+1x9 10+0x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="y",model="m",team="ads",slo="availability",result="bad"}
        values: 0+0x9 1+1x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="y",model="m",team="ads",slo="availability",result="good"}
        values: 1+1x9 10+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="y",model="m",team="ads",slo="goodput",result="bad"}
        values: 0+0x9 1+1x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="y",model="m",team="ads",slo="goodput",result="good"}
        values: 1+1x9 10+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="y",model="m",team="ads",slo="ttft",result="bad"}
        values: 0+0x9 1+1x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="y",model="m",team="ads",slo="ttft",result="good"}
        values: 1+1x9 10+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="x",model="m",team="ads",slo="availability",result="bad"}
        values: 0+0x9 1+1x30
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="x",model="m",team="ads",slo="availability",result="good"}
        values: 1+1x9 10+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="x",model="m",team="ads",slo="goodput",result="bad"}
        values: 0+0x9 1+1x30
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="x",model="m",team="ads",slo="goodput",result="good"}
        values: 1+1x9 10+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="x",model="m",team="ads",slo="ttft",result="bad"}
        values: 0+0x9 1+1x30
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="x",model="m",team="ads",slo="ttft",result="good"}
        values: 1+1x9 10+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="y",model="m",team="search",slo="availability",result="bad"}
        values: stale _x3 0+0x36
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="y",model="m",team="search",slo="availability",result="good"}
        values: stale _x3 1+1x36
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="y",model="m",team="search",slo="goodput",result="bad"}
        values: stale _x3 0+0x36
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="y",model="m",team="search",slo="goodput",result="good"}
        values: stale _x3 1+1x36
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="y",model="m",team="search",slo="ttft",result="bad"}
        values: stale _x3 0+0x36
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="y",model="m",team="search",slo="ttft",result="good"}
        values: stale _x3 1+1x36
      - series: up{job="probes",instance="a"}
        values: 1+0x40
      - series: up{job="probes",instance="b"}
        values: 1+0x40
    interval: 30s
    name: where probers disagree one wins, and an open page outlasts it
    promql_expr_test:
      - eval_time: 20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one",severity="critical",target="x",team="search",alertstate="firing"})[20m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one",severity="critical",target="x",team="search",alertstate="firing"})[20m30s:30s]) > 390
      - eval_time: 20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one",severity="critical",target="x",team="search",alertstate="firing"})[20m30s:30s]) < 1200 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one",severity="critical",target="x",team="search",alertstate="firing"})[20m30s:30s]) > 1200
      - eval_time: 20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one",severity="critical",target="x",team="search",alertstate="firing"})[20m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one",severity="critical",target="x",team="search",alertstate="firing"})[20m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one",severity="critical",target="x",team="search",alertstate="firing"})[20m30s:30s]) - 1))
      - eval_time: 20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one",severity="critical",target="y",team="search",alertstate="firing"})[20m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one",severity="critical",target="y",team="search",alertstate="firing"})[20m30s:30s]) > 390
      - eval_time: 20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one",severity="critical",target="y",team="search",alertstate="firing"})[20m30s:30s]) < 1200 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one",severity="critical",target="y",team="search",alertstate="firing"})[20m30s:30s]) > 1200
      - eval_time: 20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one",severity="critical",target="y",team="search",alertstate="firing"})[20m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one",severity="critical",target="y",team="search",alertstate="firing"})[20m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one",severity="critical",target="y",team="search",alertstate="firing"})[20m30s:30s]) - 1))
      - eval_time: 20m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="one",severity="critical",target="x",team="search"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="one",severity="critical",target="y",team="search"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_alert_route{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",alert_group="org/gw",template="org/gw"}
        values: 100+0x19 stale _x20
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x40
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search"}
        values: 0+0x9 1+1x9 stale _x20
      - series: llmcanary_discovery_min_targets{job="probes",instance="a",template="org/gw"}
        values: 1+0x40
      - series: llmcanary_discovery_targets{job="probes",instance="a",template="org/gw"}
        values: 2+0x19 0+0x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search"}
        values: 0+30x19 stale _x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search"}
        values: 30+0x19 stale _x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",outcome="connect"}
        values: stale _x9 1+1x9 stale _x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",outcome="success"}
        values: 1+1x9 10+0x9 stale _x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",slo="availability"}
        values: 0.99+0x19 stale _x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",slo="goodput"}
        values: 0.99+0x19 stale _x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",slo="ttft"}
        values: 0.99+0x19 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",slo="availability",result="bad"}
        values: 0+0x9 1+1x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",slo="availability",result="good"}
        values: 1+1x9 10+0x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",slo="goodput",result="bad"}
        values: 0+0x9 1+1x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",slo="goodput",result="good"}
        values: 1+1x9 10+0x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",slo="ttft",result="bad"}
        values: 0+0x9 1+1x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",slo="ttft",result="good"}
        values: 1+1x9 10+0x9 stale _x20
      - series: up{job="probes",instance="a"}
        values: 1+0x40
    interval: 30s
    name: a template with a slash in its name pages once
    promql_expr_test:
      - eval_time: 20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/meta/llama",team="search",alertstate="firing"})[20m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/meta/llama",team="search",alertstate="firing"})[20m30s:30s]) > 390
      - eval_time: 20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/meta/llama",team="search",alertstate="firing"})[20m30s:30s]) < 1200 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/meta/llama",team="search",alertstate="firing"})[20m30s:30s]) > 1200
      - eval_time: 20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/meta/llama",team="search",alertstate="firing"})[20m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/meta/llama",team="search",alertstate="firing"})[20m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/meta/llama",team="search",alertstate="firing"})[20m30s:30s]) - 1))
      - eval_time: 20m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/meta/llama",team="search"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x40
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",group="mine"}
        values: 0+0x9 1+1x9 stale _x20
      - series: llmcanary_discovery_min_targets{job="probes",instance="a",template="org/gw"}
        values: 1+0x40
      - series: llmcanary_discovery_targets{job="probes",instance="a",template="org"}
        values: 1+0x40
      - series: llmcanary_discovery_targets{job="probes",instance="a",template="org/gw"}
        values: 2+0x19 0+0x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",group="mine"}
        values: 0+30x19 stale _x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",group="mine"}
        values: 30+0x19 stale _x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",group="mine",outcome="connect"}
        values: stale _x9 1+1x9 stale _x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",group="mine",outcome="success"}
        values: 1+1x9 10+0x9 stale _x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",group="mine",slo="availability"}
        values: 0.99+0x19 stale _x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",group="mine",slo="goodput"}
        values: 0.99+0x19 stale _x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",group="mine",slo="ttft"}
        values: 0.99+0x19 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",group="mine",slo="availability",result="bad"}
        values: 0+0x9 1+1x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",group="mine",slo="availability",result="good"}
        values: 1+1x9 10+0x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",group="mine",slo="goodput",result="bad"}
        values: 0+0x9 1+1x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",group="mine",slo="goodput",result="good"}
        values: 1+1x9 10+0x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",group="mine",slo="ttft",result="bad"}
        values: 0+0x9 1+1x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="org/gw/meta/llama",model="m",team="search",group="mine",slo="ttft",result="good"}
        values: 1+1x9 10+0x9 stale _x20
      - series: up{job="probes",instance="a"}
        values: 1+0x40
    interval: 30s
    name: so it does beside an exporter that states no routes
    promql_expr_test:
      - eval_time: 20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/meta/llama",team="search",alertstate="firing"})[20m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/meta/llama",team="search",alertstate="firing"})[20m30s:30s]) > 390
      - eval_time: 20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/meta/llama",team="search",alertstate="firing"})[20m30s:30s]) < 1200 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/meta/llama",team="search",alertstate="firing"})[20m30s:30s]) > 1200
      - eval_time: 20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/meta/llama",team="search",alertstate="firing"})[20m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/meta/llama",team="search",alertstate="firing"})[20m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/meta/llama",team="search",alertstate="firing"})[20m30s:30s]) - 1))
      - eval_time: 20m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="org/gw",severity="critical",target="org/gw/meta/llama",team="search"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x30
      - series: llmcanary_discovery_alert_route{job="probes",instance="a",template="pool",team="search",alert_group="eu"}
        values: 100+0x30
      - series: llmcanary_discovery_min_targets{job="probes",instance="a",template="pool"}
        values: 1+0x30
      - series: llmcanary_discovery_targets{job="probes",instance="a",template="pool"}
        values: 2+0x19 0+0x10
      - series: up{job="probes",instance="a"}
        values: 1+0x30
    interval: 30s
    name: a template without targets has its team and group
    promql_expr_test:
      - eval_time: 15m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="eu",severity="critical",team="search",template="pool",alertstate="firing"})[15m30s:30s]) < 720 or min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="eu",severity="critical",team="search",template="pool",alertstate="firing"})[15m30s:30s]) > 720
      - eval_time: 15m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="eu",severity="critical",team="search",template="pool",alertstate="firing"})[15m30s:30s]) < 900 or max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="eu",severity="critical",team="search",template="pool",alertstate="firing"})[15m30s:30s]) > 900
      - eval_time: 15m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="eu",severity="critical",team="search",template="pool",alertstate="firing"})[15m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="eu",severity="critical",team="search",template="pool",alertstate="firing"})[15m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="eu",severity="critical",team="search",template="pool",alertstate="firing"})[15m30s:30s]) - 1))
      - eval_time: 15m0s
        exp_samples:
          - labels: '{alertname="LLMDiscoveryBelowMinimum",group="eu",severity="critical",team="search",template="pool"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x30
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="pool/x",model="m",team="search"}
        values: 0+0x19 stale _x10
      - series: llmcanary_discovery_min_targets{job="probes",instance="a",template="pool"}
        values: 1+0x30
      - series: llmcanary_discovery_targets{job="probes",instance="a",template="pool"}
        values: 2+0x19 0+0x10
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="pool/x",model="m",team="search"}
        values: 0+30x19 stale _x10
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="pool/x",model="m",team="search"}
        values: 30+0x19 stale _x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="pool/x",model="m",team="search",outcome="success"}
        values: 1+1x19 stale _x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="pool/x",model="m",team="search",slo="availability"}
        values: 0.99+0x19 stale _x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="pool/x",model="m",team="search",slo="goodput"}
        values: 0.99+0x19 stale _x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="pool/x",model="m",team="search",slo="ttft"}
        values: 0.99+0x19 stale _x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/x",model="m",team="search",slo="availability",result="bad"}
        values: 0+0x19 stale _x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/x",model="m",team="search",slo="availability",result="good"}
        values: 1+1x19 stale _x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/x",model="m",team="search",slo="goodput",result="bad"}
        values: 0+0x19 stale _x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/x",model="m",team="search",slo="goodput",result="good"}
        values: 1+1x19 stale _x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/x",model="m",team="search",slo="ttft",result="bad"}
        values: 0+0x19 stale _x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="pool/x",model="m",team="search",slo="ttft",result="good"}
        values: 1+1x19 stale _x10
      - series: up{job="probes",instance="a"}
        values: 1+0x30
    interval: 30s
    name: beside an exporter that states no routes, it has the team that its targets had
    promql_expr_test:
      - eval_time: 15m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",team="search",template="pool",alertstate="firing"})[15m30s:30s]) < 720 or min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",team="search",template="pool",alertstate="firing"})[15m30s:30s]) > 720
      - eval_time: 15m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",team="search",template="pool",alertstate="firing"})[15m30s:30s]) < 900 or max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",team="search",template="pool",alertstate="firing"})[15m30s:30s]) > 900
      - eval_time: 15m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",team="search",template="pool",alertstate="firing"})[15m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",team="search",template="pool",alertstate="firing"})[15m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",team="search",template="pool",alertstate="firing"})[15m30s:30s]) - 1))
      - eval_time: 15m0s
        exp_samples:
          - labels: '{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",team="search",template="pool"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMReplicaUnhealthy
        eval_time: 8m0s
        exp_alerts:
          - exp_annotations:
              description: 'Other replicas still answer. Seen by: a'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmreplicaunhealthy
              summary: 'Replica 1 (pod llm/vllm-0 on gpu-1) of chat is unhealthy: connect'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              address: "1"
              group: chat
              severity: warning
              target: chat
      - alertname: LLMReplicaUnhealthy
        eval_time: 12m0s
        exp_alerts:
          - exp_annotations:
              description: 'Other replicas still answer. Seen by: a'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmreplicaunhealthy
              summary: 'Replica 1 (pod llm/vllm-0 on gpu-1) of chat is unhealthy: connect'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              address: "1"
              group: chat
              severity: warning
              target: chat
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x40
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m",address="1"}
        values: 0+0x9 1+1x30
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m",address="2"}
        values: 0+0x40
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m",address="1"}
        values: 0+30x40
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m",address="2"}
        values: 0+30x40
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m",address="1"}
        values: 30+0x40
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m",address="2"}
        values: 30+0x40
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="connect",address="1"}
        values: stale _x9 1+1x30
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success",address="1"}
        values: 1+1x9 10+0x30
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success",address="2"}
        values: 1+1x40
      - series: llmcanary_replica_info{target="chat",address="1",pod_namespace="llm",pod="llmcanary-0",exported_pod="vllm-0",node="gpu-1"}
        values: stale _x19 1+0x20
      - series: llmcanary_replica_info{target="chat",address="1",pod_namespace="llm",pod="vllm-0",node="gpu-1"}
        values: 1+0x19 stale _x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability",address="1"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability",address="2"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput",address="1"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput",address="2"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft",address="1"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft",address="2"}
        values: 0.99+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad",address="1"}
        values: 0+0x9 1+1x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad",address="2"}
        values: 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good",address="1"}
        values: 1+1x9 10+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good",address="2"}
        values: 1+1x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad",address="1"}
        values: 0+0x9 1+1x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad",address="2"}
        values: 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good",address="1"}
        values: 1+1x9 10+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good",address="2"}
        values: 1+1x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad",address="1"}
        values: 0+0x9 1+1x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad",address="2"}
        values: 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good",address="1"}
        values: 1+1x9 10+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good",address="2"}
        values: 1+1x40
      - series: up{job="probes",instance="a"}
        values: 1+0x40
    interval: 30s
    name: a sick replica is named by its pod, whoever sets the label pod
    promql_expr_test:
      - eval_time: 20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="chat",severity="warning",target="chat",alertstate="firing"})[20m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="chat",severity="warning",target="chat",alertstate="firing"})[20m30s:30s]) > 390
      - eval_time: 20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="chat",severity="warning",target="chat",alertstate="firing"})[20m30s:30s]) < 1200 or max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="chat",severity="warning",target="chat",alertstate="firing"})[20m30s:30s]) > 1200
      - eval_time: 20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="chat",severity="warning",target="chat",alertstate="firing"})[20m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="chat",severity="warning",target="chat",alertstate="firing"})[20m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMReplicaUnhealthy",address="1",group="chat",severity="warning",target="chat",alertstate="firing"})[20m30s:30s]) - 1))
      - eval_time: 20m0s
        exp_samples:
          - labels: '{alertname="LLMReplicaUnhealthy",address="1",group="chat",severity="warning",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMPathUnhealthy
        eval_time: 12m0s
        exp_alerts:
          - exp_annotations:
              description: 'Seen by 1 of 2 probers: a. Suspect the path from there.'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmpathunhealthy
              summary: 'chat is failing: connect'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: warning
              target: chat
    input_series:
      - series: llmcanary_alert_min_probers{job="probes",instance="a",target="chat",model="m"}
        values: 2+0x80
      - series: llmcanary_alert_min_probers{job="probes",instance="b",target="chat",model="m"}
        values: 2+0x29 stale 2+0x49
      - series: llmcanary_alert_route{job="probes",instance="a",target="chat",model="m",alert_group="chat"}
        values: 100+0x80
      - series: llmcanary_alert_route{job="probes",instance="b",target="chat",model="m",alert_group="chat"}
        values: 100+0x29 stale 100+0x49
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x80
      - series: llmcanary_build_info{job="probes",instance="b",external_url="http://b:9464"}
        values: 1+0x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x19 1+1x19 0+0x40
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="chat",model="m"}
        values: 0+0x29 stale 0+0x49
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+30x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="chat",model="m"}
        values: 0+30x29 stale 930+30x49
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="chat",model="m"}
        values: 30+0x29 stale 30+0x49
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="connect"}
        values: stale _x19 1+1x19 20+0x40
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+1x19 20+0x19 21+1x40
      - series: llmcanary_probes_total{job="probes",instance="b",target="chat",model="m",outcome="success"}
        values: 1+1x29 stale 1+1x49
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",slo="availability"}
        values: 0.99+0x29 stale 0.99+0x49
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",slo="goodput"}
        values: 0.99+0x29 stale 0.99+0x49
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",slo="ttft"}
        values: 0.99+0x29 stale 0.99+0x49
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x19 20+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x19 21+1x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x19 20+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x19 21+1x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x19 20+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x19 21+1x40
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x29 stale 0+0x49
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="availability",result="good"}
        values: 1+1x29 stale 1+1x49
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x29 stale 0+0x49
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="goodput",result="good"}
        values: 1+1x29 stale 1+1x49
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x29 stale 0+0x49
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="ttft",result="good"}
        values: 1+1x29 stale 1+1x49
      - series: up{job="probes",instance="a"}
        values: 1+0x80
      - series: up{job="probes",instance="b"}
        values: 1+0x80
    interval: 30s
    name: a fault that too few probers see is a warning that names them
    promql_expr_test:
      - eval_time: 40m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",alertstate="firing"})[40m30s:30s]) < 690 or min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",alertstate="firing"})[40m30s:30s]) > 690
      - eval_time: 40m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",alertstate="firing"})[40m30s:30s]) < 1770 or max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",alertstate="firing"})[40m30s:30s]) > 2130
      - eval_time: 40m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",alertstate="firing"})[40m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",alertstate="firing"})[40m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",alertstate="firing"})[40m30s:30s]) - 1))
      - eval_time: 40m0s
        exp_samples:
          - labels: '{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_alert_min_probers{job="probes",instance="a",target="both",model="m"}
        values: 2+0x90
      - series: llmcanary_alert_min_probers{job="probes",instance="a",target="fewer than asked for",model="m"}
        values: 3+0x90
      - series: llmcanary_alert_min_probers{job="probes",instance="a",target="one recovers",model="m"}
        values: 2+0x90
      - series: llmcanary_alert_min_probers{job="probes",instance="a",target="spreads",model="m"}
        values: 2+0x90
      - series: llmcanary_alert_min_probers{job="probes",instance="b",target="both",model="m"}
        values: 2+0x90
      - series: llmcanary_alert_min_probers{job="probes",instance="b",target="fewer than asked for",model="m"}
        values: 3+0x90
      - series: llmcanary_alert_min_probers{job="probes",instance="b",target="one recovers",model="m"}
        values: 2+0x90
      - series: llmcanary_alert_min_probers{job="probes",instance="b",target="spreads",model="m"}
        values: 2+0x90
      - series: llmcanary_alert_route{job="probes",instance="a",target="both",model="m",alert_group="both"}
        values: 100+0x90
      - series: llmcanary_alert_route{job="probes",instance="a",target="fewer than asked for",model="m",alert_group="fewer than asked for"}
        values: 100+0x90
      - series: llmcanary_alert_route{job="probes",instance="a",target="one recovers",model="m",alert_group="one recovers"}
        values: 100+0x90
      - series: llmcanary_alert_route{job="probes",instance="a",target="spreads",model="m",alert_group="spreads"}
        values: 100+0x90
      - series: llmcanary_alert_route{job="probes",instance="b",target="both",model="m",alert_group="both"}
        values: 100+0x90
      - series: llmcanary_alert_route{job="probes",instance="b",target="fewer than asked for",model="m",alert_group="fewer than asked for"}
        values: 100+0x90
      - series: llmcanary_alert_route{job="probes",instance="b",target="one recovers",model="m",alert_group="one recovers"}
        values: 100+0x90
      - series: llmcanary_alert_route{job="probes",instance="b",target="spreads",model="m",alert_group="spreads"}
        values: 100+0x90
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x90
      - series: llmcanary_build_info{job="probes",instance="b",external_url="http://b:9464"}
        values: 1+0x90
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="both",model="m"}
        values: 0+0x19 1+1x70
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="fewer than asked for",model="m"}
        values: 0+0x19 1+1x70
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="one recovers",model="m"}
        values: 0+0x19 1+1x70
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="spreads",model="m"}
        values: 0+0x19 1+1x70
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="both",model="m"}
        values: 0+0x21 1+1x68
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="fewer than asked for",model="m"}
        values: 0+0x19 1+1x70
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="one recovers",model="m"}
        values: 0+0x19 1+1x19 0+0x50
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="spreads",model="m"}
        values: 0+0x39 1+1x50
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="both",model="m"}
        values: 0+30x90
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="fewer than asked for",model="m"}
        values: 0+30x90
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="one recovers",model="m"}
        values: 0+30x90
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="spreads",model="m"}
        values: 0+30x90
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="both",model="m"}
        values: 0+30x90
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="fewer than asked for",model="m"}
        values: 0+30x90
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="one recovers",model="m"}
        values: 0+30x90
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="spreads",model="m"}
        values: 0+30x90
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="both",model="m"}
        values: 30+0x90
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="fewer than asked for",model="m"}
        values: 30+0x90
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="one recovers",model="m"}
        values: 30+0x90
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="spreads",model="m"}
        values: 30+0x90
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="both",model="m"}
        values: 30+0x90
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="fewer than asked for",model="m"}
        values: 30+0x90
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="one recovers",model="m"}
        values: 30+0x90
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="spreads",model="m"}
        values: 30+0x90
      - series: llmcanary_probes_total{job="probes",instance="a",target="both",model="m",outcome="connect"}
        values: stale _x19 1+1x70
      - series: llmcanary_probes_total{job="probes",instance="a",target="both",model="m",outcome="success"}
        values: 1+1x19 20+0x70
      - series: llmcanary_probes_total{job="probes",instance="a",target="fewer than asked for",model="m",outcome="connect"}
        values: stale _x19 1+1x70
      - series: llmcanary_probes_total{job="probes",instance="a",target="fewer than asked for",model="m",outcome="success"}
        values: 1+1x19 20+0x70
      - series: llmcanary_probes_total{job="probes",instance="a",target="one recovers",model="m",outcome="connect"}
        values: stale _x19 1+1x70
      - series: llmcanary_probes_total{job="probes",instance="a",target="one recovers",model="m",outcome="success"}
        values: 1+1x19 20+0x70
      - series: llmcanary_probes_total{job="probes",instance="a",target="spreads",model="m",outcome="connect"}
        values: stale _x19 1+1x70
      - series: llmcanary_probes_total{job="probes",instance="a",target="spreads",model="m",outcome="success"}
        values: 1+1x19 20+0x70
      - series: llmcanary_probes_total{job="probes",instance="b",target="both",model="m",outcome="connect"}
        values: stale _x21 1+1x68
      - series: llmcanary_probes_total{job="probes",instance="b",target="both",model="m",outcome="success"}
        values: 1+1x21 22+0x68
      - series: llmcanary_probes_total{job="probes",instance="b",target="fewer than asked for",model="m",outcome="connect"}
        values: stale _x19 1+1x70
      - series: llmcanary_probes_total{job="probes",instance="b",target="fewer than asked for",model="m",outcome="success"}
        values: 1+1x19 20+0x70
      - series: llmcanary_probes_total{job="probes",instance="b",target="one recovers",model="m",outcome="connect"}
        values: stale _x19 1+1x19 20+0x50
      - series: llmcanary_probes_total{job="probes",instance="b",target="one recovers",model="m",outcome="success"}
        values: 1+1x19 20+0x19 21+1x50
      - series: llmcanary_probes_total{job="probes",instance="b",target="spreads",model="m",outcome="connect"}
        values: stale _x39 1+1x50
      - series: llmcanary_probes_total{job="probes",instance="b",target="spreads",model="m",outcome="success"}
        values: 1+1x39 40+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="both",model="m",slo="availability"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="both",model="m",slo="goodput"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="both",model="m",slo="ttft"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="fewer than asked for",model="m",slo="availability"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="fewer than asked for",model="m",slo="goodput"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="fewer than asked for",model="m",slo="ttft"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one recovers",model="m",slo="availability"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one recovers",model="m",slo="goodput"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one recovers",model="m",slo="ttft"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="spreads",model="m",slo="availability"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="spreads",model="m",slo="goodput"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="spreads",model="m",slo="ttft"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="both",model="m",slo="availability"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="both",model="m",slo="goodput"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="both",model="m",slo="ttft"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="fewer than asked for",model="m",slo="availability"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="fewer than asked for",model="m",slo="goodput"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="fewer than asked for",model="m",slo="ttft"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="one recovers",model="m",slo="availability"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="one recovers",model="m",slo="goodput"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="one recovers",model="m",slo="ttft"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="spreads",model="m",slo="availability"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="spreads",model="m",slo="goodput"}
        values: 0.99+0x90
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="spreads",model="m",slo="ttft"}
        values: 0.99+0x90
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="both",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="both",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="both",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="both",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="both",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="both",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fewer than asked for",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fewer than asked for",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fewer than asked for",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fewer than asked for",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fewer than asked for",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fewer than asked for",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one recovers",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one recovers",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one recovers",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one recovers",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one recovers",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one recovers",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="spreads",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="spreads",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="spreads",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="spreads",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="spreads",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="spreads",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="both",model="m",slo="availability",result="bad"}
        values: 0+0x21 1+1x68
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="both",model="m",slo="availability",result="good"}
        values: 1+1x21 22+0x68
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="both",model="m",slo="goodput",result="bad"}
        values: 0+0x21 1+1x68
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="both",model="m",slo="goodput",result="good"}
        values: 1+1x21 22+0x68
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="both",model="m",slo="ttft",result="bad"}
        values: 0+0x21 1+1x68
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="both",model="m",slo="ttft",result="good"}
        values: 1+1x21 22+0x68
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="fewer than asked for",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x70
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="fewer than asked for",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="fewer than asked for",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x70
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="fewer than asked for",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="fewer than asked for",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x70
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="fewer than asked for",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="one recovers",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x19 20+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="one recovers",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x19 21+1x50
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="one recovers",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x19 20+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="one recovers",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x19 21+1x50
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="one recovers",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x19 20+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="one recovers",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x19 21+1x50
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="spreads",model="m",slo="availability",result="bad"}
        values: 0+0x39 1+1x50
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="spreads",model="m",slo="availability",result="good"}
        values: 1+1x39 40+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="spreads",model="m",slo="goodput",result="bad"}
        values: 0+0x39 1+1x50
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="spreads",model="m",slo="goodput",result="good"}
        values: 1+1x39 40+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="spreads",model="m",slo="ttft",result="bad"}
        values: 0+0x39 1+1x50
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="spreads",model="m",slo="ttft",result="good"}
        values: 1+1x39 40+0x50
      - series: up{job="probes",instance="a"}
        values: 1+0x90
      - series: up{job="probes",instance="b"}
        values: 1+0x90
    interval: 30s
    name: a fault pages when enough probers see it, and for as long
    promql_expr_test:
      - eval_time: 45m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="both",severity="critical",target="both",alertstate="firing"})[45m30s:30s]) < 750 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="both",severity="critical",target="both",alertstate="firing"})[45m30s:30s]) > 750
      - eval_time: 45m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="both",severity="critical",target="both",alertstate="firing"})[45m30s:30s]) < 2700 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="both",severity="critical",target="both",alertstate="firing"})[45m30s:30s]) > 2700
      - eval_time: 45m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="both",severity="critical",target="both",alertstate="firing"})[45m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="both",severity="critical",target="both",alertstate="firing"})[45m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="both",severity="critical",target="both",alertstate="firing"})[45m30s:30s]) - 1))
      - eval_time: 45m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="fewer than asked for",severity="critical",target="fewer than asked for",alertstate="firing"})[45m30s:30s]) < 690 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="fewer than asked for",severity="critical",target="fewer than asked for",alertstate="firing"})[45m30s:30s]) > 690
      - eval_time: 45m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="fewer than asked for",severity="critical",target="fewer than asked for",alertstate="firing"})[45m30s:30s]) < 2700 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="fewer than asked for",severity="critical",target="fewer than asked for",alertstate="firing"})[45m30s:30s]) > 2700
      - eval_time: 45m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="fewer than asked for",severity="critical",target="fewer than asked for",alertstate="firing"})[45m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="fewer than asked for",severity="critical",target="fewer than asked for",alertstate="firing"})[45m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="fewer than asked for",severity="critical",target="fewer than asked for",alertstate="firing"})[45m30s:30s]) - 1))
      - eval_time: 45m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one recovers",severity="critical",target="one recovers",alertstate="firing"})[45m30s:30s]) < 690 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one recovers",severity="critical",target="one recovers",alertstate="firing"})[45m30s:30s]) > 690
      - eval_time: 45m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one recovers",severity="critical",target="one recovers",alertstate="firing"})[45m30s:30s]) < 1770 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one recovers",severity="critical",target="one recovers",alertstate="firing"})[45m30s:30s]) > 2130
      - eval_time: 45m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one recovers",severity="critical",target="one recovers",alertstate="firing"})[45m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one recovers",severity="critical",target="one recovers",alertstate="firing"})[45m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="one recovers",severity="critical",target="one recovers",alertstate="firing"})[45m30s:30s]) - 1))
      - eval_time: 45m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="one recovers",severity="warning",target="one recovers",alertstate="firing"})[45m30s:30s]) < 1800 or min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="one recovers",severity="warning",target="one recovers",alertstate="firing"})[45m30s:30s]) > 2160
      - eval_time: 45m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="one recovers",severity="warning",target="one recovers",alertstate="firing"})[45m30s:30s]) < 2700 or max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="one recovers",severity="warning",target="one recovers",alertstate="firing"})[45m30s:30s]) > 2700
      - eval_time: 45m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="one recovers",severity="warning",target="one recovers",alertstate="firing"})[45m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="one recovers",severity="warning",target="one recovers",alertstate="firing"})[45m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="one recovers",severity="warning",target="one recovers",alertstate="firing"})[45m30s:30s]) - 1))
      - eval_time: 45m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="spreads",severity="warning",target="spreads",alertstate="firing"})[45m30s:30s]) < 690 or min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="spreads",severity="warning",target="spreads",alertstate="firing"})[45m30s:30s]) > 690
      - eval_time: 45m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="spreads",severity="warning",target="spreads",alertstate="firing"})[45m30s:30s]) < 1830 or max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="spreads",severity="warning",target="spreads",alertstate="firing"})[45m30s:30s]) > 1890
      - eval_time: 45m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="spreads",severity="warning",target="spreads",alertstate="firing"})[45m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="spreads",severity="warning",target="spreads",alertstate="firing"})[45m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="spreads",severity="warning",target="spreads",alertstate="firing"})[45m30s:30s]) - 1))
      - eval_time: 45m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="spreads",severity="critical",target="spreads",alertstate="firing"})[45m30s:30s]) < 1290 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="spreads",severity="critical",target="spreads",alertstate="firing"})[45m30s:30s]) > 1290
      - eval_time: 45m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="spreads",severity="critical",target="spreads",alertstate="firing"})[45m30s:30s]) < 2700 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="spreads",severity="critical",target="spreads",alertstate="firing"})[45m30s:30s]) > 2700
      - eval_time: 45m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="spreads",severity="critical",target="spreads",alertstate="firing"})[45m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="spreads",severity="critical",target="spreads",alertstate="firing"})[45m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="spreads",severity="critical",target="spreads",alertstate="firing"})[45m30s:30s]) - 1))
      - eval_time: 45m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="both",severity="critical",target="both"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="fewer than asked for",severity="critical",target="fewer than asked for"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="one recovers",severity="critical",target="one recovers"}'
            value: 1
          - labels: '{alertname="LLMPathUnhealthy",group="one recovers",severity="warning",target="one recovers"}'
            value: 1
          - labels: '{alertname="LLMPathUnhealthy",group="spreads",severity="warning",target="spreads"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="spreads",severity="critical",target="spreads"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_alert_min_probers{job="probes",instance="a",target="chat",model="m"}
        values: 2+0x10
      - series: llmcanary_alert_min_probers{job="probes",instance="b",target="chat",model="m"}
        values: stale 2+0x9
      - series: llmcanary_alert_route{job="probes",instance="a",target="chat",model="m",alert_group="chat"}
        values: 100+0x10
      - series: llmcanary_alert_route{job="probes",instance="b",target="chat",model="m",alert_group="chat"}
        values: stale 100+0x9
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x10
      - series: llmcanary_build_info{job="probes",instance="b",external_url="http://b:9464"}
        values: 1+0x10
      - series: llmcanary_confirmations_total{job="probes",instance="a",target="chat",model="m",outcome="connect"}
        values: 3+0x10
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 4+6x10
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="chat",model="m"}
        values: stale 0+0x9
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+30x10
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="chat",model="m"}
        values: stale 30+30x9
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 5+0x10
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="chat",model="m"}
        values: stale 30+0x9
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="connect"}
        values: 1+6x10
      - series: llmcanary_probes_total{job="probes",instance="b",target="chat",model="m",outcome="success"}
        values: stale 1+1x9
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",slo="availability"}
        values: stale 0.99+0x9
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",slo="goodput"}
        values: stale 0.99+0x9
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",slo="ttft"}
        values: stale 0.99+0x9
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 1+6x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 0+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 1+6x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 0+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 1+6x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 0+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="availability",result="bad"}
        values: stale 0+0x9
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="availability",result="good"}
        values: stale 1+1x9
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="goodput",result="bad"}
        values: stale 0+0x9
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="goodput",result="good"}
        values: stale 1+1x9
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="ttft",result="bad"}
        values: stale 0+0x9
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="ttft",result="good"}
        values: stale 1+1x9
      - series: up{job="probes",instance="a"}
        values: 1+0x10
      - series: up{job="probes",instance="b"}
        values: 1+0x10
    interval: 30s
    name: a prober that Prometheus has yet to scrape keeps its vote
    promql_expr_test:
      - eval_time: 5m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",alertstate="firing"})[5m30s:30s]) < 0 or min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",alertstate="firing"})[5m30s:30s]) > 0
      - eval_time: 5m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",alertstate="firing"})[5m30s:30s]) < 300 or max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",alertstate="firing"})[5m30s:30s]) > 300
      - eval_time: 5m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",alertstate="firing"})[5m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",alertstate="firing"})[5m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",alertstate="firing"})[5m30s:30s]) - 1))
      - eval_time: 5m0s
        exp_samples:
          - labels: '{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_alert_min_probers{job="probes",instance="a",target="chat",model="m",team="ads"}
        values: 2+0x50
      - series: llmcanary_alert_min_probers{job="probes",instance="b",target="chat",model="m",team="ads"}
        values: 2+0x29 stale _x20
      - series: llmcanary_alert_min_probers{job="probes",instance="b",target="chat",model="m",team="search"}
        values: stale _x29 2+0x20
      - series: llmcanary_alert_route{job="probes",instance="a",target="chat",model="m",team="ads",alert_group="chat"}
        values: 100+0x50
      - series: llmcanary_alert_route{job="probes",instance="b",target="chat",model="m",team="ads",alert_group="chat"}
        values: 100+0x29 stale _x20
      - series: llmcanary_alert_route{job="probes",instance="b",target="chat",model="m",team="search",alert_group="chat"}
        values: stale _x29 101+0x20
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x50
      - series: llmcanary_build_info{job="probes",instance="b",external_url="http://b:9464"}
        values: 1+0x50
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m",team="ads"}
        values: 0+0x19 1+1x30
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="chat",model="m",team="ads"}
        values: 0+0x29 stale _x20
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="chat",model="m",team="search"}
        values: stale _x29 0+0x5 1+1x14
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m",team="ads"}
        values: 0+30x50
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="chat",model="m",team="ads"}
        values: 0+30x29 stale _x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="chat",model="m",team="search"}
        values: stale _x29 900+30x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m",team="ads"}
        values: 30+0x50
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="chat",model="m",team="ads"}
        values: 30+0x29 stale _x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="chat",model="m",team="search"}
        values: stale _x29 30+0x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",team="ads",outcome="connect"}
        values: stale _x19 1+1x30
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",team="ads",outcome="success"}
        values: 1+1x19 20+0x30
      - series: llmcanary_probes_total{job="probes",instance="b",target="chat",model="m",team="ads",outcome="success"}
        values: 1+1x29 stale _x20
      - series: llmcanary_probes_total{job="probes",instance="b",target="chat",model="m",team="search",outcome="connect"}
        values: stale _x35 1+1x14
      - series: llmcanary_probes_total{job="probes",instance="b",target="chat",model="m",team="search",outcome="success"}
        values: stale _x29 1+1x5 6+0x14
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",team="ads",slo="availability"}
        values: 0.99+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",team="ads",slo="goodput"}
        values: 0.99+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",team="ads",slo="ttft"}
        values: 0.99+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",team="ads",slo="availability"}
        values: 0.99+0x29 stale _x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",team="ads",slo="goodput"}
        values: 0.99+0x29 stale _x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",team="ads",slo="ttft"}
        values: 0.99+0x29 stale _x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",team="search",slo="availability"}
        values: stale _x29 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",team="search",slo="goodput"}
        values: stale _x29 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",team="search",slo="ttft"}
        values: stale _x29 0.99+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",team="ads",slo="availability",result="bad"}
        values: 0+0x19 1+1x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",team="ads",slo="availability",result="good"}
        values: 1+1x19 20+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",team="ads",slo="goodput",result="bad"}
        values: 0+0x19 1+1x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",team="ads",slo="goodput",result="good"}
        values: 1+1x19 20+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",team="ads",slo="ttft",result="bad"}
        values: 0+0x19 1+1x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",team="ads",slo="ttft",result="good"}
        values: 1+1x19 20+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",team="ads",slo="availability",result="bad"}
        values: 0+0x29 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",team="ads",slo="availability",result="good"}
        values: 1+1x29 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",team="ads",slo="goodput",result="bad"}
        values: 0+0x29 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",team="ads",slo="goodput",result="good"}
        values: 1+1x29 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",team="ads",slo="ttft",result="bad"}
        values: 0+0x29 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",team="ads",slo="ttft",result="good"}
        values: 1+1x29 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",team="search",slo="availability",result="bad"}
        values: stale _x29 0+0x5 1+1x14
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",team="search",slo="availability",result="good"}
        values: stale _x29 1+1x5 6+0x14
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",team="search",slo="goodput",result="bad"}
        values: stale _x29 0+0x5 1+1x14
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",team="search",slo="goodput",result="good"}
        values: stale _x29 1+1x5 6+0x14
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",team="search",slo="ttft",result="bad"}
        values: stale _x29 0+0x5 1+1x14
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",team="search",slo="ttft",result="good"}
        values: stale _x29 1+1x5 6+0x14
      - series: up{job="probes",instance="a"}
        values: 1+0x50
      - series: up{job="probes",instance="b"}
        values: 1+0x50
    interval: 30s
    name: a warning does not hold the page that follows it to an old team
    promql_expr_test:
      - eval_time: 25m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",team="ads",alertstate="firing"})[25m30s:30s]) < 690 or min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",team="ads",alertstate="firing"})[25m30s:30s]) > 690
      - eval_time: 25m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",team="ads",alertstate="firing"})[25m30s:30s]) < 1470 or max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",team="ads",alertstate="firing"})[25m30s:30s]) > 1530
      - eval_time: 25m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",team="ads",alertstate="firing"})[25m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",team="ads",alertstate="firing"})[25m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",team="ads",alertstate="firing"})[25m30s:30s]) - 1))
      - eval_time: 25m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",team="search",alertstate="firing"})[25m30s:30s]) < 900 or min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",team="search",alertstate="firing"})[25m30s:30s]) > 900
      - eval_time: 25m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",team="search",alertstate="firing"})[25m30s:30s]) < 1500 or max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",team="search",alertstate="firing"})[25m30s:30s]) > 1500
      - eval_time: 25m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",team="search",alertstate="firing"})[25m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",team="search",alertstate="firing"})[25m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",team="search",alertstate="firing"})[25m30s:30s]) - 1))
      - eval_time: 25m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",team="search",alertstate="firing"})[25m30s:30s]) < 1170 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",team="search",alertstate="firing"})[25m30s:30s]) > 1170
      - eval_time: 25m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",team="search",alertstate="firing"})[25m30s:30s]) < 1500 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",team="search",alertstate="firing"})[25m30s:30s]) > 1500
      - eval_time: 25m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",team="search",alertstate="firing"})[25m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",team="search",alertstate="firing"})[25m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",team="search",alertstate="firing"})[25m30s:30s]) - 1))
      - eval_time: 25m0s
        exp_samples:
          - labels: '{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",team="ads"}'
            value: 1
          - labels: '{alertname="LLMPathUnhealthy",group="chat",severity="warning",target="chat",team="search"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",team="search"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMTargetUnhealthy
        eval_time: 14m0s
        exp_alerts:
          - exp_annotations:
              description: 'Seen by 1 of 2 probers: a.'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmtargetunhealthy
              summary: 'chat is failing: connect'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: critical
              target: chat
    input_series:
      - series: llmcanary_alert_min_probers{job="probes",instance="a",target="chat",model="m"}
        values: 2+0x30
      - series: llmcanary_alert_min_probers{job="probes",instance="b",target="chat",model="m"}
        values: 2+0x30
      - series: llmcanary_alert_route{job="probes",instance="a",target="chat",model="m",alert_group="chat"}
        values: 100+0x30
      - series: llmcanary_alert_route{job="probes",instance="b",target="chat",model="m",alert_group="chat"}
        values: 100+0x30
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x30
      - series: llmcanary_build_info{job="probes",instance="b",external_url="http://b:9464"}
        values: 1+0x30
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x19 1+1x10
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="chat",model="m"}
        values: 0+0x9 1+1x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+30x30
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="chat",model="m"}
        values: 0+30x30
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x30
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="chat",model="m"}
        values: 30+0x30
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="connect"}
        values: stale _x19 1+1x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+1x19 20+0x10
      - series: llmcanary_probes_total{job="probes",instance="b",target="chat",model="m",outcome="auth"}
        values: stale _x9 1+1x20
      - series: llmcanary_probes_total{job="probes",instance="b",target="chat",model="m",outcome="success"}
        values: 1+1x9 10+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",slo="availability"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",slo="goodput"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="chat",model="m",slo="ttft"}
        values: 0.99+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x9 1+1x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="availability",result="good"}
        values: 1+1x9 10+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x9 1+1x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="goodput",result="good"}
        values: 1+1x9 10+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x9 1+1x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="chat",model="m",slo="ttft",result="good"}
        values: 1+1x9 10+0x20
      - series: up{job="probes",instance="a"}
        values: 1+0x30
      - series: up{job="probes",instance="b"}
        values: 1+0x30
    interval: 30s
    name: a prober with a bad key is not said to see the outage
    promql_expr_test:
      - eval_time: 15m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[15m30s:30s]) < 690 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[15m30s:30s]) > 690
      - eval_time: 15m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[15m30s:30s]) < 900 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[15m30s:30s]) > 900
      - eval_time: 15m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[15m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[15m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[15m30s:30s]) - 1))
      - eval_time: 15m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[15m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[15m30s:30s]) > 390
      - eval_time: 15m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[15m30s:30s]) < 900 or max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[15m30s:30s]) > 900
      - eval_time: 15m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[15m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[15m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat",alertstate="firing"})[15m30s:30s]) - 1))
      - eval_time: 15m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat"}'
            value: 1
          - labels: '{alertname="LLMProbeFailsOnOurSide",group="chat",severity="warning",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_alert_min_probers{job="probes",instance="a",target="bad key",model="m"}
        values: 2+0x30
      - series: llmcanary_alert_min_probers{job="probes",instance="a",target="gone",model="m"}
        values: 2+0x30
      - series: llmcanary_alert_min_probers{job="probes",instance="a",target="paused",model="m"}
        values: 2+0x30
      - series: llmcanary_alert_min_probers{job="probes",instance="a",target="stuck",model="m"}
        values: 2+0x30
      - series: llmcanary_alert_min_probers{job="probes",instance="b",target="bad key",model="m"}
        values: 2+0x30
      - series: llmcanary_alert_min_probers{job="probes",instance="b",target="gone",model="m"}
        values: 2+0x9 stale _x20
      - series: llmcanary_alert_min_probers{job="probes",instance="b",target="paused",model="m"}
        values: 2+0x30
      - series: llmcanary_alert_min_probers{job="probes",instance="b",target="stuck",model="m"}
        values: 2+0x30
      - series: llmcanary_alert_route{job="probes",instance="a",target="bad key",model="m",alert_group="bad key"}
        values: 100+0x30
      - series: llmcanary_alert_route{job="probes",instance="a",target="gone",model="m",alert_group="gone"}
        values: 100+0x30
      - series: llmcanary_alert_route{job="probes",instance="a",target="paused",model="m",alert_group="paused"}
        values: 100+0x30
      - series: llmcanary_alert_route{job="probes",instance="a",target="stuck",model="m",alert_group="stuck"}
        values: 100+0x30
      - series: llmcanary_alert_route{job="probes",instance="b",target="bad key",model="m",alert_group="bad key"}
        values: 100+0x30
      - series: llmcanary_alert_route{job="probes",instance="b",target="gone",model="m",alert_group="gone"}
        values: 100+0x9 stale _x20
      - series: llmcanary_alert_route{job="probes",instance="b",target="paused",model="m",alert_group="paused"}
        values: 100+0x30
      - series: llmcanary_alert_route{job="probes",instance="b",target="stuck",model="m",alert_group="stuck"}
        values: 100+0x30
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x30
      - series: llmcanary_build_info{job="probes",instance="b",external_url="http://b:9464"}
        values: 1+0x30
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="bad key",model="m"}
        values: 0+0x19 1+1x10
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="gone",model="m"}
        values: 0+0x19 1+1x10
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="paused",model="m"}
        values: 0+0x19 1+1x10
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="stuck",model="m"}
        values: 0+0x19 1+1x10
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="bad key",model="m"}
        values: 0+0x9 1+1x20
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="gone",model="m"}
        values: 0+0x9 stale _x20
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="paused",model="m"}
        values: 0+0x30
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="stuck",model="m"}
        values: 0+0x30
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="bad key",model="m"}
        values: 0+30x30
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="gone",model="m"}
        values: 0+30x30
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="paused",model="m"}
        values: 0+30x30
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="stuck",model="m"}
        values: 0+30x30
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="bad key",model="m"}
        values: 0+30x30
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="gone",model="m"}
        values: 0+30x9 stale _x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="paused",model="m"}
        values: 0+30x9 270+0x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="stuck",model="m"}
        values: 0+30x9 270+0x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="bad key",model="m"}
        values: 30+0x30
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="gone",model="m"}
        values: 30+0x30
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="paused",model="m"}
        values: 30+0x30
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="stuck",model="m"}
        values: 30+0x30
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="bad key",model="m"}
        values: 30+0x30
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="gone",model="m"}
        values: 30+0x9 stale _x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="paused",model="m"}
        values: 30+0x30
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="stuck",model="m"}
        values: 30+0x30
      - series: llmcanary_probes_skipped_total{job="probes",instance="b",target="paused",model="m",reason="paused"}
        values: stale _x9 1+1x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="bad key",model="m",outcome="connect"}
        values: stale _x19 1+1x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="bad key",model="m",outcome="success"}
        values: 1+1x19 20+0x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="gone",model="m",outcome="connect"}
        values: stale _x19 1+1x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="gone",model="m",outcome="success"}
        values: 1+1x19 20+0x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="paused",model="m",outcome="connect"}
        values: stale _x19 1+1x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="paused",model="m",outcome="success"}
        values: 1+1x19 20+0x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="stuck",model="m",outcome="connect"}
        values: stale _x19 1+1x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="stuck",model="m",outcome="success"}
        values: 1+1x19 20+0x10
      - series: llmcanary_probes_total{job="probes",instance="b",target="bad key",model="m",outcome="auth"}
        values: stale _x9 1+1x20
      - series: llmcanary_probes_total{job="probes",instance="b",target="bad key",model="m",outcome="success"}
        values: 1+1x9 10+0x20
      - series: llmcanary_probes_total{job="probes",instance="b",target="gone",model="m",outcome="success"}
        values: 1+1x9 stale _x20
      - series: llmcanary_probes_total{job="probes",instance="b",target="paused",model="m",outcome="success"}
        values: 1+1x9 10+0x20
      - series: llmcanary_probes_total{job="probes",instance="b",target="stuck",model="m",outcome="success"}
        values: 1+1x9 10+0x20
      - series: llmcanary_resting{job="probes",instance="b",target="paused",model="m",reason="paused"}
        values: stale _x9 1+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="bad key",model="m",slo="availability"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="bad key",model="m",slo="goodput"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="bad key",model="m",slo="ttft"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="gone",model="m",slo="availability"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="gone",model="m",slo="goodput"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="gone",model="m",slo="ttft"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused",model="m",slo="availability"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused",model="m",slo="goodput"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="paused",model="m",slo="ttft"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="stuck",model="m",slo="availability"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="stuck",model="m",slo="goodput"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="stuck",model="m",slo="ttft"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="bad key",model="m",slo="availability"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="bad key",model="m",slo="goodput"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="bad key",model="m",slo="ttft"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="gone",model="m",slo="availability"}
        values: 0.99+0x9 stale _x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="gone",model="m",slo="goodput"}
        values: 0.99+0x9 stale _x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="gone",model="m",slo="ttft"}
        values: 0.99+0x9 stale _x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="paused",model="m",slo="availability"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="paused",model="m",slo="goodput"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="paused",model="m",slo="ttft"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="stuck",model="m",slo="availability"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="stuck",model="m",slo="goodput"}
        values: 0.99+0x30
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="stuck",model="m",slo="ttft"}
        values: 0.99+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="bad key",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="bad key",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="bad key",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="bad key",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="bad key",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="bad key",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="gone",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="gone",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="gone",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="gone",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="gone",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="gone",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="paused",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stuck",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stuck",model="m",slo="availability",result="good"}
        values: 1+1x19 20+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stuck",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stuck",model="m",slo="goodput",result="good"}
        values: 1+1x19 20+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stuck",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stuck",model="m",slo="ttft",result="good"}
        values: 1+1x19 20+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="bad key",model="m",slo="availability",result="bad"}
        values: 0+0x9 1+1x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="bad key",model="m",slo="availability",result="good"}
        values: 1+1x9 10+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="bad key",model="m",slo="goodput",result="bad"}
        values: 0+0x9 1+1x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="bad key",model="m",slo="goodput",result="good"}
        values: 1+1x9 10+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="bad key",model="m",slo="ttft",result="bad"}
        values: 0+0x9 1+1x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="bad key",model="m",slo="ttft",result="good"}
        values: 1+1x9 10+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="gone",model="m",slo="availability",result="bad"}
        values: 0+0x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="gone",model="m",slo="availability",result="good"}
        values: 1+1x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="gone",model="m",slo="goodput",result="bad"}
        values: 0+0x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="gone",model="m",slo="goodput",result="good"}
        values: 1+1x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="gone",model="m",slo="ttft",result="bad"}
        values: 0+0x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="gone",model="m",slo="ttft",result="good"}
        values: 1+1x9 stale _x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="paused",model="m",slo="availability",result="bad"}
        values: 0+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="paused",model="m",slo="availability",result="good"}
        values: 1+1x9 10+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="paused",model="m",slo="goodput",result="bad"}
        values: 0+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="paused",model="m",slo="goodput",result="good"}
        values: 1+1x9 10+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="paused",model="m",slo="ttft",result="bad"}
        values: 0+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="paused",model="m",slo="ttft",result="good"}
        values: 1+1x9 10+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="stuck",model="m",slo="availability",result="bad"}
        values: 0+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="stuck",model="m",slo="availability",result="good"}
        values: 1+1x9 10+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="stuck",model="m",slo="goodput",result="bad"}
        values: 0+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="stuck",model="m",slo="goodput",result="good"}
        values: 1+1x9 10+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="stuck",model="m",slo="ttft",result="bad"}
        values: 0+0x30
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="stuck",model="m",slo="ttft",result="good"}
        values: 1+1x9 10+0x20
      - series: up{job="probes",instance="a"}
        values: 1+0x30
      - series: up{job="probes",instance="b"}
        values: 1+0x30
    interval: 30s
    name: a prober that could not see an outage has no vote
    promql_expr_test:
      - eval_time: 15m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="gone",severity="critical",target="gone",alertstate="firing"})[15m30s:30s]) < 690 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="gone",severity="critical",target="gone",alertstate="firing"})[15m30s:30s]) > 690
      - eval_time: 15m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="gone",severity="critical",target="gone",alertstate="firing"})[15m30s:30s]) < 900 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="gone",severity="critical",target="gone",alertstate="firing"})[15m30s:30s]) > 900
      - eval_time: 15m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="gone",severity="critical",target="gone",alertstate="firing"})[15m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="gone",severity="critical",target="gone",alertstate="firing"})[15m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="gone",severity="critical",target="gone",alertstate="firing"})[15m30s:30s]) - 1))
      - eval_time: 15m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused",severity="critical",target="paused",alertstate="firing"})[15m30s:30s]) < 690 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused",severity="critical",target="paused",alertstate="firing"})[15m30s:30s]) > 690
      - eval_time: 15m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused",severity="critical",target="paused",alertstate="firing"})[15m30s:30s]) < 900 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused",severity="critical",target="paused",alertstate="firing"})[15m30s:30s]) > 900
      - eval_time: 15m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused",severity="critical",target="paused",alertstate="firing"})[15m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused",severity="critical",target="paused",alertstate="firing"})[15m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="paused",severity="critical",target="paused",alertstate="firing"})[15m30s:30s]) - 1))
      - eval_time: 15m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="bad key",severity="critical",target="bad key",alertstate="firing"})[15m30s:30s]) < 690 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="bad key",severity="critical",target="bad key",alertstate="firing"})[15m30s:30s]) > 690
      - eval_time: 15m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="bad key",severity="critical",target="bad key",alertstate="firing"})[15m30s:30s]) < 900 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="bad key",severity="critical",target="bad key",alertstate="firing"})[15m30s:30s]) > 900
      - eval_time: 15m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="bad key",severity="critical",target="bad key",alertstate="firing"})[15m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="bad key",severity="critical",target="bad key",alertstate="firing"})[15m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="bad key",severity="critical",target="bad key",alertstate="firing"})[15m30s:30s]) - 1))
      - eval_time: 15m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="stuck",severity="critical",target="stuck",alertstate="firing"})[15m30s:30s]) < 690 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="stuck",severity="critical",target="stuck",alertstate="firing"})[15m30s:30s]) > 690
      - eval_time: 15m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="stuck",severity="critical",target="stuck",alertstate="firing"})[15m30s:30s]) < 900 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="stuck",severity="critical",target="stuck",alertstate="firing"})[15m30s:30s]) > 900
      - eval_time: 15m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="stuck",severity="critical",target="stuck",alertstate="firing"})[15m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="stuck",severity="critical",target="stuck",alertstate="firing"})[15m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="stuck",severity="critical",target="stuck",alertstate="firing"})[15m30s:30s]) - 1))
      - eval_time: 15m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="bad key",severity="warning",target="bad key",alertstate="firing"})[15m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="bad key",severity="warning",target="bad key",alertstate="firing"})[15m30s:30s]) > 390
      - eval_time: 15m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="bad key",severity="warning",target="bad key",alertstate="firing"})[15m30s:30s]) < 900 or max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="bad key",severity="warning",target="bad key",alertstate="firing"})[15m30s:30s]) > 900
      - eval_time: 15m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="bad key",severity="warning",target="bad key",alertstate="firing"})[15m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="bad key",severity="warning",target="bad key",alertstate="firing"})[15m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="bad key",severity="warning",target="bad key",alertstate="firing"})[15m30s:30s]) - 1))
      - eval_time: 15m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="stuck",severity="warning",target="stuck",alertstate="firing"})[15m30s:30s]) < 690 or min_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="stuck",severity="warning",target="stuck",alertstate="firing"})[15m30s:30s]) > 690
      - eval_time: 15m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="stuck",severity="warning",target="stuck",alertstate="firing"})[15m30s:30s]) < 900 or max_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="stuck",severity="warning",target="stuck",alertstate="firing"})[15m30s:30s]) > 900
      - eval_time: 15m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="stuck",severity="warning",target="stuck",alertstate="firing"})[15m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="stuck",severity="warning",target="stuck",alertstate="firing"})[15m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="stuck",severity="warning",target="stuck",alertstate="firing"})[15m30s:30s]) - 1))
      - eval_time: 15m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="gone",severity="critical",target="gone"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="paused",severity="critical",target="paused"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="bad key",severity="critical",target="bad key"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="stuck",severity="critical",target="stuck"}'
            value: 1
          - labels: '{alertname="LLMProbeFailsOnOurSide",group="bad key",severity="warning",target="bad key"}'
            value: 1
          - labels: '{alertname="LLMProbesStale",group="stuck",severity="warning",target="stuck"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMTargetUnhealthy
        eval_time: 8m0s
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
      - series: llmcanary_alert_page_on{job="probes",instance="a",target="another outcome",model="m",outcome="auth"}
        values: 1+0x20
      - series: llmcanary_alert_page_on{job="probes",instance="a",target="chat",model="m",outcome="auth"}
        values: 1+0x20
      - series: llmcanary_alert_route{job="probes",instance="a",target="another outcome",model="m",alert_group="another outcome"}
        values: 100+0x20
      - series: llmcanary_alert_route{job="probes",instance="a",target="another target",model="m",alert_group="another target"}
        values: 100+0x20
      - series: llmcanary_alert_route{job="probes",instance="a",target="chat",model="m",alert_group="chat"}
        values: 100+0x20
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x20
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="another outcome",model="m"}
        values: 0+0x9 1+1x10
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="another target",model="m"}
        values: 0+0x9 1+1x10
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x9 1+1x10
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="another outcome",model="m"}
        values: 0+30x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="another target",model="m"}
        values: 0+30x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+30x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="another outcome",model="m"}
        values: 30+0x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="another target",model="m"}
        values: 30+0x20
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="another outcome",model="m",outcome="quota_exceeded"}
        values: stale _x9 1+1x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="another outcome",model="m",outcome="success"}
        values: 1+1x9 10+0x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="another target",model="m",outcome="auth"}
        values: stale _x9 1+1x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="another target",model="m",outcome="success"}
        values: 1+1x9 10+0x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="auth"}
        values: stale _x9 1+1x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="another outcome",model="m",slo="availability"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="another outcome",model="m",slo="goodput"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="another outcome",model="m",slo="ttft"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="another target",model="m",slo="availability"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="another target",model="m",slo="goodput"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="another target",model="m",slo="ttft"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x20
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="another outcome",model="m",slo="availability",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="another outcome",model="m",slo="availability",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="another outcome",model="m",slo="goodput",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="another outcome",model="m",slo="goodput",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="another outcome",model="m",slo="ttft",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="another outcome",model="m",slo="ttft",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="another target",model="m",slo="availability",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="another target",model="m",slo="availability",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="another target",model="m",slo="goodput",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="another target",model="m",slo="goodput",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="another target",model="m",slo="ttft",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="another target",model="m",slo="ttft",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+1x9 10+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x9 1+1x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+1x9 10+0x10
      - series: up{job="probes",instance="a"}
        values: 1+0x20
    interval: 30s
    name: page_on makes an outcome the endpoint's
    promql_expr_test:
      - eval_time: 10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[10m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[10m30s:30s]) > 390
      - eval_time: 10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[10m30s:30s]) < 600 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[10m30s:30s]) > 600
      - eval_time: 10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[10m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[10m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[10m30s:30s]) - 1))
      - eval_time: 10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="another outcome",severity="warning",target="another outcome",alertstate="firing"})[10m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="another outcome",severity="warning",target="another outcome",alertstate="firing"})[10m30s:30s]) > 390
      - eval_time: 10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="another outcome",severity="warning",target="another outcome",alertstate="firing"})[10m30s:30s]) < 600 or max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="another outcome",severity="warning",target="another outcome",alertstate="firing"})[10m30s:30s]) > 600
      - eval_time: 10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="another outcome",severity="warning",target="another outcome",alertstate="firing"})[10m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="another outcome",severity="warning",target="another outcome",alertstate="firing"})[10m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="another outcome",severity="warning",target="another outcome",alertstate="firing"})[10m30s:30s]) - 1))
      - eval_time: 10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="another target",severity="warning",target="another target",alertstate="firing"})[10m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="another target",severity="warning",target="another target",alertstate="firing"})[10m30s:30s]) > 390
      - eval_time: 10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="another target",severity="warning",target="another target",alertstate="firing"})[10m30s:30s]) < 600 or max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="another target",severity="warning",target="another target",alertstate="firing"})[10m30s:30s]) > 600
      - eval_time: 10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="another target",severity="warning",target="another target",alertstate="firing"})[10m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="another target",severity="warning",target="another target",alertstate="firing"})[10m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="another target",severity="warning",target="another target",alertstate="firing"})[10m30s:30s]) - 1))
      - eval_time: 10m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat"}'
            value: 1
          - labels: '{alertname="LLMProbeFailsOnOurSide",group="another outcome",severity="warning",target="another outcome"}'
            value: 1
          - labels: '{alertname="LLMProbeFailsOnOurSide",group="another target",severity="warning",target="another target"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x60
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="down",model="m"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5 5 stale _x1 5+0x5 6+0x9 7
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="fourth",model="m"}
        values: 0+0x19 1+0x9 2+0x9 3 3 stale _x1 3+0x5 4+0x9 5
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="key",model="m"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5 5 stale _x1 5+0x5 6+0x9 7
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="down",model="m"}
        values: 0+0x9 300+0x9 600+0x9 900+0x9 1200 1200 stale _x7 1500+0x9 1800
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="fourth",model="m"}
        values: 0+0x9 300+0x9 600+0x9 900+0x9 1200 1200 stale _x7 1500+0x9 1800
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="key",model="m"}
        values: 0+0x9 300+0x9 600+0x9 900+0x9 1200 1200 stale _x7 1500+0x9 1800
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="down",model="m"}
        values: 300+0x41 stale _x1 300+0x16
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="fourth",model="m"}
        values: 300+0x41 stale _x1 300+0x16
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="key",model="m"}
        values: 300+0x41 stale _x1 300+0x16
      - series: llmcanary_probes_total{job="probes",instance="a",target="down",model="m",outcome="connect"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5 5 stale _x7 1+0x9 2
      - series: llmcanary_probes_total{job="probes",instance="a",target="fourth",model="m",outcome="connect"}
        values: stale _x19 1+0x9 2+0x9 3 3 stale _x7 1+0x9 2
      - series: llmcanary_probes_total{job="probes",instance="a",target="fourth",model="m",outcome="success"}
        values: 1+0x9 2+0x31 stale _x18
      - series: llmcanary_probes_total{job="probes",instance="a",target="key",model="m",outcome="auth"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5 5 stale _x7 1+0x9 2
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="down",model="m",slo="availability"}
        values: 0.99+0x41 stale _x1 0.99+0x16
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="down",model="m",slo="goodput"}
        values: 0.99+0x41 stale _x1 0.99+0x16
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="down",model="m",slo="ttft"}
        values: 0.99+0x41 stale _x1 0.99+0x16
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="fourth",model="m",slo="availability"}
        values: 0.99+0x41 stale _x1 0.99+0x16
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="fourth",model="m",slo="goodput"}
        values: 0.99+0x41 stale _x1 0.99+0x16
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="fourth",model="m",slo="ttft"}
        values: 0.99+0x41 stale _x1 0.99+0x16
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="key",model="m",slo="availability"}
        values: 0.99+0x41 stale _x1 0.99+0x16
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="key",model="m",slo="goodput"}
        values: 0.99+0x41 stale _x1 0.99+0x16
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="key",model="m",slo="ttft"}
        values: 0.99+0x41 stale _x1 0.99+0x16
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="down",model="m",slo="availability",result="bad"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5 5 stale _x1 0+0x5 1+0x9 2
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="down",model="m",slo="availability",result="good"}
        values: 0+0x41 stale _x1 0+0x16
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="down",model="m",slo="goodput",result="bad"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5 5 stale _x1 0+0x5 1+0x9 2
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="down",model="m",slo="goodput",result="good"}
        values: 0+0x41 stale _x1 0+0x16
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="down",model="m",slo="ttft",result="bad"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5 5 stale _x1 0+0x5 1+0x9 2
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="down",model="m",slo="ttft",result="good"}
        values: 0+0x41 stale _x1 0+0x16
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fourth",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+0x9 2+0x9 3 3 stale _x1 0+0x5 1+0x9 2
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fourth",model="m",slo="availability",result="good"}
        values: 1+0x9 2+0x31 stale _x1 0+0x16
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fourth",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+0x9 2+0x9 3 3 stale _x1 0+0x5 1+0x9 2
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fourth",model="m",slo="goodput",result="good"}
        values: 1+0x9 2+0x31 stale _x1 0+0x16
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fourth",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+0x9 2+0x9 3 3 stale _x1 0+0x5 1+0x9 2
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="fourth",model="m",slo="ttft",result="good"}
        values: 1+0x9 2+0x31 stale _x1 0+0x16
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",slo="availability",result="bad"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5 5 stale _x1 0+0x5 1+0x9 2
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",slo="availability",result="good"}
        values: 0+0x41 stale _x1 0+0x16
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",slo="goodput",result="bad"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5 5 stale _x1 0+0x5 1+0x9 2
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",slo="goodput",result="good"}
        values: 0+0x41 stale _x1 0+0x16
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",slo="ttft",result="bad"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5 5 stale _x1 0+0x5 1+0x9 2
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",slo="ttft",result="good"}
        values: 0+0x41 stale _x1 0+0x16
      - series: up{job="probes",instance="a"}
        values: 1+0x60
    interval: 30s
    name: a run that outlasts a restart keeps a page open, and opens none until the endpoint fails again
    promql_expr_test:
      - eval_time: 30m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key",severity="warning",target="key",alertstate="firing"})[30m30s:30s]) < 900 or min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key",severity="warning",target="key",alertstate="firing"})[30m30s:30s]) > 900
      - eval_time: 30m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key",severity="warning",target="key",alertstate="firing"})[30m30s:30s]) < 1800 or max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key",severity="warning",target="key",alertstate="firing"})[30m30s:30s]) > 1800
      - eval_time: 30m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key",severity="warning",target="key",alertstate="firing"})[30m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key",severity="warning",target="key",alertstate="firing"})[30m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key",severity="warning",target="key",alertstate="firing"})[30m30s:30s]) - 1))
      - eval_time: 30m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="down",severity="critical",target="down",alertstate="firing"})[30m30s:30s]) < 900 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="down",severity="critical",target="down",alertstate="firing"})[30m30s:30s]) > 900
      - eval_time: 30m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="down",severity="critical",target="down",alertstate="firing"})[30m30s:30s]) < 1800 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="down",severity="critical",target="down",alertstate="firing"})[30m30s:30s]) > 1800
      - eval_time: 30m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="down",severity="critical",target="down",alertstate="firing"})[30m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="down",severity="critical",target="down",alertstate="firing"})[30m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="down",severity="critical",target="down",alertstate="firing"})[30m30s:30s]) - 1))
      - eval_time: 30m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="fourth",severity="critical",target="fourth",alertstate="firing"})[30m30s:30s]) < 1500 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="fourth",severity="critical",target="fourth",alertstate="firing"})[30m30s:30s]) > 1500
      - eval_time: 30m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="fourth",severity="critical",target="fourth",alertstate="firing"})[30m30s:30s]) < 1800 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="fourth",severity="critical",target="fourth",alertstate="firing"})[30m30s:30s]) > 1800
      - eval_time: 30m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="fourth",severity="critical",target="fourth",alertstate="firing"})[30m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="fourth",severity="critical",target="fourth",alertstate="firing"})[30m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="fourth",severity="critical",target="fourth",alertstate="firing"})[30m30s:30s]) - 1))
      - eval_time: 30m0s
        exp_samples:
          - labels: '{alertname="LLMProbeFailsOnOurSide",group="key",severity="warning",target="key"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="down",severity="critical",target="down"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="fourth",severity="critical",target="fourth"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMTargetUnhealthy
        eval_time: 10m0s
        exp_alerts:
          - exp_annotations:
              description: 'Seen by its only prober: a.'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmtargetunhealthy
              summary: 'chat is failing: connect'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: critical
              target: chat
    input_series:
      - series: llmcanary_alert_route{job="probes",instance="a",target="after a bad key",model="m",alert_group="after a bad key"}
        values: 100+0x80
      - series: llmcanary_alert_route{job="probes",instance="a",target="chat",model="m",alert_group="chat"}
        values: 100+0x80
      - series: llmcanary_alert_route{job="probes",instance="a",target="ends in a bad key",model="m",alert_group="ends in a bad key"}
        values: 100+0x80
      - series: llmcanary_alert_route{job="probes",instance="a",target="key",model="m",alert_group="key"}
        values: 100+0x80
      - series: llmcanary_alert_route{job="probes",instance="a",target="stray",model="m",alert_group="stray"}
        values: 100+0x80
      - series: llmcanary_alert_route{job="probes",instance="a",target="three",model="m",alert_group="three"}
        values: 100+0x80
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x80
      - series: llmcanary_confirmations_total{job="probes",instance="a",target="after a bad key",model="m",outcome="connect"}
        values: stale _x29 3+0x50
      - series: llmcanary_confirmations_total{job="probes",instance="a",target="after a bad key",model="m",outcome="success"}
        values: stale _x9 1+0x70
      - series: llmcanary_confirmations_total{job="probes",instance="a",target="chat",model="m",outcome="connect"}
        values: stale _x19 3+0x60
      - series: llmcanary_confirmations_total{job="probes",instance="a",target="ends in a bad key",model="m",outcome="auth"}
        values: stale _x19 1+0x60
      - series: llmcanary_confirmations_total{job="probes",instance="a",target="ends in a bad key",model="m",outcome="connect"}
        values: stale _x19 2+0x60
      - series: llmcanary_confirmations_total{job="probes",instance="a",target="key",model="m",outcome="auth"}
        values: stale _x19 3+0x60
      - series: llmcanary_confirmations_total{job="probes",instance="a",target="stray",model="m",outcome="success"}
        values: stale _x19 1+0x60
      - series: llmcanary_confirmations_total{job="probes",instance="a",target="three",model="m",outcome="connect"}
        values: stale _x19 2+0x60
      - series: llmcanary_confirmations_total{job="probes",instance="a",target="three",model="m",outcome="success"}
        values: stale _x19 1+0x60
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="after a bad key",model="m"}
        values: 0+0x29 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x19 4+0x9 5+0x9 0+0x40
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="ends in a bad key",model="m"}
        values: 0+0x19 4+0x9 0+0x50
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="key",model="m"}
        values: 0+0x19 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9+0x9 10
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="stray",model="m"}
        values: 0+0x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="three",model="m"}
        values: 0+0x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="after a bad key",model="m"}
        values: 0+0x9 300+0x9 600+0x9 900+0x9 1200+0x9 1500+0x9 1800+0x9 2100+0x9 2400
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x9 300+0x9 600+0x9 900+0x9 1200+0x9 1500+0x9 1800+0x9 2100+0x9 2400
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="ends in a bad key",model="m"}
        values: 0+0x9 300+0x9 600+0x9 900+0x9 1200+0x9 1500+0x9 1800+0x9 2100+0x9 2400
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="key",model="m"}
        values: 0+0x9 300+0x9 600+0x9 900+0x9 1200+0x9 1500+0x9 1800+0x9 2100+0x9 2400
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="stray",model="m"}
        values: 0+0x9 300+0x9 600+0x9 900+0x9 1200+0x9 1500+0x9 1800+0x9 2100+0x9 2400
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="three",model="m"}
        values: 0+0x9 300+0x9 600+0x9 900+0x9 1200+0x9 1500+0x9 1800+0x9 2100+0x9 2400
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="after a bad key",model="m"}
        values: 300+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 300+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="ends in a bad key",model="m"}
        values: 300+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="key",model="m"}
        values: 300+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="stray",model="m"}
        values: 300+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="three",model="m"}
        values: 300+0x80
      - series: llmcanary_probes_total{job="probes",instance="a",target="after a bad key",model="m",outcome="auth"}
        values: stale _x9 1+0x70
      - series: llmcanary_probes_total{job="probes",instance="a",target="after a bad key",model="m",outcome="connect"}
        values: stale _x29 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6
      - series: llmcanary_probes_total{job="probes",instance="a",target="after a bad key",model="m",outcome="success"}
        values: 1+0x19 2+0x60
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="connect"}
        values: stale _x19 1+0x9 2+0x50
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+0x9 2+0x29 3+0x9 4+0x9 5+0x9 6+0x9 7
      - series: llmcanary_probes_total{job="probes",instance="a",target="ends in a bad key",model="m",outcome="connect"}
        values: stale _x19 1+0x60
      - series: llmcanary_probes_total{job="probes",instance="a",target="ends in a bad key",model="m",outcome="success"}
        values: 1+0x9 2+0x19 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8
      - series: llmcanary_probes_total{job="probes",instance="a",target="key",model="m",outcome="auth"}
        values: stale _x19 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7
      - series: llmcanary_probes_total{job="probes",instance="a",target="key",model="m",outcome="success"}
        values: 1+0x9 2+0x70
      - series: llmcanary_probes_total{job="probes",instance="a",target="stray",model="m",outcome="connect"}
        values: stale _x19 1+0x60
      - series: llmcanary_probes_total{job="probes",instance="a",target="stray",model="m",outcome="success"}
        values: 1+0x9 2+0x19 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8
      - series: llmcanary_probes_total{job="probes",instance="a",target="three",model="m",outcome="connect"}
        values: stale _x19 1+0x60
      - series: llmcanary_probes_total{job="probes",instance="a",target="three",model="m",outcome="success"}
        values: 1+0x9 2+0x19 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="after a bad key",model="m",slo="availability"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="after a bad key",model="m",slo="goodput"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="after a bad key",model="m",slo="ttft"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="ends in a bad key",model="m",slo="availability"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="ends in a bad key",model="m",slo="goodput"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="ends in a bad key",model="m",slo="ttft"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="key",model="m",slo="availability"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="key",model="m",slo="goodput"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="key",model="m",slo="ttft"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="stray",model="m",slo="availability"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="stray",model="m",slo="goodput"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="stray",model="m",slo="ttft"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="three",model="m",slo="availability"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="three",model="m",slo="goodput"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="three",model="m",slo="ttft"}
        values: 0.99+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="after a bad key",model="m",slo="availability",result="bad"}
        values: 0+0x9 1+0x19 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="after a bad key",model="m",slo="availability",result="good"}
        values: 1+0x19 2+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="after a bad key",model="m",slo="goodput",result="bad"}
        values: 0+0x9 1+0x19 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="after a bad key",model="m",slo="goodput",result="good"}
        values: 1+0x19 2+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="after a bad key",model="m",slo="ttft",result="bad"}
        values: 0+0x9 1+0x19 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="after a bad key",model="m",slo="ttft",result="good"}
        values: 1+0x19 2+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+0x9 2+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+0x9 2+0x29 3+0x9 4+0x9 5+0x9 6+0x9 7
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+0x9 2+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+0x9 2+0x29 3+0x9 4+0x9 5+0x9 6+0x9 7
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+0x9 2+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+0x9 2+0x29 3+0x9 4+0x9 5+0x9 6+0x9 7
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="ends in a bad key",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="ends in a bad key",model="m",slo="availability",result="good"}
        values: 1+0x9 2+0x19 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="ends in a bad key",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="ends in a bad key",model="m",slo="goodput",result="good"}
        values: 1+0x9 2+0x19 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="ends in a bad key",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="ends in a bad key",model="m",slo="ttft",result="good"}
        values: 1+0x9 2+0x19 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",slo="availability",result="good"}
        values: 1+0x9 2+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",slo="goodput",result="good"}
        values: 1+0x9 2+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="key",model="m",slo="ttft",result="good"}
        values: 1+0x9 2+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray",model="m",slo="availability",result="good"}
        values: 1+0x9 2+0x19 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray",model="m",slo="goodput",result="good"}
        values: 1+0x9 2+0x19 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="stray",model="m",slo="ttft",result="good"}
        values: 1+0x9 2+0x19 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three",model="m",slo="availability",result="bad"}
        values: 0+0x19 1+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three",model="m",slo="availability",result="good"}
        values: 1+0x9 2+0x19 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three",model="m",slo="goodput",result="bad"}
        values: 0+0x19 1+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three",model="m",slo="goodput",result="good"}
        values: 1+0x9 2+0x19 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three",model="m",slo="ttft",result="bad"}
        values: 0+0x19 1+0x60
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="three",model="m",slo="ttft",result="good"}
        values: 1+0x9 2+0x19 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8
      - series: up{job="probes",instance="a"}
        values: 1+0x80
    interval: 30s
    name: confirming probes make a run of four, and no burn
    promql_expr_test:
      - eval_time: 40m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[40m30s:30s]) < 600 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[40m30s:30s]) > 600
      - eval_time: 40m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[40m30s:30s]) < 1770 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[40m30s:30s]) > 2130
      - eval_time: 40m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[40m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[40m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat",alertstate="firing"})[40m30s:30s]) - 1))
      - eval_time: 40m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key",severity="warning",target="key",alertstate="firing"})[40m30s:30s]) < 600 or min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key",severity="warning",target="key",alertstate="firing"})[40m30s:30s]) > 600
      - eval_time: 40m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key",severity="warning",target="key",alertstate="firing"})[40m30s:30s]) < 2400 or max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key",severity="warning",target="key",alertstate="firing"})[40m30s:30s]) > 2400
      - eval_time: 40m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key",severity="warning",target="key",alertstate="firing"})[40m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key",severity="warning",target="key",alertstate="firing"})[40m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMProbeFailsOnOurSide",group="key",severity="warning",target="key",alertstate="firing"})[40m30s:30s]) - 1))
      - eval_time: 40m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="after a bad key",severity="critical",target="after a bad key",alertstate="firing"})[40m30s:30s]) < 900 or min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="after a bad key",severity="critical",target="after a bad key",alertstate="firing"})[40m30s:30s]) > 900
      - eval_time: 40m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="after a bad key",severity="critical",target="after a bad key",alertstate="firing"})[40m30s:30s]) < 2400 or max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="after a bad key",severity="critical",target="after a bad key",alertstate="firing"})[40m30s:30s]) > 2400
      - eval_time: 40m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="after a bad key",severity="critical",target="after a bad key",alertstate="firing"})[40m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="after a bad key",severity="critical",target="after a bad key",alertstate="firing"})[40m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMTargetUnhealthy",group="after a bad key",severity="critical",target="after a bad key",alertstate="firing"})[40m30s:30s]) - 1))
      - eval_time: 40m0s
        exp_samples:
          - labels: '{alertname="LLMTargetUnhealthy",group="chat",severity="critical",target="chat"}'
            value: 1
          - labels: '{alertname="LLMProbeFailsOnOurSide",group="key",severity="warning",target="key"}'
            value: 1
          - labels: '{alertname="LLMTargetUnhealthy",group="after a bad key",severity="critical",target="after a bad key"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
      - eval_time: 40m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(llmcanary:endpoint_failures:total{target="chat"} >= 2 <= 2)
  - alert_rule_test:
      - alertname: LLMProbeJobFailing
        eval_time: 8m0s
        exp_alerts:
          - exp_annotations:
              description: Four or more scrapes of /probe in a row have found it so.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmprobejobfailing
              summary: 'down is failing in job llm: no_tokens'
            exp_labels:
              group: down
              instance: down
              job: llm
              severity: critical
              team: search
      - alertname: LLMProbeJobFailsOnOurSide
        eval_time: 8m0s
        exp_alerts:
          - exp_annotations:
              description: The module's key, quota or max_tokens is at fault. The endpoint may be fine, but nothing is checking it.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmprobejobfailsonourside
              summary: 'key is failing in job llm: auth'
            exp_labels:
              group: key
              instance: key
              job: llm
              severity: warning
              team: search
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x50
      - series: llmcanary_probe_outcome{job="llm",instance="down",team="search",outcome="connect"}
        values: stale _x9 1+0x4 stale _x35
      - series: llmcanary_probe_outcome{job="llm",instance="down",team="search",outcome="no_tokens"}
        values: stale _x14 1+0x4 stale _x30
      - series: llmcanary_probe_outcome{job="llm",instance="down",team="search",outcome="success"}
        values: 1+0x9 stale _x9 1+0x30
      - series: llmcanary_probe_outcome{job="llm",instance="key",team="search",outcome="auth"}
        values: stale _x9 1+0x40
      - series: llmcanary_probe_outcome{job="llm",instance="key",team="search",outcome="success"}
        values: 1+0x9 stale _x40
      - series: llmcanary_probe_outcome{job="llm",instance="three",team="search",outcome="connect"}
        values: stale _x9 1+0x2 stale _x37
      - series: llmcanary_probe_outcome{job="llm",instance="three",team="search",outcome="success"}
        values: 1+0x9 stale _x2 1+0x37
      - series: probe_success{job="blackbox",instance="web"}
        values: 0+0x50
      - series: probe_success{job="llm",instance="down"}
        values: 1+0x9 0+0x9 1+0x30
      - series: probe_success{job="llm",instance="key"}
        values: 1+0x9 0+0x40
      - series: probe_success{job="llm",instance="three"}
        values: 1+0x9 0+0x2 1+0x37
      - series: up{job="probes",instance="a"}
        values: 1+0x50
    interval: 30s
    name: jobs that scrape /probe
    promql_expr_test:
      - eval_time: 25m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbeJobFailing",group="down",instance="down",job="llm",severity="critical",team="search",alertstate="firing"})[25m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMProbeJobFailing",group="down",instance="down",job="llm",severity="critical",team="search",alertstate="firing"})[25m30s:30s]) > 420
      - eval_time: 25m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbeJobFailing",group="down",instance="down",job="llm",severity="critical",team="search",alertstate="firing"})[25m30s:30s]) < 1170 or max_over_time(timestamp(ALERTS{alertname="LLMProbeJobFailing",group="down",instance="down",job="llm",severity="critical",team="search",alertstate="firing"})[25m30s:30s]) > 1170
      - eval_time: 25m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbeJobFailing",group="down",instance="down",job="llm",severity="critical",team="search",alertstate="firing"})[25m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbeJobFailing",group="down",instance="down",job="llm",severity="critical",team="search",alertstate="firing"})[25m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMProbeJobFailing",group="down",instance="down",job="llm",severity="critical",team="search",alertstate="firing"})[25m30s:30s]) - 1))
      - eval_time: 25m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbeJobFailsOnOurSide",group="key",instance="key",job="llm",severity="warning",team="search",alertstate="firing"})[25m30s:30s]) < 390 or min_over_time(timestamp(ALERTS{alertname="LLMProbeJobFailsOnOurSide",group="key",instance="key",job="llm",severity="warning",team="search",alertstate="firing"})[25m30s:30s]) > 420
      - eval_time: 25m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbeJobFailsOnOurSide",group="key",instance="key",job="llm",severity="warning",team="search",alertstate="firing"})[25m30s:30s]) < 1500 or max_over_time(timestamp(ALERTS{alertname="LLMProbeJobFailsOnOurSide",group="key",instance="key",job="llm",severity="warning",team="search",alertstate="firing"})[25m30s:30s]) > 1500
      - eval_time: 25m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbeJobFailsOnOurSide",group="key",instance="key",job="llm",severity="warning",team="search",alertstate="firing"})[25m30s:30s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbeJobFailsOnOurSide",group="key",instance="key",job="llm",severity="warning",team="search",alertstate="firing"})[25m30s:30s]) == 30 * (count_over_time(timestamp(ALERTS{alertname="LLMProbeJobFailsOnOurSide",group="key",instance="key",job="llm",severity="warning",team="search",alertstate="firing"})[25m30s:30s]) - 1))
      - eval_time: 25m0s
        exp_samples:
          - labels: '{alertname="LLMProbeJobFailing",group="down",instance="down",job="llm",severity="critical",team="search"}'
            value: 1
          - labels: '{alertname="LLMProbeJobFailsOnOurSide",group="key",instance="key",job="llm",severity="warning",team="search"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
