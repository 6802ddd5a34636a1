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
      - alertname: LLMLatencyRegression
        eval_time: 2h10m0s
        exp_alerts:
          - exp_annotations:
              description: The last half hour, against the day before.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmlatencyregression
              summary: 'chat has slowed down: ttft is 2.0 times its usual'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              figure: ttft
              group: chat
              severity: warning
              target: chat
      - alertname: LLMOutputCollapsed
        eval_time: 2h50m0s
        exp_alerts:
          - exp_annotations:
              description: The last half hour, against the day before.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmoutputcollapsed
              summary: Answers from chat have shrunk to 6.25% of their usual length
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: warning
              target: chat
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x170
      - series: llmcanary_build_info{job="probes",instance="b",external_url="http://b:9464"}
        values: 1+0x170
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="a little slower",model="m"}
        values: 0+0x170
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="always slow",model="m"}
        values: 0+0x170
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x170
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="one outlier",model="m"}
        values: 0+0x170
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="slow tokens",model="m"}
        values: 0+0x170
      - series: llmcanary_consecutive_failures{job="probes",instance="b",target="starved prober",model="m"}
        values: 0+0x170
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="a little slower",model="m"}
        values: 0+60x170
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="always slow",model="m"}
        values: 0+60x170
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+60x170
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="one outlier",model="m"}
        values: 0+60x170
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="slow tokens",model="m"}
        values: 0+60x170
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="b",target="starved prober",model="m"}
        values: 0+60x170
      - series: llmcanary_output_tokens_count{job="probes",instance="a",target="a little slower",model="m"}
        values: 1+2x170
      - series: llmcanary_output_tokens_count{job="probes",instance="a",target="always slow",model="m"}
        values: 1+2x170
      - series: llmcanary_output_tokens_count{job="probes",instance="a",target="chat",model="m"}
        values: 1+2x170
      - series: llmcanary_output_tokens_count{job="probes",instance="a",target="one outlier",model="m"}
        values: 1+2x170
      - series: llmcanary_output_tokens_count{job="probes",instance="a",target="slow tokens",model="m"}
        values: 1+2x170
      - series: llmcanary_output_tokens_count{job="probes",instance="b",target="starved prober",model="m"}
        values: 1+2x170
      - series: llmcanary_output_tokens_sum{job="probes",instance="a",target="a little slower",model="m"}
        values: 64+128x170
      - series: llmcanary_output_tokens_sum{job="probes",instance="a",target="always slow",model="m"}
        values: 64+128x170
      - series: llmcanary_output_tokens_sum{job="probes",instance="a",target="chat",model="m"}
        values: 64+128x134 17284+8x35
      - series: llmcanary_output_tokens_sum{job="probes",instance="a",target="one outlier",model="m"}
        values: 64+128x170
      - series: llmcanary_output_tokens_sum{job="probes",instance="a",target="slow tokens",model="m"}
        values: 64+128x170
      - series: llmcanary_output_tokens_sum{job="probes",instance="b",target="starved prober",model="m"}
        values: 64+128x170
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="a little slower",model="m"}
        values: 30+0x170
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="always slow",model="m"}
        values: 30+0x170
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x170
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="one outlier",model="m"}
        values: 30+0x170
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="slow tokens",model="m"}
        values: 30+0x170
      - series: llmcanary_probe_interval_seconds{job="probes",instance="b",target="starved prober",model="m"}
        values: 30+0x170
      - series: llmcanary_probes_total{job="probes",instance="a",target="a little slower",model="m",outcome="success"}
        values: 1+2x170
      - series: llmcanary_probes_total{job="probes",instance="a",target="always slow",model="m",outcome="success"}
        values: 1+2x170
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+2x170
      - series: llmcanary_probes_total{job="probes",instance="a",target="one outlier",model="m",outcome="success"}
        values: 1+2x170
      - series: llmcanary_probes_total{job="probes",instance="a",target="slow tokens",model="m",outcome="success"}
        values: 1+2x170
      - series: llmcanary_probes_total{job="probes",instance="b",target="starved prober",model="m",outcome="success"}
        values: 1+2x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="a little slower",model="m",slo="availability"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="a little slower",model="m",slo="goodput"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="a little slower",model="m",slo="ttft"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="always slow",model="m",slo="availability"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="always slow",model="m",slo="goodput"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="always slow",model="m",slo="ttft"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one outlier",model="m",slo="availability"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one outlier",model="m",slo="goodput"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one outlier",model="m",slo="ttft"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="slow tokens",model="m",slo="availability"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="slow tokens",model="m",slo="goodput"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="slow tokens",model="m",slo="ttft"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="starved prober",model="m",slo="availability"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="starved prober",model="m",slo="goodput"}
        values: 0.99+0x170
      - series: llmcanary_slo_objective_ratio{job="probes",instance="b",target="starved prober",model="m",slo="ttft"}
        values: 0.99+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="a little slower",model="m",slo="availability",result="bad"}
        values: 0+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="a little slower",model="m",slo="availability",result="good"}
        values: 1+2x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="a little slower",model="m",slo="goodput",result="bad"}
        values: 0+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="a little slower",model="m",slo="goodput",result="good"}
        values: 1+2x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="a little slower",model="m",slo="ttft",result="bad"}
        values: 0+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="a little slower",model="m",slo="ttft",result="good"}
        values: 1+2x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="always slow",model="m",slo="availability",result="bad"}
        values: 0+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="always slow",model="m",slo="availability",result="good"}
        values: 1+2x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="always slow",model="m",slo="goodput",result="bad"}
        values: 0+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="always slow",model="m",slo="goodput",result="good"}
        values: 1+2x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="always slow",model="m",slo="ttft",result="bad"}
        values: 0+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="always slow",model="m",slo="ttft",result="good"}
        values: 1+2x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+2x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+2x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+2x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one outlier",model="m",slo="availability",result="bad"}
        values: 0+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one outlier",model="m",slo="availability",result="good"}
        values: 1+2x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one outlier",model="m",slo="goodput",result="bad"}
        values: 0+0x89 1+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one outlier",model="m",slo="goodput",result="good"}
        values: 1+2x89 180+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one outlier",model="m",slo="ttft",result="bad"}
        values: 0+0x89 1+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one outlier",model="m",slo="ttft",result="good"}
        values: 1+2x89 180+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="slow tokens",model="m",slo="availability",result="bad"}
        values: 0+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="slow tokens",model="m",slo="availability",result="good"}
        values: 1+2x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="slow tokens",model="m",slo="goodput",result="bad"}
        values: 0+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="slow tokens",model="m",slo="goodput",result="good"}
        values: 1+2x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="slow tokens",model="m",slo="ttft",result="bad"}
        values: 0+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="slow tokens",model="m",slo="ttft",result="good"}
        values: 1+2x170
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="starved prober",model="m",slo="availability",result="bad"}
        values: 0+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="starved prober",model="m",slo="availability",result="good"}
        values: 1+2x170
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="starved prober",model="m",slo="goodput",result="bad"}
        values: 0+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="starved prober",model="m",slo="goodput",result="good"}
        values: 1+2x170
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="starved prober",model="m",slo="ttft",result="bad"}
        values: 0+0x170
      - series: llmcanary_slo_probes_total{job="probes",instance="b",target="starved prober",model="m",slo="ttft",result="good"}
        values: 1+2x170
      - series: llmcanary_starved_seconds_total{job="probes",instance="b"}
        values: 0+0x89 30+30x80
      - series: llmcanary_tpot_seconds_count{job="probes",instance="a",target="a little slower",model="m"}
        values: 1+2x170
      - series: llmcanary_tpot_seconds_count{job="probes",instance="a",target="always slow",model="m"}
        values: 1+2x170
      - series: llmcanary_tpot_seconds_count{job="probes",instance="a",target="chat",model="m"}
        values: 1+2x170
      - series: llmcanary_tpot_seconds_count{job="probes",instance="a",target="one outlier",model="m"}
        values: 1+2x170
      - series: llmcanary_tpot_seconds_count{job="probes",instance="a",target="slow tokens",model="m"}
        values: 1+2x170
      - series: llmcanary_tpot_seconds_count{job="probes",instance="b",target="starved prober",model="m"}
        values: 1+2x170
      - series: llmcanary_tpot_seconds_sum{job="probes",instance="a",target="a little slower",model="m"}
        values: 0.015625+0.03125x170
      - series: llmcanary_tpot_seconds_sum{job="probes",instance="a",target="always slow",model="m"}
        values: 0.015625+0.03125x170
      - series: llmcanary_tpot_seconds_sum{job="probes",instance="a",target="chat",model="m"}
        values: 0.015625+0.03125x170
      - series: llmcanary_tpot_seconds_sum{job="probes",instance="a",target="one outlier",model="m"}
        values: 0.015625+0.03125x170
      - series: llmcanary_tpot_seconds_sum{job="probes",instance="a",target="slow tokens",model="m"}
        values: 0.015625+0.03125x129 4.125+0.125x40
      - series: llmcanary_tpot_seconds_sum{job="probes",instance="b",target="starved prober",model="m"}
        values: 0.015625+0.03125x170
      - series: llmcanary_ttft_seconds_count{job="probes",instance="a",target="a little slower",model="m"}
        values: 1+2x170
      - series: llmcanary_ttft_seconds_count{job="probes",instance="a",target="always slow",model="m"}
        values: 1+2x170
      - series: llmcanary_ttft_seconds_count{job="probes",instance="a",target="chat",model="m"}
        values: 1+2x170
      - series: llmcanary_ttft_seconds_count{job="probes",instance="a",target="one outlier",model="m"}
        values: 1+2x170
      - series: llmcanary_ttft_seconds_count{job="probes",instance="a",target="slow tokens",model="m"}
        values: 1+2x170
      - series: llmcanary_ttft_seconds_count{job="probes",instance="b",target="starved prober",model="m"}
        values: 1+2x170
      - series: llmcanary_ttft_seconds_sum{job="probes",instance="a",target="a little slower",model="m"}
        values: 0.25+0.5x89 45.3125+0.625x80
      - series: llmcanary_ttft_seconds_sum{job="probes",instance="a",target="always slow",model="m"}
        values: 0.5+1x170
      - series: llmcanary_ttft_seconds_sum{job="probes",instance="a",target="chat",model="m"}
        values: 0.25+0.5x89 45.5+1x44 90.25+0.5x35
      - series: llmcanary_ttft_seconds_sum{job="probes",instance="a",target="one outlier",model="m"}
        values: 0.25+0.5x89 95+0.5x80
      - series: llmcanary_ttft_seconds_sum{job="probes",instance="a",target="slow tokens",model="m"}
        values: 0.25+0.5x170
      - series: llmcanary_ttft_seconds_sum{job="probes",instance="b",target="starved prober",model="m"}
        values: 0.25+0.5x89 45.5+1x80
      - series: up{job="probes",instance="a"}
        values: 1+0x170
      - series: up{job="probes",instance="b"}
        values: 1+0x170
    interval: 1m0s
    name: a target against its own past
    promql_expr_test:
      - eval_time: 2h50m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMCanaryStarved",instance="b",job="probes",severity="warning",alertstate="firing"})[2h51m0s:1m0s]) < 6000 or min_over_time(timestamp(ALERTS{alertname="LLMCanaryStarved",instance="b",job="probes",severity="warning",alertstate="firing"})[2h51m0s:1m0s]) > 6000
      - eval_time: 2h50m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMCanaryStarved",instance="b",job="probes",severity="warning",alertstate="firing"})[2h51m0s:1m0s]) < 10200 or max_over_time(timestamp(ALERTS{alertname="LLMCanaryStarved",instance="b",job="probes",severity="warning",alertstate="firing"})[2h51m0s:1m0s]) > 10200
      - eval_time: 2h50m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMCanaryStarved",instance="b",job="probes",severity="warning",alertstate="firing"})[2h51m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMCanaryStarved",instance="b",job="probes",severity="warning",alertstate="firing"})[2h51m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMCanaryStarved",instance="b",job="probes",severity="warning",alertstate="firing"})[2h51m0s:1m0s]) - 1))
      - eval_time: 2h50m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="ttft",group="chat",severity="warning",target="chat",alertstate="firing"})[2h51m0s:1m0s]) < 6600 or min_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="ttft",group="chat",severity="warning",target="chat",alertstate="firing"})[2h51m0s:1m0s]) > 7200
      - eval_time: 2h50m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="ttft",group="chat",severity="warning",target="chat",alertstate="firing"})[2h51m0s:1m0s]) < 8940 or max_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="ttft",group="chat",severity="warning",target="chat",alertstate="firing"})[2h51m0s:1m0s]) > 9840
      - eval_time: 2h50m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="ttft",group="chat",severity="warning",target="chat",alertstate="firing"})[2h51m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="ttft",group="chat",severity="warning",target="chat",alertstate="firing"})[2h51m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="ttft",group="chat",severity="warning",target="chat",alertstate="firing"})[2h51m0s:1m0s]) - 1))
      - eval_time: 2h50m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="tpot",group="slow tokens",severity="warning",target="slow tokens",alertstate="firing"})[2h51m0s:1m0s]) < 9000 or min_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="tpot",group="slow tokens",severity="warning",target="slow tokens",alertstate="firing"})[2h51m0s:1m0s]) > 9600
      - eval_time: 2h50m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="tpot",group="slow tokens",severity="warning",target="slow tokens",alertstate="firing"})[2h51m0s:1m0s]) < 10200 or max_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="tpot",group="slow tokens",severity="warning",target="slow tokens",alertstate="firing"})[2h51m0s:1m0s]) > 10200
      - eval_time: 2h50m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="tpot",group="slow tokens",severity="warning",target="slow tokens",alertstate="firing"})[2h51m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="tpot",group="slow tokens",severity="warning",target="slow tokens",alertstate="firing"})[2h51m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="tpot",group="slow tokens",severity="warning",target="slow tokens",alertstate="firing"})[2h51m0s:1m0s]) - 1))
      - eval_time: 2h50m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMOutputCollapsed",group="chat",severity="warning",target="chat",alertstate="firing"})[2h51m0s:1m0s]) < 9300 or min_over_time(timestamp(ALERTS{alertname="LLMOutputCollapsed",group="chat",severity="warning",target="chat",alertstate="firing"})[2h51m0s:1m0s]) > 9900
      - eval_time: 2h50m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMOutputCollapsed",group="chat",severity="warning",target="chat",alertstate="firing"})[2h51m0s:1m0s]) < 10200 or max_over_time(timestamp(ALERTS{alertname="LLMOutputCollapsed",group="chat",severity="warning",target="chat",alertstate="firing"})[2h51m0s:1m0s]) > 10200
      - eval_time: 2h50m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMOutputCollapsed",group="chat",severity="warning",target="chat",alertstate="firing"})[2h51m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMOutputCollapsed",group="chat",severity="warning",target="chat",alertstate="firing"})[2h51m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMOutputCollapsed",group="chat",severity="warning",target="chat",alertstate="firing"})[2h51m0s:1m0s]) - 1))
      - eval_time: 2h50m0s
        exp_samples:
          - labels: '{alertname="LLMCanaryStarved",instance="b",job="probes",severity="warning"}'
            value: 1
          - labels: '{alertname="LLMLatencyRegression",figure="ttft",group="chat",severity="warning",target="chat"}'
            value: 1
          - labels: '{alertname="LLMLatencyRegression",figure="tpot",group="slow tokens",severity="warning",target="slow tokens"}'
            value: 1
          - labels: '{alertname="LLMOutputCollapsed",group="chat",severity="warning",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMLatencyRegression
        eval_time: 2h5m0s
        exp_alerts:
          - exp_annotations:
              description: The last half hour, against the day before.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmlatencyregression
              summary: 'chat has slowed down: e2el is 2.0 times its usual'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              figure: e2el
              group: chat
              severity: warning
              target: chat
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x130
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x130
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="longer answers",model="m"}
        values: 0+0x130
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="rank",model="m"}
        values: 0+0x130
      - series: llmcanary_e2el_seconds_count{job="probes",instance="a",target="chat",model="m"}
        values: 1+2x130
      - series: llmcanary_e2el_seconds_count{job="probes",instance="a",target="longer answers",model="m"}
        values: 0+2x130
      - series: llmcanary_e2el_seconds_count{job="probes",instance="a",target="rank",model="m"}
        values: 1+2x130
      - series: llmcanary_e2el_seconds_sum{job="probes",instance="a",target="chat",model="m"}
        values: 0.25+0.5x89 45.5+1x40
      - series: llmcanary_e2el_seconds_sum{job="probes",instance="a",target="longer answers",model="m"}
        values: 0+2x89 186+8x40
      - series: llmcanary_e2el_seconds_sum{job="probes",instance="a",target="rank",model="m"}
        values: 0.25+0.5x130
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+60x130
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="longer answers",model="m"}
        values: 0+60x130
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="rank",model="m"}
        values: 0+60x130
      - series: llmcanary_output_tokens_count{job="probes",instance="a",target="longer answers",model="m"}
        values: 1+2x130
      - series: llmcanary_output_tokens_sum{job="probes",instance="a",target="longer answers",model="m"}
        values: 64+128x130
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x130
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="longer answers",model="m"}
        values: 30+0x130
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="rank",model="m"}
        values: 30+0x130
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+2x130
      - series: llmcanary_probes_total{job="probes",instance="a",target="longer answers",model="m",outcome="success"}
        values: 1+2x130
      - series: llmcanary_probes_total{job="probes",instance="a",target="rank",model="m",outcome="success"}
        values: 1+2x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="longer answers",model="m",slo="availability"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="longer answers",model="m",slo="goodput"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="longer answers",model="m",slo="ttft"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="rank",model="m",slo="availability"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="rank",model="m",slo="goodput"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="rank",model="m",slo="ttft"}
        values: 0.99+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="longer answers",model="m",slo="availability",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="longer answers",model="m",slo="availability",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="longer answers",model="m",slo="goodput",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="longer answers",model="m",slo="goodput",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="longer answers",model="m",slo="ttft",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="longer answers",model="m",slo="ttft",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rank",model="m",slo="availability",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rank",model="m",slo="availability",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rank",model="m",slo="goodput",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rank",model="m",slo="goodput",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rank",model="m",slo="ttft",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="rank",model="m",slo="ttft",result="good"}
        values: 1+2x130
      - series: llmcanary_tpot_seconds_count{job="probes",instance="a",target="longer answers",model="m"}
        values: 1+2x130
      - series: llmcanary_tpot_seconds_sum{job="probes",instance="a",target="longer answers",model="m"}
        values: 0.015625+0.03125x130
      - series: llmcanary_ttft_seconds_count{job="probes",instance="a",target="longer answers",model="m"}
        values: 1+2x130
      - series: llmcanary_ttft_seconds_sum{job="probes",instance="a",target="longer answers",model="m"}
        values: 0.25+0.5x130
      - series: up{job="probes",instance="a"}
        values: 1+0x130
    interval: 1m0s
    name: whole answers that slow down
    promql_expr_test:
      - eval_time: 2h10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="e2el",group="chat",severity="warning",target="chat",alertstate="firing"})[2h11m0s:1m0s]) < 6600 or min_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="e2el",group="chat",severity="warning",target="chat",alertstate="firing"})[2h11m0s:1m0s]) > 7200
      - eval_time: 2h10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="e2el",group="chat",severity="warning",target="chat",alertstate="firing"})[2h11m0s:1m0s]) < 7800 or max_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="e2el",group="chat",severity="warning",target="chat",alertstate="firing"})[2h11m0s:1m0s]) > 7800
      - eval_time: 2h10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="e2el",group="chat",severity="warning",target="chat",alertstate="firing"})[2h11m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="e2el",group="chat",severity="warning",target="chat",alertstate="firing"})[2h11m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="e2el",group="chat",severity="warning",target="chat",alertstate="firing"})[2h11m0s:1m0s]) - 1))
      - eval_time: 2h10m0s
        exp_samples:
          - labels: '{alertname="LLMLatencyRegression",figure="e2el",group="chat",severity="warning",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMStreamsBuffered
        eval_time: 50m0s
        exp_alerts:
          - exp_annotations:
              description: Something on the way holds tokens back and lets them go in clumps.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmstreamsbuffered
              summary: Streams from chat arrive buffered
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: warning
              target: chat
      - alertname: LLMOutputDegenerate
        eval_time: 1h5m0s
        exp_alerts:
          - exp_annotations:
              description: Answers loop or repeat one character, though the probes succeed.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmoutputdegenerate
              summary: chat streams degenerate output
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: warning
              target: chat
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="once degenerate",model="m"}
        values: 0+0x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="sometimes buffered",model="m"}
        values: 0+0x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+60x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="once degenerate",model="m"}
        values: 0+60x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="sometimes buffered",model="m"}
        values: 0+60x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="once degenerate",model="m"}
        values: 30+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="sometimes buffered",model="m"}
        values: 30+0x80
      - series: llmcanary_probe_warnings_total{job="probes",instance="a",target="chat",model="m",warning="buffered"}
        values: stale _x29 1+2x24 50+0x25
      - series: llmcanary_probe_warnings_total{job="probes",instance="a",target="chat",model="m",warning="degenerate_output"}
        values: stale _x54 1+2x25
      - series: llmcanary_probe_warnings_total{job="probes",instance="a",target="once degenerate",model="m",warning="degenerate_output"}
        values: stale _x29 1+0x50
      - series: llmcanary_probe_warnings_total{job="probes",instance="a",target="sometimes buffered",model="m",warning="buffered"}
        values: 1+0x2 2 2 3+0x2 4 4 5+0x2 6 6 7+0x2 8 8 9+0x2 10 10 11+0x2 12 12 13+0x2 14 14 15+0x2 16 16 17+0x2 18 18 19+0x2 20 20 21+0x2 22 22 23+0x2 24 24 25+0x2 26 26 27+0x2 28 28 29+0x2 30 30 31+0x2 32 32 33
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+2x80
      - series: llmcanary_probes_total{job="probes",instance="a",target="once degenerate",model="m",outcome="success"}
        values: 1+2x80
      - series: llmcanary_probes_total{job="probes",instance="a",target="sometimes buffered",model="m",outcome="success"}
        values: 1+2x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="once degenerate",model="m",slo="availability"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="once degenerate",model="m",slo="goodput"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="once degenerate",model="m",slo="ttft"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="sometimes buffered",model="m",slo="availability"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="sometimes buffered",model="m",slo="goodput"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="sometimes buffered",model="m",slo="ttft"}
        values: 0.99+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="once degenerate",model="m",slo="availability",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="once degenerate",model="m",slo="availability",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="once degenerate",model="m",slo="goodput",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="once degenerate",model="m",slo="goodput",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="once degenerate",model="m",slo="ttft",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="once degenerate",model="m",slo="ttft",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="sometimes buffered",model="m",slo="availability",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="sometimes buffered",model="m",slo="availability",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="sometimes buffered",model="m",slo="goodput",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="sometimes buffered",model="m",slo="goodput",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="sometimes buffered",model="m",slo="ttft",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="sometimes buffered",model="m",slo="ttft",result="good"}
        values: 1+2x80
      - series: up{job="probes",instance="a"}
        values: 1+0x80
    interval: 1m0s
    name: oddities in streams that succeed
    promql_expr_test:
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMStreamsBuffered",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) < 2640 or min_over_time(timestamp(ALERTS{alertname="LLMStreamsBuffered",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) > 2820
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMStreamsBuffered",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) < 4620 or max_over_time(timestamp(ALERTS{alertname="LLMStreamsBuffered",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) > 4800
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMStreamsBuffered",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMStreamsBuffered",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMStreamsBuffered",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) - 1))
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMOutputDegenerate",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) < 3420 or min_over_time(timestamp(ALERTS{alertname="LLMOutputDegenerate",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) > 3600
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMOutputDegenerate",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) < 4800 or max_over_time(timestamp(ALERTS{alertname="LLMOutputDegenerate",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) > 4800
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMOutputDegenerate",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMOutputDegenerate",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMOutputDegenerate",group="chat",severity="warning",target="chat",alertstate="firing"})[1h21m0s:1m0s]) - 1))
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{alertname="LLMStreamsBuffered",group="chat",severity="warning",target="chat"}'
            value: 1
          - labels: '{alertname="LLMOutputDegenerate",group="chat",severity="warning",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMAnswerSuspect
        eval_time: 40m0s
        exp_alerts:
          - exp_annotations:
              description: The probes succeed, but the answer is not what was asked for, holds the model's markup, or came from a cache.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmanswersuspect
              summary: Answers from chat warn unexpected_answer
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: warning
              target: chat
              warning: unexpected_answer
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="cached",model="m"}
        values: 0+0x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="markup",model="m"}
        values: 0+0x80
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="seldom odd",model="m"}
        values: 0+0x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="cached",model="m"}
        values: 0+60x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+60x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="markup",model="m"}
        values: 0+60x80
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="seldom odd",model="m"}
        values: 0+60x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="cached",model="m"}
        values: 30+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="markup",model="m"}
        values: 30+0x80
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="seldom odd",model="m"}
        values: 30+0x80
      - series: llmcanary_probe_warnings_total{job="probes",instance="a",target="cached",model="m",warning="cached_response"}
        values: stale _x44 1+2x35
      - series: llmcanary_probe_warnings_total{job="probes",instance="a",target="chat",model="m",warning="unexpected_answer"}
        values: stale _x29 1+2x4 10+0x45
      - series: llmcanary_probe_warnings_total{job="probes",instance="a",target="markup",model="m",warning="leaked_markup"}
        values: stale _x44 1+2x35
      - series: llmcanary_probe_warnings_total{job="probes",instance="a",target="seldom odd",model="m",warning="unexpected_answer"}
        values: 1+0x9 2+0x9 3+0x9 4+0x9 5+0x9 6+0x9 7+0x9 8+0x9 9
      - series: llmcanary_probes_total{job="probes",instance="a",target="cached",model="m",outcome="success"}
        values: 1+2x80
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+2x80
      - series: llmcanary_probes_total{job="probes",instance="a",target="markup",model="m",outcome="success"}
        values: 1+2x80
      - series: llmcanary_probes_total{job="probes",instance="a",target="seldom odd",model="m",outcome="success"}
        values: 1+2x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="cached",model="m",slo="availability"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="cached",model="m",slo="goodput"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="cached",model="m",slo="ttft"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="markup",model="m",slo="availability"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="markup",model="m",slo="goodput"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="markup",model="m",slo="ttft"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="seldom odd",model="m",slo="availability"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="seldom odd",model="m",slo="goodput"}
        values: 0.99+0x80
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="seldom odd",model="m",slo="ttft"}
        values: 0.99+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="cached",model="m",slo="availability",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="cached",model="m",slo="availability",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="cached",model="m",slo="goodput",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="cached",model="m",slo="goodput",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="cached",model="m",slo="ttft",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="cached",model="m",slo="ttft",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="markup",model="m",slo="availability",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="markup",model="m",slo="availability",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="markup",model="m",slo="goodput",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="markup",model="m",slo="goodput",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="markup",model="m",slo="ttft",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="markup",model="m",slo="ttft",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom odd",model="m",slo="availability",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom odd",model="m",slo="availability",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom odd",model="m",slo="goodput",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom odd",model="m",slo="goodput",result="good"}
        values: 1+2x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom odd",model="m",slo="ttft",result="bad"}
        values: 0+0x80
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="seldom odd",model="m",slo="ttft",result="good"}
        values: 1+2x80
      - series: up{job="probes",instance="a"}
        values: 1+0x80
    interval: 1m0s
    name: answers that are not the model's own, or not the one asked for
    promql_expr_test:
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="chat",severity="warning",target="chat",warning="unexpected_answer",alertstate="firing"})[1h21m0s:1m0s]) < 1920 or min_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="chat",severity="warning",target="chat",warning="unexpected_answer",alertstate="firing"})[1h21m0s:1m0s]) > 2100
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="chat",severity="warning",target="chat",warning="unexpected_answer",alertstate="firing"})[1h21m0s:1m0s]) < 4140 or max_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="chat",severity="warning",target="chat",warning="unexpected_answer",alertstate="firing"})[1h21m0s:1m0s]) > 4440
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="chat",severity="warning",target="chat",warning="unexpected_answer",alertstate="firing"})[1h21m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="chat",severity="warning",target="chat",warning="unexpected_answer",alertstate="firing"})[1h21m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="chat",severity="warning",target="chat",warning="unexpected_answer",alertstate="firing"})[1h21m0s:1m0s]) - 1))
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="markup",severity="warning",target="markup",warning="leaked_markup",alertstate="firing"})[1h21m0s:1m0s]) < 2820 or min_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="markup",severity="warning",target="markup",warning="leaked_markup",alertstate="firing"})[1h21m0s:1m0s]) > 3000
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="markup",severity="warning",target="markup",warning="leaked_markup",alertstate="firing"})[1h21m0s:1m0s]) < 4800 or max_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="markup",severity="warning",target="markup",warning="leaked_markup",alertstate="firing"})[1h21m0s:1m0s]) > 4800
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="markup",severity="warning",target="markup",warning="leaked_markup",alertstate="firing"})[1h21m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="markup",severity="warning",target="markup",warning="leaked_markup",alertstate="firing"})[1h21m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="markup",severity="warning",target="markup",warning="leaked_markup",alertstate="firing"})[1h21m0s:1m0s]) - 1))
      - eval_time: 1h20m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="cached",severity="warning",target="cached",warning="cached_response",alertstate="firing"})[1h21m0s:1m0s]) < 2820 or min_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="cached",severity="warning",target="cached",warning="cached_response",alertstate="firing"})[1h21m0s:1m0s]) > 3000
      - eval_time: 1h20m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="cached",severity="warning",target="cached",warning="cached_response",alertstate="firing"})[1h21m0s:1m0s]) < 4800 or max_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="cached",severity="warning",target="cached",warning="cached_response",alertstate="firing"})[1h21m0s:1m0s]) > 4800
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="cached",severity="warning",target="cached",warning="cached_response",alertstate="firing"})[1h21m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="cached",severity="warning",target="cached",warning="cached_response",alertstate="firing"})[1h21m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMAnswerSuspect",group="cached",severity="warning",target="cached",warning="cached_response",alertstate="firing"})[1h21m0s:1m0s]) - 1))
      - eval_time: 1h20m0s
        exp_samples:
          - labels: '{alertname="LLMAnswerSuspect",group="chat",severity="warning",target="chat",warning="unexpected_answer"}'
            value: 1
          - labels: '{alertname="LLMAnswerSuspect",group="markup",severity="warning",target="markup",warning="leaked_markup"}'
            value: 1
          - labels: '{alertname="LLMAnswerSuspect",group="cached",severity="warning",target="cached",warning="cached_response"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMModelChanged
        eval_time: 15m0s
        exp_alerts:
          - exp_annotations:
              description: It answers the fingerprint's fixed prompts differently, though the probes succeed.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmmodelchanged
              summary: The model behind chat has changed
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: warning
              target: chat
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x40
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x40
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="steady",model="m"}
        values: 0+0x40
      - series: llmcanary_fingerprint_state{job="probes",instance="a",target="chat",state="changed"}
        values: 0+0x9 1+0x9 0+0x20
      - series: llmcanary_fingerprint_state{job="probes",instance="a",target="steady",state="changed"}
        values: 0+0x40
      - series: llmcanary_fingerprint_state{job="probes",instance="a",target="steady",state="same"}
        values: 1+0x40
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+60x40
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="steady",model="m"}
        values: 0+60x40
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x40
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="steady",model="m"}
        values: 30+0x40
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+2x40
      - series: llmcanary_probes_total{job="probes",instance="a",target="steady",model="m",outcome="success"}
        values: 1+2x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="steady",model="m",slo="availability"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="steady",model="m",slo="goodput"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="steady",model="m",slo="ttft"}
        values: 0.99+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+2x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+2x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+2x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="steady",model="m",slo="availability",result="bad"}
        values: 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="steady",model="m",slo="availability",result="good"}
        values: 1+2x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="steady",model="m",slo="goodput",result="bad"}
        values: 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="steady",model="m",slo="goodput",result="good"}
        values: 1+2x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="steady",model="m",slo="ttft",result="bad"}
        values: 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="steady",model="m",slo="ttft",result="good"}
        values: 1+2x40
      - series: up{job="probes",instance="a"}
        values: 1+0x40
    interval: 1m0s
    name: a model that changes, and changes back
    promql_expr_test:
      - eval_time: 40m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMModelChanged",group="chat",severity="warning",target="chat",alertstate="firing"})[41m0s:1m0s]) < 600 or min_over_time(timestamp(ALERTS{alertname="LLMModelChanged",group="chat",severity="warning",target="chat",alertstate="firing"})[41m0s:1m0s]) > 600
      - eval_time: 40m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMModelChanged",group="chat",severity="warning",target="chat",alertstate="firing"})[41m0s:1m0s]) < 1740 or max_over_time(timestamp(ALERTS{alertname="LLMModelChanged",group="chat",severity="warning",target="chat",alertstate="firing"})[41m0s:1m0s]) > 1740
      - eval_time: 40m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMModelChanged",group="chat",severity="warning",target="chat",alertstate="firing"})[41m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMModelChanged",group="chat",severity="warning",target="chat",alertstate="firing"})[41m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMModelChanged",group="chat",severity="warning",target="chat",alertstate="firing"})[41m0s:1m0s]) - 1))
      - eval_time: 40m0s
        exp_samples:
          - labels: '{alertname="LLMModelChanged",group="chat",severity="warning",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMProbesStale
        eval_time: 20m0s
        exp_alerts:
          - exp_annotations:
              description: It is not resting, so probes are stuck or not being sent.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmprobesstale
              summary: chat has had no result for 10m 30s
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: warning
              target: chat
      - alertname: LLMProbesSkipped
        eval_time: 50m0s
        exp_alerts:
          - exp_annotations:
              description: More than one in ten of those due was not sent.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmprobesskipped
              summary: 'Probes of chat are being skipped: in_flight'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              reason: in_flight
              severity: warning
              target: chat
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x70
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x70
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="hourly",model="m"}
        values: stale _x59 0+0x10
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="on a budget",model="m"}
        values: 0+0x70
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="one hiccup",model="m"}
        values: 0+0x70
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+60x9 570+0x15 1530+60x44
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="hourly",model="m"}
        values: stale _x59 3600+0x10
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="on a budget",model="m"}
        values: 0+0x49 3000+0x20
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="one hiccup",model="m"}
        values: 0+60x9 570 570 720+60x58
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x70
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="hourly",model="m"}
        values: stale 3600+0x69
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="never answered",model="m"}
        values: stale _x29 30+0x40
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="on a budget",model="m"}
        values: 30+0x70
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="one hiccup",model="m"}
        values: 30+0x70
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="chat",model="m",reason="in_flight"}
        values: stale _x24 1+1x45
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="on a budget",model="m",reason="budget"}
        values: stale 2+2x48 99+2x20
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="one hiccup",model="m",reason="late"}
        values: stale _x9 1 3 4+0x58
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+2x9 20+0x15 21+1x44
      - series: llmcanary_probes_total{job="probes",instance="a",target="hourly",model="m",outcome="success"}
        values: stale _x59 1+0x10
      - series: llmcanary_probes_total{job="probes",instance="a",target="on a budget",model="m",outcome="success"}
        values: 1+0x49 2+0x20
      - series: llmcanary_probes_total{job="probes",instance="a",target="one hiccup",model="m",outcome="success"}
        values: 1+2x9 20 20 21+2x58
      - series: llmcanary_resting{job="probes",instance="a",target="on a budget",model="m",reason="budget"}
        values: stale 1+0x48 0 1+0x19
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x70
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x70
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x70
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="hourly",model="m",slo="availability"}
        values: stale 0.99+0x69
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="hourly",model="m",slo="goodput"}
        values: stale 0.99+0x69
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="hourly",model="m",slo="ttft"}
        values: stale 0.99+0x69
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="never answered",model="m",slo="availability"}
        values: stale _x29 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="never answered",model="m",slo="goodput"}
        values: stale _x29 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="never answered",model="m",slo="ttft"}
        values: stale _x29 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="on a budget",model="m",slo="availability"}
        values: 0.99+0x70
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="on a budget",model="m",slo="goodput"}
        values: 0.99+0x70
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="on a budget",model="m",slo="ttft"}
        values: 0.99+0x70
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one hiccup",model="m",slo="availability"}
        values: 0.99+0x70
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one hiccup",model="m",slo="goodput"}
        values: 0.99+0x70
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="one hiccup",model="m",slo="ttft"}
        values: 0.99+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+2x9 20+0x15 21+1x44
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+2x9 20+0x15 21+1x44
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+2x9 20+0x15 21+1x44
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="hourly",model="m",slo="availability",result="bad"}
        values: stale 0+0x69
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="hourly",model="m",slo="availability",result="good"}
        values: stale 0+0x58 1+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="hourly",model="m",slo="goodput",result="bad"}
        values: stale 0+0x69
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="hourly",model="m",slo="goodput",result="good"}
        values: stale 0+0x58 1+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="hourly",model="m",slo="ttft",result="bad"}
        values: stale 0+0x69
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="hourly",model="m",slo="ttft",result="good"}
        values: stale 0+0x58 1+0x10
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never answered",model="m",slo="availability",result="bad"}
        values: stale _x29 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never answered",model="m",slo="availability",result="good"}
        values: stale _x29 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never answered",model="m",slo="goodput",result="bad"}
        values: stale _x29 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never answered",model="m",slo="goodput",result="good"}
        values: stale _x29 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never answered",model="m",slo="ttft",result="bad"}
        values: stale _x29 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="never answered",model="m",slo="ttft",result="good"}
        values: stale _x29 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="availability",result="bad"}
        values: 0+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="availability",result="good"}
        values: 1+0x49 2+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="goodput",result="bad"}
        values: 0+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="goodput",result="good"}
        values: 1+0x49 2+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="ttft",result="bad"}
        values: 0+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="on a budget",model="m",slo="ttft",result="good"}
        values: 1+0x49 2+0x20
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one hiccup",model="m",slo="availability",result="bad"}
        values: 0+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one hiccup",model="m",slo="availability",result="good"}
        values: 1+2x9 20 20 21+2x58
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one hiccup",model="m",slo="goodput",result="bad"}
        values: 0+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one hiccup",model="m",slo="goodput",result="good"}
        values: 1+2x9 20 20 21+2x58
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one hiccup",model="m",slo="ttft",result="bad"}
        values: 0+0x70
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="one hiccup",model="m",slo="ttft",result="good"}
        values: 1+2x9 20 20 21+2x58
      - series: up{job="probes",instance="a"}
        values: 1+0x70
    interval: 1m0s
    name: probes that stop or are skipped
    promql_expr_test:
      - eval_time: 1h10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="chat",severity="warning",target="chat",alertstate="firing"})[1h11m0s:1m0s]) < 1020 or min_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="chat",severity="warning",target="chat",alertstate="firing"})[1h11m0s:1m0s]) > 1020
      - eval_time: 1h10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="chat",severity="warning",target="chat",alertstate="firing"})[1h11m0s:1m0s]) < 1500 or max_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="chat",severity="warning",target="chat",alertstate="firing"})[1h11m0s:1m0s]) > 1500
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="chat",severity="warning",target="chat",alertstate="firing"})[1h11m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="chat",severity="warning",target="chat",alertstate="firing"})[1h11m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="chat",severity="warning",target="chat",alertstate="firing"})[1h11m0s:1m0s]) - 1))
      - eval_time: 1h10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="never answered",severity="warning",target="never answered",alertstate="firing"})[1h11m0s:1m0s]) < 2220 or min_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="never answered",severity="warning",target="never answered",alertstate="firing"})[1h11m0s:1m0s]) > 2220
      - eval_time: 1h10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="never answered",severity="warning",target="never answered",alertstate="firing"})[1h11m0s:1m0s]) < 4200 or max_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="never answered",severity="warning",target="never answered",alertstate="firing"})[1h11m0s:1m0s]) > 4200
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="never answered",severity="warning",target="never answered",alertstate="firing"})[1h11m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="never answered",severity="warning",target="never answered",alertstate="firing"})[1h11m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMProbesStale",group="never answered",severity="warning",target="never answered",alertstate="firing"})[1h11m0s:1m0s]) - 1))
      - eval_time: 1h10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbesSkipped",group="chat",reason="in_flight",severity="warning",target="chat",alertstate="firing"})[1h11m0s:1m0s]) < 2400 or min_over_time(timestamp(ALERTS{alertname="LLMProbesSkipped",group="chat",reason="in_flight",severity="warning",target="chat",alertstate="firing"})[1h11m0s:1m0s]) > 2700
      - eval_time: 1h10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbesSkipped",group="chat",reason="in_flight",severity="warning",target="chat",alertstate="firing"})[1h11m0s:1m0s]) < 4200 or max_over_time(timestamp(ALERTS{alertname="LLMProbesSkipped",group="chat",reason="in_flight",severity="warning",target="chat",alertstate="firing"})[1h11m0s:1m0s]) > 4200
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbesSkipped",group="chat",reason="in_flight",severity="warning",target="chat",alertstate="firing"})[1h11m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbesSkipped",group="chat",reason="in_flight",severity="warning",target="chat",alertstate="firing"})[1h11m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMProbesSkipped",group="chat",reason="in_flight",severity="warning",target="chat",alertstate="firing"})[1h11m0s:1m0s]) - 1))
      - eval_time: 1h10m0s
        exp_samples:
          - labels: '{alertname="LLMProbesStale",group="chat",severity="warning",target="chat"}'
            value: 1
          - labels: '{alertname="LLMProbesStale",group="never answered",severity="warning",target="never answered"}'
            value: 1
          - labels: '{alertname="LLMProbesSkipped",group="chat",reason="in_flight",severity="warning",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMProbesSkipped
        eval_time: 35m0s
        exp_alerts:
          - exp_annotations:
              description: More than one in ten of those due was not sent.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmprobesskipped
              summary: 'Probes of chat are being skipped: local'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              reason: local
              severity: warning
              target: chat
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x40
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x40
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="once",model="m"}
        values: 0+0x40
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+60x9 570+60x30
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="once",model="m"}
        values: 0+60x9 570 660+60x29
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x40
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="once",model="m"}
        values: 30+0x40
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="chat",model="m",reason="local"}
        values: stale _x9 1+1x30
      - series: llmcanary_probes_skipped_total{job="probes",instance="a",target="once",model="m",reason="local"}
        values: stale _x9 1 2+0x29
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+2x9 20+1x30
      - series: llmcanary_probes_total{job="probes",instance="a",target="once",model="m",outcome="success"}
        values: 1+2x9 20 21+2x29
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="once",model="m",slo="availability"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="once",model="m",slo="goodput"}
        values: 0.99+0x40
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="once",model="m",slo="ttft"}
        values: 0.99+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+2x9 20+1x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+2x9 20+1x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+2x9 20+1x30
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="once",model="m",slo="availability",result="bad"}
        values: 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="once",model="m",slo="availability",result="good"}
        values: 1+2x9 20 21+2x29
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="once",model="m",slo="goodput",result="bad"}
        values: 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="once",model="m",slo="goodput",result="good"}
        values: 1+2x9 20 21+2x29
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="once",model="m",slo="ttft",result="bad"}
        values: 0+0x40
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="once",model="m",slo="ttft",result="good"}
        values: 1+2x9 20 21+2x29
      - series: up{job="probes",instance="a"}
        values: 1+0x40
    interval: 1m0s
    name: probes that are skipped for trouble of our own
    promql_expr_test:
      - eval_time: 40m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMProbesSkipped",group="chat",reason="local",severity="warning",target="chat",alertstate="firing"})[41m0s:1m0s]) < 1500 or min_over_time(timestamp(ALERTS{alertname="LLMProbesSkipped",group="chat",reason="local",severity="warning",target="chat",alertstate="firing"})[41m0s:1m0s]) > 1800
      - eval_time: 40m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMProbesSkipped",group="chat",reason="local",severity="warning",target="chat",alertstate="firing"})[41m0s:1m0s]) < 2400 or max_over_time(timestamp(ALERTS{alertname="LLMProbesSkipped",group="chat",reason="local",severity="warning",target="chat",alertstate="firing"})[41m0s:1m0s]) > 2400
      - eval_time: 40m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMProbesSkipped",group="chat",reason="local",severity="warning",target="chat",alertstate="firing"})[41m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMProbesSkipped",group="chat",reason="local",severity="warning",target="chat",alertstate="firing"})[41m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMProbesSkipped",group="chat",reason="local",severity="warning",target="chat",alertstate="firing"})[41m0s:1m0s]) - 1))
      - eval_time: 40m0s
        exp_samples:
          - labels: '{alertname="LLMProbesSkipped",group="chat",reason="local",severity="warning",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMLatencyRegression
        eval_time: 2h10m0s
        exp_alerts:
          - exp_annotations:
              description: The last half hour, against the day before.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmlatencyregression
              summary: 'chat has slowed down: ttft is 1.4 times its usual'
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              figure: ttft
              group: chat
              severity: warning
              target: chat
    input_series:
      - series: llmcanary_alert_route{job="probes",instance="a",target="15%",model="m",alert_group="15%"}
        values: 100+0x130
      - series: llmcanary_alert_route{job="probes",instance="a",target="40% by default",model="m",alert_group="40% by default"}
        values: 100+0x130
      - series: llmcanary_alert_route{job="probes",instance="a",target="chat",model="m",alert_group="chat"}
        values: 100+0x130
      - series: llmcanary_alert_route{job="probes",instance="a",target="doubled and allowed",model="m",alert_group="doubled and allowed"}
        values: 100+0x130
      - series: llmcanary_alert_slowdown_ratio{job="probes",instance="a",target="15%",model="m"}
        values: 0.3+0x130
      - series: llmcanary_alert_slowdown_ratio{job="probes",instance="a",target="chat",model="m"}
        values: 0.3+0x130
      - series: llmcanary_alert_slowdown_ratio{job="probes",instance="a",target="doubled and allowed",model="m"}
        values: 1.5+0x130
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x130
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="15%",model="m"}
        values: 0+0x130
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="40% by default",model="m"}
        values: 0+0x130
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x130
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="doubled and allowed",model="m"}
        values: 0+0x130
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="15%",model="m"}
        values: 0+60x130
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="40% by default",model="m"}
        values: 0+60x130
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+60x130
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="doubled and allowed",model="m"}
        values: 0+60x130
      - series: llmcanary_output_tokens_count{job="probes",instance="a",target="15%",model="m"}
        values: 1+2x130
      - series: llmcanary_output_tokens_count{job="probes",instance="a",target="40% by default",model="m"}
        values: 1+2x130
      - series: llmcanary_output_tokens_count{job="probes",instance="a",target="chat",model="m"}
        values: 1+2x130
      - series: llmcanary_output_tokens_count{job="probes",instance="a",target="doubled and allowed",model="m"}
        values: 1+2x130
      - series: llmcanary_output_tokens_sum{job="probes",instance="a",target="15%",model="m"}
        values: 64+128x130
      - series: llmcanary_output_tokens_sum{job="probes",instance="a",target="40% by default",model="m"}
        values: 64+128x130
      - series: llmcanary_output_tokens_sum{job="probes",instance="a",target="chat",model="m"}
        values: 64+128x130
      - series: llmcanary_output_tokens_sum{job="probes",instance="a",target="doubled and allowed",model="m"}
        values: 64+128x130
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="15%",model="m"}
        values: 30+0x130
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="40% by default",model="m"}
        values: 30+0x130
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x130
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="doubled and allowed",model="m"}
        values: 30+0x130
      - series: llmcanary_probes_total{job="probes",instance="a",target="15%",model="m",outcome="success"}
        values: 1+2x130
      - series: llmcanary_probes_total{job="probes",instance="a",target="40% by default",model="m",outcome="success"}
        values: 1+2x130
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+2x130
      - series: llmcanary_probes_total{job="probes",instance="a",target="doubled and allowed",model="m",outcome="success"}
        values: 1+2x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="15%",model="m",slo="availability"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="15%",model="m",slo="goodput"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="15%",model="m",slo="ttft"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="40% by default",model="m",slo="availability"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="40% by default",model="m",slo="goodput"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="40% by default",model="m",slo="ttft"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="doubled and allowed",model="m",slo="availability"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="doubled and allowed",model="m",slo="goodput"}
        values: 0.99+0x130
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="doubled and allowed",model="m",slo="ttft"}
        values: 0.99+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="15%",model="m",slo="availability",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="15%",model="m",slo="availability",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="15%",model="m",slo="goodput",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="15%",model="m",slo="goodput",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="15%",model="m",slo="ttft",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="15%",model="m",slo="ttft",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="40% by default",model="m",slo="availability",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="40% by default",model="m",slo="availability",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="40% by default",model="m",slo="goodput",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="40% by default",model="m",slo="goodput",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="40% by default",model="m",slo="ttft",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="40% by default",model="m",slo="ttft",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="doubled and allowed",model="m",slo="availability",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="doubled and allowed",model="m",slo="availability",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="doubled and allowed",model="m",slo="goodput",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="doubled and allowed",model="m",slo="goodput",result="good"}
        values: 1+2x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="doubled and allowed",model="m",slo="ttft",result="bad"}
        values: 0+0x130
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="doubled and allowed",model="m",slo="ttft",result="good"}
        values: 1+2x130
      - series: llmcanary_tpot_seconds_count{job="probes",instance="a",target="15%",model="m"}
        values: 1+2x130
      - series: llmcanary_tpot_seconds_count{job="probes",instance="a",target="40% by default",model="m"}
        values: 1+2x130
      - series: llmcanary_tpot_seconds_count{job="probes",instance="a",target="chat",model="m"}
        values: 1+2x130
      - series: llmcanary_tpot_seconds_count{job="probes",instance="a",target="doubled and allowed",model="m"}
        values: 1+2x130
      - series: llmcanary_tpot_seconds_sum{job="probes",instance="a",target="15%",model="m"}
        values: 0.015625+0.03125x130
      - series: llmcanary_tpot_seconds_sum{job="probes",instance="a",target="40% by default",model="m"}
        values: 0.015625+0.03125x130
      - series: llmcanary_tpot_seconds_sum{job="probes",instance="a",target="chat",model="m"}
        values: 0.015625+0.03125x130
      - series: llmcanary_tpot_seconds_sum{job="probes",instance="a",target="doubled and allowed",model="m"}
        values: 0.015625+0.03125x130
      - series: llmcanary_ttft_seconds_count{job="probes",instance="a",target="15%",model="m"}
        values: 1+2x130
      - series: llmcanary_ttft_seconds_count{job="probes",instance="a",target="40% by default",model="m"}
        values: 1+2x130
      - series: llmcanary_ttft_seconds_count{job="probes",instance="a",target="chat",model="m"}
        values: 1+2x130
      - series: llmcanary_ttft_seconds_count{job="probes",instance="a",target="doubled and allowed",model="m"}
        values: 1+2x130
      - series: llmcanary_ttft_seconds_sum{job="probes",instance="a",target="15%",model="m"}
        values: 0.25+0.5x89 45.2875+0.5750000000000028x32 64.26250000000009+0.5749999999999886x7
      - series: llmcanary_ttft_seconds_sum{job="probes",instance="a",target="40% by default",model="m"}
        values: 0.25+0.5x89 45.35+0.7000000000000028x26 64.25000000000007+0.6999999999999886x13
      - series: llmcanary_ttft_seconds_sum{job="probes",instance="a",target="chat",model="m"}
        values: 0.25+0.5x89 45.35+0.7000000000000028x26 64.25000000000007+0.6999999999999886x13
      - series: llmcanary_ttft_seconds_sum{job="probes",instance="a",target="doubled and allowed",model="m"}
        values: 0.25+0.5x89 45.5+1x40
      - series: up{job="probes",instance="a"}
        values: 1+0x130
    interval: 1m0s
    name: slowdown sets the threshold of a regression
    promql_expr_test:
      - eval_time: 2h10m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="ttft",group="chat",severity="warning",target="chat",alertstate="firing"})[2h11m0s:1m0s]) < 6600 or min_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="ttft",group="chat",severity="warning",target="chat",alertstate="firing"})[2h11m0s:1m0s]) > 7200
      - eval_time: 2h10m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="ttft",group="chat",severity="warning",target="chat",alertstate="firing"})[2h11m0s:1m0s]) < 7800 or max_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="ttft",group="chat",severity="warning",target="chat",alertstate="firing"})[2h11m0s:1m0s]) > 7800
      - eval_time: 2h10m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="ttft",group="chat",severity="warning",target="chat",alertstate="firing"})[2h11m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="ttft",group="chat",severity="warning",target="chat",alertstate="firing"})[2h11m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMLatencyRegression",figure="ttft",group="chat",severity="warning",target="chat",alertstate="firing"})[2h11m0s:1m0s]) - 1))
      - eval_time: 2h10m0s
        exp_samples:
          - labels: '{alertname="LLMLatencyRegression",figure="ttft",group="chat",severity="warning",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test: []
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x50
      - series: llmcanary_build_info{job="probes",instance="b",external_url="http://b:9464"}
        values: 1+0x50
      - series: llmcanary_config_last_reload_successful{job="probes",instance="a"}
        values: 1+0x9 0+0x2 1+0x37
      - series: llmcanary_discovery_failures_total{job="probes",instance="a",template="pool"}
        values: 0+0x9 1 2+0x39
      - series: llmcanary_discovery_min_targets{job="probes",instance="a",template="pool"}
        values: 1+0x50
      - series: llmcanary_discovery_min_targets{job="probes",instance="b",template="pool"}
        values: 1+0x50
      - series: llmcanary_discovery_refused_targets{job="probes",instance="a",template="pool",reason="host"}
        values: 0+0x9 1 1 0+0x38
      - series: llmcanary_discovery_targets{job="probes",instance="a",template="pool"}
        values: 2+0x50
      - series: llmcanary_discovery_targets{job="probes",instance="b",template="pool"}
        values: 2+0x50
      - series: llmcanary_otlp_export_failures_total{job="probes",instance="a",signal="traces"}
        values: 0+0x9 2 4+0x39
      - series: llmcanary_starved_seconds_total{job="probes",instance="a"}
        values: 0+0.5x9 34.5 64.5+0.5x39
      - series: llmcanary_tls_cert_expiry_timestamp_seconds{job="probes",instance="a",target="chat"}
        values: 2592000+0x50
      - series: up{job="probes",instance="a"}
        values: 1+0x50
      - series: up{job="probes",instance="b"}
        values: 1+0x50
    interval: 1m0s
    name: trouble in the canary that passes
    promql_expr_test:
      - eval_time: 50m0s
        exp_samples: []
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMCanaryStorageFailing
        eval_time: 10m0s
        exp_alerts:
          - exp_annotations:
              description: Probing goes on, but evidence is being lost or would be at a restart. The status page says why.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmcanarystoragefailing
              status_url: http://a:9464/
              summary: llmcanary on a has trouble with its storage
            exp_labels:
              instance: a
              job: probes
              severity: warning
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x40
      - series: llmcanary_storage_failures_total{job="probes",instance="a"}
        values: 1+0x40
      - series: up{job="probes",instance="a"}
        values: 1+0x40
    interval: 1m0s
    name: a corrupt file at the start
    promql_expr_test:
      - eval_time: 40m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMCanaryStorageFailing",instance="a",job="probes",severity="warning",alertstate="firing"})[41m0s:1m0s]) < 300 or min_over_time(timestamp(ALERTS{alertname="LLMCanaryStorageFailing",instance="a",job="probes",severity="warning",alertstate="firing"})[41m0s:1m0s]) > 300
      - eval_time: 40m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMCanaryStorageFailing",instance="a",job="probes",severity="warning",alertstate="firing"})[41m0s:1m0s]) < 840 or max_over_time(timestamp(ALERTS{alertname="LLMCanaryStorageFailing",instance="a",job="probes",severity="warning",alertstate="firing"})[41m0s:1m0s]) > 840
      - eval_time: 40m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMCanaryStorageFailing",instance="a",job="probes",severity="warning",alertstate="firing"})[41m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMCanaryStorageFailing",instance="a",job="probes",severity="warning",alertstate="firing"})[41m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMCanaryStorageFailing",instance="a",job="probes",severity="warning",alertstate="firing"})[41m0s:1m0s]) - 1))
      - eval_time: 40m0s
        exp_samples:
          - labels: '{alertname="LLMCanaryStorageFailing",instance="a",job="probes",severity="warning"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMCanaryStorageFailing
        eval_time: 20m0s
        exp_alerts:
          - exp_annotations:
              description: Probing goes on, but evidence is being lost or would be at a restart. The status page says why.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmcanarystoragefailing
              status_url: http://a:9464/
              summary: llmcanary on a has trouble with its storage
            exp_labels:
              instance: a
              job: probes
              severity: warning
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x40
      - series: llmcanary_storage_writable{job="probes",instance="a"}
        values: 1+0x9 0+0x19 1+0x10
      - series: up{job="probes",instance="a"}
        values: 1+0x40
    interval: 1m0s
    name: a full disk
    promql_expr_test:
      - eval_time: 40m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMCanaryStorageFailing",instance="a",job="probes",severity="warning",alertstate="firing"})[41m0s:1m0s]) < 900 or min_over_time(timestamp(ALERTS{alertname="LLMCanaryStorageFailing",instance="a",job="probes",severity="warning",alertstate="firing"})[41m0s:1m0s]) > 900
      - eval_time: 40m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMCanaryStorageFailing",instance="a",job="probes",severity="warning",alertstate="firing"})[41m0s:1m0s]) < 1740 or max_over_time(timestamp(ALERTS{alertname="LLMCanaryStorageFailing",instance="a",job="probes",severity="warning",alertstate="firing"})[41m0s:1m0s]) > 1740
      - eval_time: 40m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMCanaryStorageFailing",instance="a",job="probes",severity="warning",alertstate="firing"})[41m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMCanaryStorageFailing",instance="a",job="probes",severity="warning",alertstate="firing"})[41m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMCanaryStorageFailing",instance="a",job="probes",severity="warning",alertstate="firing"})[41m0s:1m0s]) - 1))
      - eval_time: 40m0s
        exp_samples:
          - labels: '{alertname="LLMCanaryStorageFailing",instance="a",job="probes",severity="warning"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
  - alert_rule_test:
      - alertname: LLMCanaryReloadFailed
        eval_time: 20m0s
        exp_alerts:
          - exp_annotations:
              description: The old one is still running, but the next restart will fail.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmcanaryreloadfailed
              status_url: http://a:9464/
              summary: llmcanary on a refused its new config
            exp_labels:
              instance: a
              job: probes
              severity: warning
      - alertname: LLMCanaryOTLPFailing
        eval_time: 30m0s
        exp_alerts:
          - exp_annotations:
              description: Probes and /metrics are not affected.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmcanaryotlpfailing
              status_url: http://a:9464/
              summary: llmcanary on a cannot export traces over OTLP
            exp_labels:
              instance: a
              job: probes
              severity: warning
              signal: traces
      - alertname: LLMCanaryStarved
        eval_time: 30m0s
        exp_alerts:
          - exp_annotations:
              description: Its latencies include its own waiting.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmcanarystarved
              status_url: http://a:9464/
              summary: llmcanary on a is short of CPU
            exp_labels:
              instance: a
              job: probes
              severity: warning
      - alertname: LLMDiscoveryFailing
        eval_time: 35m0s
        exp_alerts:
          - exp_annotations:
              description: 'The last good list is still being probed. Seen by: a'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmdiscoveryfailing
              status_url: http://a:9464/
              summary: Discovery for pool keeps failing
            exp_labels:
              group: pool
              severity: warning
              template: pool
      - alertname: LLMDiscoveryBelowMinimum
        eval_time: 45m0s
        exp_alerts:
          - exp_annotations:
              description: 'Models or replicas are gone, so no probe can fail for them. Seen by: a'
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmdiscoverybelowminimum
              status_url: http://a:9464/
              summary: pool has 1 targets, fewer than its min_targets
            exp_labels:
              group: pool
              severity: critical
              template: pool
      - alertname: LLMDiscoveryRefusedTargets
        eval_time: 20m0s
        exp_alerts:
          - exp_annotations:
              description: They are not probed.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmdiscoveryrefusedtargets
              status_url: http://a:9464/
              summary: 'pool refuses 7 of the targets it found: max_targets'
            exp_labels:
              group: pool
              reason: max_targets
              severity: warning
              template: pool
      - alertname: LLMCertificateExpiring
        eval_time: 10m0s
        exp_alerts:
          - exp_annotations:
              description: It is the first to expire in the server's chain.
              runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmcertificateexpiring
              summary: The certificate of chat expires in 3d 0h 0m 0s
              target_url: http://a:9464/targets/?name=chat
            exp_labels:
              group: chat
              severity: warning
              target: chat
    input_series:
      - series: llmcanary_build_info{job="probes",instance="a",external_url="http://a:9464"}
        values: 1+0x50
      - series: llmcanary_config_last_reload_successful{job="probes",instance="a"}
        values: 1+0x9 0+0x19 1+0x20
      - series: llmcanary_consecutive_failures{job="probes",instance="a",target="chat",model="m"}
        values: 0+0x50
      - series: llmcanary_discovery_failures_total{job="probes",instance="a",template="pool"}
        values: 0+0x9 1+1x40
      - series: llmcanary_discovery_min_targets{job="probes",instance="a",template="pool"}
        values: 2+0x50
      - series: llmcanary_discovery_refused_targets{job="probes",instance="a",template="pool",reason="max_targets"}
        values: 0+0x9 7+0x40
      - series: llmcanary_discovery_targets{job="probes",instance="a",template="pool"}
        values: 2+0x39 1+0x10
      - series: llmcanary_last_probe_timestamp_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 0+60x50
      - series: llmcanary_otlp_export_failures_total{job="probes",instance="a",signal="traces"}
        values: 0+0x9 2+2x40
      - series: llmcanary_probe_interval_seconds{job="probes",instance="a",target="chat",model="m"}
        values: 30+0x50
      - series: llmcanary_probes_total{job="probes",instance="a",target="chat",model="m",outcome="success"}
        values: 1+2x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="availability"}
        values: 0.99+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="goodput"}
        values: 0.99+0x50
      - series: llmcanary_slo_objective_ratio{job="probes",instance="a",target="chat",model="m",slo="ttft"}
        values: 0.99+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="bad"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="availability",result="good"}
        values: 1+2x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="bad"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="goodput",result="good"}
        values: 1+2x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="bad"}
        values: 0+0x50
      - series: llmcanary_slo_probes_total{job="probes",instance="a",target="chat",model="m",slo="ttft",result="good"}
        values: 1+2x50
      - series: llmcanary_starved_seconds_total{job="probes",instance="a"}
        values: 0+0x9 30+30x40
      - series: llmcanary_tls_cert_expiry_timestamp_seconds{job="probes",instance="a",target="chat"}
        values: 259800+0x19 7776000+0x30
      - series: up{job="probes",instance="a"}
        values: 1+0x50
    interval: 1m0s
    name: trouble in the canary that lasts
    promql_expr_test:
      - eval_time: 50m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMCanaryReloadFailed",instance="a",job="probes",severity="warning",alertstate="firing"})[51m0s:1m0s]) < 900 or min_over_time(timestamp(ALERTS{alertname="LLMCanaryReloadFailed",instance="a",job="probes",severity="warning",alertstate="firing"})[51m0s:1m0s]) > 900
      - eval_time: 50m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMCanaryReloadFailed",instance="a",job="probes",severity="warning",alertstate="firing"})[51m0s:1m0s]) < 1740 or max_over_time(timestamp(ALERTS{alertname="LLMCanaryReloadFailed",instance="a",job="probes",severity="warning",alertstate="firing"})[51m0s:1m0s]) > 1740
      - eval_time: 50m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMCanaryReloadFailed",instance="a",job="probes",severity="warning",alertstate="firing"})[51m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMCanaryReloadFailed",instance="a",job="probes",severity="warning",alertstate="firing"})[51m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMCanaryReloadFailed",instance="a",job="probes",severity="warning",alertstate="firing"})[51m0s:1m0s]) - 1))
      - eval_time: 50m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMCanaryOTLPFailing",instance="a",job="probes",severity="warning",signal="traces",alertstate="firing"})[51m0s:1m0s]) < 1500 or min_over_time(timestamp(ALERTS{alertname="LLMCanaryOTLPFailing",instance="a",job="probes",severity="warning",signal="traces",alertstate="firing"})[51m0s:1m0s]) > 1500
      - eval_time: 50m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMCanaryOTLPFailing",instance="a",job="probes",severity="warning",signal="traces",alertstate="firing"})[51m0s:1m0s]) < 3000 or max_over_time(timestamp(ALERTS{alertname="LLMCanaryOTLPFailing",instance="a",job="probes",severity="warning",signal="traces",alertstate="firing"})[51m0s:1m0s]) > 3000
      - eval_time: 50m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMCanaryOTLPFailing",instance="a",job="probes",severity="warning",signal="traces",alertstate="firing"})[51m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMCanaryOTLPFailing",instance="a",job="probes",severity="warning",signal="traces",alertstate="firing"})[51m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMCanaryOTLPFailing",instance="a",job="probes",severity="warning",signal="traces",alertstate="firing"})[51m0s:1m0s]) - 1))
      - eval_time: 50m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMCanaryStarved",instance="a",job="probes",severity="warning",alertstate="firing"})[51m0s:1m0s]) < 1200 or min_over_time(timestamp(ALERTS{alertname="LLMCanaryStarved",instance="a",job="probes",severity="warning",alertstate="firing"})[51m0s:1m0s]) > 1200
      - eval_time: 50m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMCanaryStarved",instance="a",job="probes",severity="warning",alertstate="firing"})[51m0s:1m0s]) < 3000 or max_over_time(timestamp(ALERTS{alertname="LLMCanaryStarved",instance="a",job="probes",severity="warning",alertstate="firing"})[51m0s:1m0s]) > 3000
      - eval_time: 50m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMCanaryStarved",instance="a",job="probes",severity="warning",alertstate="firing"})[51m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMCanaryStarved",instance="a",job="probes",severity="warning",alertstate="firing"})[51m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMCanaryStarved",instance="a",job="probes",severity="warning",alertstate="firing"})[51m0s:1m0s]) - 1))
      - eval_time: 50m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryFailing",group="pool",severity="warning",template="pool",alertstate="firing"})[51m0s:1m0s]) < 1800 or min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryFailing",group="pool",severity="warning",template="pool",alertstate="firing"})[51m0s:1m0s]) > 1800
      - eval_time: 50m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryFailing",group="pool",severity="warning",template="pool",alertstate="firing"})[51m0s:1m0s]) < 2340 or max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryFailing",group="pool",severity="warning",template="pool",alertstate="firing"})[51m0s:1m0s]) > 2340
      - eval_time: 50m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryFailing",group="pool",severity="warning",template="pool",alertstate="firing"})[51m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryFailing",group="pool",severity="warning",template="pool",alertstate="firing"})[51m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMDiscoveryFailing",group="pool",severity="warning",template="pool",alertstate="firing"})[51m0s:1m0s]) - 1))
      - eval_time: 50m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",template="pool",alertstate="firing"})[51m0s:1m0s]) < 2520 or min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",template="pool",alertstate="firing"})[51m0s:1m0s]) > 2520
      - eval_time: 50m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",template="pool",alertstate="firing"})[51m0s:1m0s]) < 3000 or max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",template="pool",alertstate="firing"})[51m0s:1m0s]) > 3000
      - eval_time: 50m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",template="pool",alertstate="firing"})[51m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",template="pool",alertstate="firing"})[51m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",template="pool",alertstate="firing"})[51m0s:1m0s]) - 1))
      - eval_time: 50m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryRefusedTargets",group="pool",reason="max_targets",severity="warning",template="pool",alertstate="firing"})[51m0s:1m0s]) < 900 or min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryRefusedTargets",group="pool",reason="max_targets",severity="warning",template="pool",alertstate="firing"})[51m0s:1m0s]) > 900
      - eval_time: 50m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryRefusedTargets",group="pool",reason="max_targets",severity="warning",template="pool",alertstate="firing"})[51m0s:1m0s]) < 3000 or max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryRefusedTargets",group="pool",reason="max_targets",severity="warning",template="pool",alertstate="firing"})[51m0s:1m0s]) > 3000
      - eval_time: 50m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMDiscoveryRefusedTargets",group="pool",reason="max_targets",severity="warning",template="pool",alertstate="firing"})[51m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMDiscoveryRefusedTargets",group="pool",reason="max_targets",severity="warning",template="pool",alertstate="firing"})[51m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMDiscoveryRefusedTargets",group="pool",reason="max_targets",severity="warning",template="pool",alertstate="firing"})[51m0s:1m0s]) - 1))
      - eval_time: 50m0s
        exp_samples: []
        expr: min_over_time(timestamp(ALERTS{alertname="LLMCertificateExpiring",group="chat",severity="warning",target="chat",alertstate="firing"})[51m0s:1m0s]) < 0 or min_over_time(timestamp(ALERTS{alertname="LLMCertificateExpiring",group="chat",severity="warning",target="chat",alertstate="firing"})[51m0s:1m0s]) > 0
      - eval_time: 50m0s
        exp_samples: []
        expr: max_over_time(timestamp(ALERTS{alertname="LLMCertificateExpiring",group="chat",severity="warning",target="chat",alertstate="firing"})[51m0s:1m0s]) < 1740 or max_over_time(timestamp(ALERTS{alertname="LLMCertificateExpiring",group="chat",severity="warning",target="chat",alertstate="firing"})[51m0s:1m0s]) > 1740
      - eval_time: 50m0s
        exp_samples:
          - labels: '{}'
            value: 1
        expr: count(max_over_time(timestamp(ALERTS{alertname="LLMCertificateExpiring",group="chat",severity="warning",target="chat",alertstate="firing"})[51m0s:1m0s]) - min_over_time(timestamp(ALERTS{alertname="LLMCertificateExpiring",group="chat",severity="warning",target="chat",alertstate="firing"})[51m0s:1m0s]) == 60 * (count_over_time(timestamp(ALERTS{alertname="LLMCertificateExpiring",group="chat",severity="warning",target="chat",alertstate="firing"})[51m0s:1m0s]) - 1))
      - eval_time: 50m0s
        exp_samples:
          - labels: '{alertname="LLMCanaryReloadFailed",instance="a",job="probes",severity="warning"}'
            value: 1
          - labels: '{alertname="LLMCanaryOTLPFailing",instance="a",job="probes",severity="warning",signal="traces"}'
            value: 1
          - labels: '{alertname="LLMCanaryStarved",instance="a",job="probes",severity="warning"}'
            value: 1
          - labels: '{alertname="LLMDiscoveryFailing",group="pool",severity="warning",template="pool"}'
            value: 1
          - labels: '{alertname="LLMDiscoveryBelowMinimum",group="pool",severity="critical",template="pool"}'
            value: 1
          - labels: '{alertname="LLMDiscoveryRefusedTargets",group="pool",reason="max_targets",severity="warning",template="pool"}'
            value: 1
          - labels: '{alertname="LLMCertificateExpiring",group="chat",severity="warning",target="chat"}'
            value: 1
        expr: group without (alertstate) (count_over_time(ALERTS{alertstate="firing"}[7d]))
