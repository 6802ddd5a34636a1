# Prometheus rules for llmcanary. One file suits any config, since its settings are
# read from the metrics. docs/alerts.md explains the design, and how to add an alert.
#
#   llmcanary.targets   who is told, which targets fail, and every page
#   llmcanary.trends    burns, regressions and oddities, over long windows
#   llmcanary.report    the 30-day report
#   llmcanary.canary    trouble in llmcanary itself
#
# Order matters within a group. Most recorded series exist only while something is
# wrong. Counts are compared with halves (> 9.5) because increase() extrapolates.
groups:
  - name: llmcanary.targets
    rules:
      # ---- Who is told ----
      # An alert gets `team` and `group` by a join with target:route or template:route.
      # The join takes the top one, as a restart of Prometheus can leave an old one beside it.

      # What the probers say. The value is a rank, which settles a disagreement. A scrape
      # config that sets `team` has moved the target's own to `exported_team`.
      - record: llmcanary:route:stated
        expr: |
          max by (target, template, team, group) (label_replace(label_replace(
              llmcanary_alert_route or llmcanary_discovery_alert_route
              or on (job, instance) (2 * sgn(llmcanary_probe_interval_seconds{team!=""}) or sgn(llmcanary_probe_interval_seconds)),
            "team", "$1", "exported_team", "(.+)"), "group", "$1", "alert_group", "(.*)"))
      # An exporter without llmcanary_alert_route states no group. A target's template is
      # then the longest that its name begins with.
      - record: llmcanary:route:candidates
        expr: |
          llmcanary:route:stated{group!=""}
          or label_replace((
                40 + label_replace(llmcanary:route:stated{group=""}, "template", "$1", "target", "(.*)")
              or 30 + label_replace(llmcanary:route:stated{group=""}, "template", "$1", "target", "([^/]*/[^/]*/[^/]*)/.*")
              or 20 + label_replace(llmcanary:route:stated{group=""}, "template", "$1", "target", "([^/]*/[^/]*)/.*")
              or 10 + label_replace(llmcanary:route:stated{group=""}, "template", "$1", "target", "([^/]*)/.*")
            ) and on (template) llmcanary_discovery_targets, "group", "$1", "template", "(.*)")
          or on (target) label_replace(llmcanary:route:stated{group=""}, "group", "$1", "target", "(.*)")
      # The first line that has an answer wins. An open page keeps its route, or it would
      # page again; ALERTS alone misses one in Prometheus' first evaluations. In a tie the
      # route stays as it is, and it lasts as long as any alert.
      - record: llmcanary:target:route
        expr: |
          sgn(topk by (target) (1,
            (llmcanary:target:route and on (target) (
              ALERTS{alertname="LLMTargetUnhealthy"} or count by (target) (llmcanary:target:failing) >= llmcanary:target:quorum))
            or on (target) ((0.5 + llmcanary:route:candidates and llmcanary:target:route) or llmcanary:route:candidates{target!=""})
            or on (target) (llmcanary:target:route and on (target) ALERTS{alertname=~"LLM.+"})
          ))
      - record: llmcanary:template:route
        expr: |
          sgn(topk by (template) (1,
            (llmcanary:template:route and on (template) ALERTS{alertname="LLMDiscoveryBelowMinimum"})
            or on (template) llmcanary:route:candidates{target=""}
            or on (template) group by (template, team, group) (llmcanary:target:route{template!=""})
            or on (template) (llmcanary:template:route and on (template) (llmcanary_discovery_targets or ALERTS{alertname=~"LLM.+"}))
            or on (template) label_replace(group by (template) (llmcanary_discovery_targets), "group", "$1", "template", "(.*)")
          ))

      # ---- Probers and templates ----

      # Which probers there are, whatever their job is called. One stays on the list
      # while its scrape fails, or if it was the last. In a job that holds nothing
      # but probers, so does one that has never answered.
      - record: llmcanary:prober:expected
        expr: |
          group by (job, instance) (
              llmcanary_build_info
            or (up == 0 and on (job, instance) last_over_time(llmcanary:prober:expected[1h]))
            or (up == 0 and on (job) llmcanary_build_info
                unless on (job) (up == 1 unless on (job, instance) llmcanary_build_info))
          )
          or on () llmcanary:prober:expected
      - record: llmcanary:prober:down
        expr: llmcanary:prober:expected unless on (job, instance) llmcanary_build_info
      # Probes stay due while the prober is down, but not once the target is removed.
      - record: llmcanary:probes_due:rate
        expr: |
          sum by (job, target) (1 / llmcanary_probe_interval_seconds)
          or (llmcanary:probes_due:rate and on (job) llmcanary:prober:down)
      - record: llmcanary:template:short
        expr: min by (template) (llmcanary_discovery_targets < llmcanary_discovery_min_targets)

      # ---- Replicas: a series is one replica as one prober sees it ----

      # A scrape can land between two rules, so a run is read before the counters that
      # explain it, and a count is zero only if its target was there both before and after.
      - record: llmcanary:failures:run
        expr: llmcanary_consecutive_failures >= 4
      - record: llmcanary:probes:total
        expr: sum without (slo, result) (llmcanary_slo_probes_total{slo="availability"})
      - record: llmcanary:failures:total
        expr: llmcanary_probes_total{outcome!="success"} > 0
      # Confirming probes count towards a run and nothing else, so :total leaves them out.
      - record: llmcanary:failures:with_confirmations
        expr: |
          llmcanary:failures:total + llmcanary_confirmations_total
          or llmcanary:failures:total
          or llmcanary_confirmations_total{outcome!="success"} > 0
      # The failures that are blamed on the canary. All others are the endpoint's.
      - record: llmcanary:failures:ours
        expr: llmcanary:failures:with_confirmations{outcome=~"auth|credentials|quota_exceeded|token_limit"} unless llmcanary_alert_page_on
      - record: llmcanary:our_failures:total
        expr: sum without (outcome) (llmcanary:failures:total and llmcanary:failures:ours)
      - record: llmcanary:our_failures:with_confirmations
        expr: sum without (outcome) (llmcanary:failures:ours)
      - record: llmcanary:endpoint_failures:total
        expr: |
          sum without (outcome) (llmcanary:failures:total unless llmcanary:failures:ours)
          or (0 * llmcanary:probes:total and llmcanary_probe_interval_seconds)
      - record: llmcanary:endpoint_failures:with_confirmations
        expr: |
          sum without (outcome) (llmcanary:failures:with_confirmations unless llmcanary:failures:ours)
          or llmcanary:endpoint_failures:total

      # 1 from a skip on purpose until the next result. Where the gauge is not
      # scraped, it is worked out from the counters.
      - record: llmcanary:rests:total
        expr: llmcanary_probes_skipped_total{reason=~"paused|budget"} > 0 unless llmcanary_resting
      - record: llmcanary:replica:resting
        expr: |
          llmcanary_resting
          or llmcanary:rests:total * 0 and ignoring (reason) idelta(llmcanary:probes:total[5m]) > 0
          or sgn(llmcanary:rests:total) unless idelta(llmcanary:rests:total[5m]) == 0
          or last_over_time(llmcanary:replica:resting[5m]) and llmcanary:rests:total

      # Seconds without a result, once that is three intervals. A target that has had
      # none is as old as our first sight of it.
      - record: llmcanary:first_result:awaited_since
        expr: |
          (llmcanary:first_result:awaited_since or 0 * llmcanary_probe_interval_seconds + time())
          and llmcanary_probe_interval_seconds unless llmcanary_last_probe_timestamp_seconds
      - record: llmcanary:replica:silent_seconds
        expr: |
          timestamp(llmcanary_probe_interval_seconds) - (llmcanary_last_probe_timestamp_seconds or llmcanary:first_result:awaited_since)
            > 3 * llmcanary_probe_interval_seconds
          unless ignoring (reason) llmcanary:replica:resting == 1

      # The run of endpoint failures, once it is four long. It needs no time window, so
      # it works at any interval. A failure on our side starts the count again. A run from
      # before a restart may be ours, so it counts only once the endpoint has failed since.
      - record: llmcanary:endpoint_failures:at_our_last
        expr: |
          (llmcanary:endpoint_failures:with_confirmations unless idelta(llmcanary:our_failures:with_confirmations[5m]) == 0
            or last_over_time(llmcanary:endpoint_failures:at_our_last[5m]) <= llmcanary:endpoint_failures:with_confirmations)
          and llmcanary:our_failures:with_confirmations
      - record: llmcanary:endpoint_failures:run
        expr: |
          (llmcanary:endpoint_failures:with_confirmations - llmcanary:endpoint_failures:at_our_last < llmcanary:failures:run
            or (llmcanary:failures:run and llmcanary:endpoint_failures:with_confirmations > 0)) >= 4
      # Four failures in a row, the last of them ours.
      - record: llmcanary:replica:blind
        expr: |
          llmcanary:failures:run and llmcanary:our_failures:with_confirmations >= 4
          and llmcanary:endpoint_failures:with_confirmations == llmcanary:endpoint_failures:at_our_last

      # A miss is a failure of the endpoint (no slo label) or a success that was too slow
      # (slo="goodput"). Failures are bad for every SLO, so they are taken out of the latter.
      - record: llmcanary:misses:total
        expr: |
          llmcanary:endpoint_failures:total
          or sum without (result) (llmcanary_slo_probes_total{slo="goodput",result="bad"}
            - ignoring (slo) group_left llmcanary_slo_probes_total{slo="availability",result="bad"})
      - record: llmcanary:misses:increase5m
        expr: increase(llmcanary:misses:total[5m]) > 0.5
      - record: llmcanary:misses:increase30m
        expr: increase(llmcanary:misses:total[30m]) > 2.5
      - record: llmcanary:error_budget:ratio
        expr: 1 - max without (slo) (llmcanary_slo_objective_ratio{slo="availability"})
      # The share of probes that miss again and again. What is mostly one run is left
      # out: it is over when it ends, however long it stays in the window.
      - record: llmcanary:recurring_misses:ratio30m
        expr: |
          (llmcanary:misses:increase30m
            unless llmcanary:misses:increase30m < 2.5 * max_over_time(llmcanary:endpoint_failures:run[30m]))
          / ignoring (slo) group_left increase(llmcanary:probes:total[30m])
          > ignoring (slo) group_left 3 * llmcanary:error_budget:ratio

      # What opens an alert: a run, or a fast burn of the error budget that is still going on.
      # An alert that has just closed leaves its misses in the windows, so one more proves nothing.
      - record: llmcanary:replica:failing
        expr: |
          group without (slo) (
              llmcanary:endpoint_failures:run
            or (llmcanary:recurring_misses:ratio30m > ignoring (slo) group_left 6 * llmcanary:error_budget:ratio
                and (llmcanary:misses:increase5m > 1.5 or llmcanary:misses:increase5m unless on (target) (
                  last_over_time(ALERTS{alertname=~"LLM.+Unhealthy"}[30m])
                  unless ALERTS{alertname=~"LLM.+Unhealthy"}))
                and (llmcanary:error_budget:burn1h > 14.4 or llmcanary:error_budget:burn6h > 6 and llmcanary:misses:increase6h > 19.5))
          )
          unless ignoring (reason) llmcanary:replica:resting{reason="paused"} == 1
      # What keeps it open: far less. Where misses are sparse, a quiet spell proves little.
      - record: llmcanary:replica:unrecovered
        expr: |
          group without (slo) (
              llmcanary:replica:failing
            or llmcanary_consecutive_failures > 0
            or llmcanary:misses:increase5m / ignoring (slo) group_left increase(llmcanary:probes:total[5m])
                > ignoring (slo) group_left 3 * llmcanary:error_budget:ratio
            or llmcanary:recurring_misses:ratio30m < 0.25
          )
          unless ignoring (reason) llmcanary:replica:resting{reason="paused"} == 1

      # ---- Targets ----

      # Since when a replica has been failing, and none has been seen to be well.
      - record: llmcanary:target:failing_since
        expr: |
          (llmcanary:target:failing_since or 0 * count without (address) (llmcanary:replica:failing) + time())
          and ignoring (address) llmcanary:replica:failing
          unless ignoring (address) (llmcanary_consecutive_failures == 0 unless llmcanary:replica:failing)
      # A replica that has had no result may be the healthy one. The wait is one interval
      # and a minute, or pods that keep being replaced would put the page off for good.
      - record: llmcanary:replica:unprobed
        expr: |
          llmcanary_probe_interval_seconds
          unless ignoring (reason) (llmcanary_consecutive_failures or llmcanary:replica:resting == 1)
      # A target, as one prober sees it, is in the state that all its probed replicas are in.
      - record: llmcanary:target:failing
        expr: |
          count without (address) (llmcanary:replica:failing)
          >= count without (address) (llmcanary_consecutive_failures)
          unless time() - llmcanary:target:failing_since < 60 + max without (address) (llmcanary:replica:unprobed)
      - record: llmcanary:target:unrecovered
        expr: |
          count without (address) (llmcanary:replica:unrecovered)
          >= count without (address) (llmcanary_consecutive_failures)
      # No news is not a recovery.
      - record: llmcanary:target:not_cleared
        expr: |
          llmcanary:target:unrecovered
          or group without (address) (llmcanary_probe_interval_seconds
            unless ignoring (address, reason) (llmcanary_consecutive_failures or llmcanary:replica:resting{reason="paused"} == 1))
      # The probers that could see an outage of a target with min_probers. One failed
      # scrape takes none off the list.
      - record: llmcanary:target:reporting
        expr: |
          count by (target) (group without (address) (
            last_over_time(llmcanary_alert_min_probers[90s]) * 0
            or (llmcanary_probe_interval_seconds and on (target) llmcanary_alert_min_probers)
          ) unless ignoring (reason) (
            group without (address) (llmcanary:replica:resting{reason="paused"} == 1)
            or count without (address) (llmcanary:replica:blind or llmcanary:replica:silent_seconds > 300)
              >= count without (address) (llmcanary_probe_interval_seconds)
          ))
      # How many probers must agree. Until one has been scraped twice, others may have yet to be.
      - record: llmcanary:target:quorum
        expr: |
          min by (target) (llmcanary_alert_min_probers) < llmcanary:target:reporting
          or (min by (target) (llmcanary_alert_min_probers) unless on (target) count_over_time(llmcanary_alert_min_probers[3m]) > 1)
          or (llmcanary:target:reporting and on (target) llmcanary_alert_min_probers)
          or group by (target) (llmcanary:target:route)
      # Paged targets that have left discovery, which is now short of them.
      - record: llmcanary:target:vanished
        expr: |
          group by (target, template) (llmcanary:target:route and on (target) ALERTS{alertname="LLMTargetUnhealthy"})
          and on (template) llmcanary:template:short
          unless on (target) llmcanary_probe_interval_seconds

      # For annotations: the latest misses by outcome, kept for as long as they matter.
      - record: llmcanary:misses:latest
        expr: |
          sum by (target, address, outcome) (
              (llmcanary:failures:with_confirmations unless last_over_time(llmcanary:failures:with_confirmations[15m] offset 5m))
            or increase(llmcanary:failures:with_confirmations[5m]) > 0
            or (label_replace(llmcanary:misses:increase5m{slo="goodput"}, "outcome", "slow", "", "")
                unless ignoring (slo, outcome) llmcanary:endpoint_failures:run)
          )
          or on (target, address) (llmcanary:misses:latest
            and on (target) (llmcanary_consecutive_failures > 0 or ALERTS{alertname=~"LLM.+"}))
      # For links: the prober with the worst news of each target.
      - record: llmcanary:target:witness
        expr: |
          topk by (target) (1, max by (target, external_url) (
            (3 * llmcanary:replica:failing or 2 * llmcanary:replica:unrecovered or sgn(llmcanary_probe_interval_seconds))
            * on (job, instance) group_left (external_url) topk by (job, instance) (1, llmcanary_build_info)
          ))
          or on (target) (llmcanary:target:witness and on (target) ALERTS{alertname=~"LLM.+"})

      # ---- Alerts about outages ----

      # The only page about a target. Nothing that changes during an outage is a label,
      # or it would page again.
      - alert: LLMTargetUnhealthy
        expr: |
          group by (target) (
              count by (target) (llmcanary:target:failing) >= llmcanary:target:quorum
            or ALERTS{alertname="LLMTargetUnhealthy"} and on (target) (
                  count by (target) (llmcanary:target:not_cleared) >= llmcanary:target:quorum
                or llmcanary:target:vanished
                or (llmcanary:probes_due:rate unless on (target) llmcanary_probe_interval_seconds))
          )
          * on (target) group_left (team, group) topk by (target) (1, llmcanary:target:route)
        keep_firing_for: 10m
        labels: {severity: critical}
        annotations:
          summary: &target_summary >-
            {{ $labels.target }}
            {{ with printf `topk(1, sum by (outcome) (llmcanary:misses:latest{target=%[1]q} unless on (outcome) llmcanary:failures:ours{target=%[1]q})) or on () topk(1, llmcanary:misses:latest{target=%[1]q})` $labels.target | query -}}
            {{ $outcome := . | first | label "outcome" -}}
            {{ if ne $outcome "slow" }}is failing: {{ $outcome }}{{ else }}is too slow
            {{- with printf `topk(1, sum by (slo) (increase(llmcanary_slo_probes_total{target=%q,slo!~"availability|goodput",result="bad"}[30m])))` $labels.target | query }}: {{ . | first | label "slo" }}{{ end }}
            {{- end }}{{ else }}is failing{{ end }}
          description: &seen_by >-
            {{ $seen := printf "llmcanary:target:unrecovered{target=%[1]q} unless ignoring (address) llmcanary:replica:blind{target=%[1]q} or on () llmcanary:target:unrecovered{target=%[1]q}" $labels.target | query | sortByLabel "instance" -}}
            {{ $well := printf "count without (address) (llmcanary_consecutive_failures{target=%[1]q}) unless llmcanary:target:unrecovered{target=%[1]q}" $labels.target | query -}}
            {{ $all := printf "count without (address) (llmcanary_consecutive_failures{target=%q})" $labels.target | query | len -}}
            {{ if not $seen }}It is not being probed, and was not seen to recover.{{ else }}Seen by
            {{ if eq $all 1 }}its only prober{{ else if eq (len $seen) $all }}all {{ $all }} probers{{ else }}{{ len $seen }} of {{ $all }} probers{{ end }}:
            {{- range $i, $prober := $seen }}{{ if $i }},{{ end }} {{ $prober.Labels.instance }}{{ end }}.
            {{- if $well }} Suspect the path from there.{{ end }}{{ end }}
          target_url: &target_url >-
            {{ with printf "llmcanary:target:witness{target=%q}" $labels.target | query -}}
            {{ . | first | label "external_url" }}/targets/?name={{ $labels.target | urlquery }}{{ end }}
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmtargetunhealthy

      # Too few probers agree. It holds back while enough others have begun to fail, so
      # that what is about to page does not warn first.
      - alert: LLMPathUnhealthy
        expr: |
          group by (target) (
              llmcanary:target:failing unless on (target) count by (target) (
                llmcanary:target:failing or min without (address) (llmcanary_consecutive_failures) > 0 < 4
              ) >= llmcanary:target:quorum
            or llmcanary:target:unrecovered and on (target) ALERTS{alertname="LLMPathUnhealthy"}
          )
          * on (target) group_left (team, group) topk by (target) (1, llmcanary:target:route)
          unless on (target) ALERTS{alertname="LLMTargetUnhealthy"}
        keep_firing_for: 10m
        labels: {severity: warning}
        annotations:
          summary: *target_summary
          description: *seen_by
          target_url: *target_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmpathunhealthy

      # If a target paged before it vanished or lost replicas, that page stands for this one.
      - alert: LLMDiscoveryBelowMinimum
        expr: |
          llmcanary:template:short
          * on (template) group_left (team, group) topk by (template) (1, llmcanary:template:route)
          unless on (template) (
            (llmcanary:target:vanished or label_replace(ALERTS{alertname="LLMTargetUnhealthy"}, "template", "$1", "target", "(.*)"))
            unless on (template) ALERTS{alertname="LLMDiscoveryBelowMinimum",alertstate="firing"}
          )
        for: 2m
        keep_firing_for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.template }} has {{ $value }} targets, fewer than its min_targets"
          description: >-
            Models or replicas are gone, so no probe can fail for them.
            {{- range $i, $prober := printf "llmcanary_discovery_targets{template=%q} < llmcanary_discovery_min_targets" $labels.template | query | sortByLabel "instance" }}
            {{- if $i }},{{ else }} Seen by:{{ end }} {{ $prober.Labels.instance }}{{ end }}
          status_url: &template_status_url >-
            {{ with printf "llmcanary_build_info and on (job, instance) bottomk(1, llmcanary_discovery_targets{template=%q})" $labels.template | query -}}
            {{ . | first | label "external_url" }}/{{ end }}
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmdiscoverybelowminimum

      - alert: LLMCanaryDown
        expr: |
          count by (job) (llmcanary:prober:down)
          or on () (absent(llmcanary:prober:expected) and absent(llmcanary_probe_interval_seconds))
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: llmcanary is down{{ with $labels.job }} in job {{ . }}{{ end }}
          description: >-
            An outage could go unseen. No metrics from
            {{- range printf "llmcanary:prober:down{job=%q}" $labels.job | query | sortByLabel "instance" }} {{ .Labels.instance }}{{ else }} any prober{{ end }}.
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmcanarydown

      - alert: LLMReplicaUnhealthy
        expr: |
          group by (target, address) (
              (llmcanary:replica:failing{address!=""} and ignoring (address) llmcanary_consecutive_failures == 0)
            or (llmcanary:replica:unrecovered and on (target, address) ALERTS{alertname="LLMReplicaUnhealthy"})
          )
          * on (target) group_left (team, group) topk by (target) (1, llmcanary:target:route)
          unless on (target) ALERTS{alertname="LLMTargetUnhealthy"}
        keep_firing_for: 10m
        labels: {severity: warning}
        annotations:
          summary: >-
            Replica {{ $labels.address }}
            {{- with printf `llmcanary_replica_info{target=%q,address=%q,pod_namespace!=""}` $labels.target $labels.address | query }}{{ with (first .).Labels }}
            (pod {{ .pod_namespace }}/{{ or .exported_pod .pod }}{{ with or .exported_node .node }} on {{ . }}{{ end }}){{ end }}{{ end }}
            of {{ $labels.target }} is unhealthy
            {{- with printf "topk(1, llmcanary:misses:latest{target=%q,address=%q})" $labels.target $labels.address | query }}: {{ . | first | label "outcome" }}{{ end }}
          description: >-
            Other replicas still answer.
            {{- range $i, $prober := printf `group by (instance) (llmcanary:replica:unrecovered{target=%q,address=%q})` $labels.target $labels.address | query | sortByLabel "instance" }}
            {{- if $i }},{{ else }} Seen by:{{ end }} {{ $prober.Labels.instance }}{{ end }}
          target_url: *target_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmreplicaunhealthy

      # Four in a row at any interval, or four in half an hour.
      - record: llmcanary:replica:fails_on_our_side
        expr: |
          llmcanary:replica:blind
          or (increase(llmcanary:our_failures:total[30m]) > 3.5 and increase(llmcanary:our_failures:total[5m]) > 0)
      - alert: LLMProbeFailsOnOurSide
        expr: |
          group by (target) (llmcanary:replica:fails_on_our_side)
          * on (target) group_left (team, group) topk by (target) (1, llmcanary:target:route)
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: >-
            Probes of {{ $labels.target }} fail on our side
            {{- with printf `topk(1, llmcanary:misses:latest{target=%[1]q} and on (outcome) llmcanary:failures:ours{target=%[1]q})` $labels.target | query }}: {{ . | first | label "outcome" }}{{ end }}
          description: >-
            The canary's key, quota or max_tokens is at fault. The endpoint may be fine, but nothing is checking it.
            {{- range $i, $prober := printf `group by (instance) (llmcanary:replica:fails_on_our_side{target=%q})` $labels.target | query | sortByLabel "instance" }}
            {{- if $i }},{{ else }} Seen by:{{ end }} {{ $prober.Labels.instance }}{{ end }}
          target_url: *target_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmprobefailsonourside

      # ---- Jobs that scrape /probe ----

      # The outcome of the last of four or more failures in a row. The windows suit
      # scrapes every 30 s or less, every minute, and up to every 5 min.
      - record: llmcanary:probe_job:failing
        expr: |
          label_replace(llmcanary_probe_outcome{outcome!="success"}, "team", "$1", "exported_team", "(.+)")
          and on (job, instance) (
              max_over_time(probe_success[2m]) == 0 and count_over_time(probe_success[2m]) >= 4
            or max_over_time(probe_success[5m]) == 0 and count_over_time(probe_success[5m]) >= 4
            or max_over_time(probe_success[20m]) == 0 and count_over_time(probe_success[20m]) >= 4
          )
      - alert: LLMProbeJobFailing
        expr: group by (job, instance, team) (llmcanary:probe_job:failing{outcome!~"auth|credentials|quota_exceeded|token_limit"})
        keep_firing_for: 10m
        labels:
          severity: critical
          group: "{{ $labels.instance }}"
        annotations:
          summary: &probe_job_summary >-
            {{ $labels.instance }} is failing in job {{ $labels.job }}
            {{- with printf "llmcanary:probe_job:failing{job=%q,instance=%q}" $labels.job $labels.instance | query }}: {{ . | first | label "outcome" }}{{ end }}
          description: Four or more scrapes of /probe in a row have found it so.
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmprobejobfailing

      - alert: LLMProbeJobFailsOnOurSide
        expr: group by (job, instance, team) (llmcanary:probe_job:failing{outcome=~"auth|credentials|quota_exceeded|token_limit"})
        keep_firing_for: 10m
        labels:
          severity: warning
          group: "{{ $labels.instance }}"
        annotations:
          summary: *probe_job_summary
          description: The module's key, quota or max_tokens is at fault. The endpoint may be fine, but nothing is checking it.
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmprobejobfailsonourside

  # Long windows cost the most and change slowly, so they are evaluated less often.
  - name: llmcanary.trends
    interval: 2m
    rules:
      # At a few probes a minute a ratio alone means little: a burn takes ten misses.
      - record: llmcanary:error_budget:burn1h
        expr: |
          (increase(llmcanary:misses:total[1h]) > 9.5)
          / ignoring (slo) group_left () (increase(llmcanary:probes:total[1h]) * llmcanary:error_budget:ratio)
      - record: llmcanary:misses:increase6h
        expr: increase(llmcanary:misses:total[6h]) > 9.5
      - record: llmcanary:error_budget:burn6h
        expr: |
          llmcanary:misses:increase6h
          / ignoring (slo) group_left () (increase(llmcanary:probes:total[6h]) * llmcanary:error_budget:ratio)
      - record: llmcanary:recurring_misses:increase6h
        expr: |
          llmcanary:misses:increase6h
          unless llmcanary:misses:increase6h < 2.5 * max_over_time(llmcanary:endpoint_failures:run[6h])

      # It waits, so that what is about to page does not warn first.
      - alert: LLMErrorBudgetBurning
        expr: |
          max by (target) (
            llmcanary:error_budget:burn6h > 3 and llmcanary:recurring_misses:increase6h
            and last_over_time(llmcanary:misses:increase5m[1h])
          )
          * on (target) group_left (team, group) topk by (target) (1, llmcanary:target:route)
          unless on (target) last_over_time(ALERTS{alertname=~"LLM.+Unhealthy"}[6h])
        for: 1h
        keep_firing_for: 10m
        labels: {severity: warning}
        annotations:
          summary: *target_summary
          description: >-
            Too seldom to page, but it spends the error budget {{ printf "%.0f" $value }} times too fast.
            {{- range $i, $prober := printf `group by (instance) (llmcanary:error_budget:burn6h{target=%q} > 3)` $labels.target | query | sortByLabel "instance" }}
            {{- if $i }},{{ else }} Seen by:{{ end }} {{ $prober.Labels.instance }}{{ end }}
          target_url: *target_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmerrorbudgetburning

      # Means need no buckets, and read classic and native histograms alike.
      - record: llmcanary:figure:mean5m
        labels: {figure: ttft}
        expr: |
          sum by (target, model) (rate(llmcanary_ttft_seconds_sum[5m]) or histogram_sum(rate(llmcanary_ttft_seconds[5m])))
          / (sum by (target, model) (rate(llmcanary_ttft_seconds_count[5m]) or histogram_count(rate(llmcanary_ttft_seconds[5m]))) > 0)
      # E2EL stands in where there is no stream. Elsewhere it follows the answer's length.
      - record: llmcanary:figure:mean5m
        labels: {figure: e2el}
        expr: |
          sum by (target, model) (rate(llmcanary_e2el_seconds_sum[5m]) or histogram_sum(rate(llmcanary_e2el_seconds[5m])))
          / (sum by (target, model) (rate(llmcanary_e2el_seconds_count[5m]) or histogram_count(rate(llmcanary_e2el_seconds[5m]))) > 0)
          unless on (target, model) llmcanary:figure:mean5m{figure="ttft"}
      - record: llmcanary:figure:mean5m
        labels: {figure: tpot}
        expr: |
          sum by (target, model) (rate(llmcanary_tpot_seconds_sum[5m]) or histogram_sum(rate(llmcanary_tpot_seconds[5m])))
          / (sum by (target, model) (rate(llmcanary_tpot_seconds_count[5m]) or histogram_count(rate(llmcanary_tpot_seconds[5m]))) > 0)
      - record: llmcanary:figure:mean5m
        labels: {figure: output_tokens}
        expr: |
          sum by (target, model) (rate(llmcanary_output_tokens_sum[5m]) or histogram_sum(rate(llmcanary_output_tokens[5m])))
          / (sum by (target, model) (rate(llmcanary_output_tokens_count[5m]) or histogram_count(rate(llmcanary_output_tokens[5m]))) > 0)
      - record: llmcanary:successes:increase30m
        expr: sum without (outcome) (increase(llmcanary_probes_total{outcome="success"}[30m]))
      # Now against the past day. Medians of the means, so that one outlier moves neither.
      - record: llmcanary:figure:median30m
        expr: |
          quantile_over_time(0.5, llmcanary:figure:mean5m[30m])
          and on (target, model) llmcanary:successes:increase30m > 3.5
      - record: llmcanary:figure:change
        expr: llmcanary:figure:median30m / (quantile_over_time(0.5, llmcanary:figure:mean5m[1d] offset 1h) > 0)
      - record: llmcanary:warnings:ratio30m
        expr: |
          (increase(llmcanary_probe_warnings_total{warning=~"buffered|degenerate_output|unexpected_answer|leaked_markup|cached_response"}[30m]) > 2.5)
          / ignoring (warning) group_left () (llmcanary:successes:increase30m > 0)

      - alert: LLMLatencyRegression
        expr: |
          max by (target, figure) (
            llmcanary:figure:change > on (target) group_left ()
              1 + (min by (target) (llmcanary_alert_slowdown_ratio) or 0.75 * group by (target) (llmcanary:figure:change))
            and (llmcanary:figure:median30m{figure=~"ttft|e2el"} > 0.1 or llmcanary:figure:median30m{figure="tpot"} > 0.01)
          )
          * on (target) group_left (team, group) topk by (target) (1, llmcanary:target:route)
          unless on (target) ALERTS{alertname=~"LLM(Target|Path)Unhealthy"}
          unless on (target) (llmcanary_probe_interval_seconds and on (job, instance) ALERTS{alertname="LLMCanaryStarved"})
        for: 10m
        keep_firing_for: 10m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.target }} has slowed down: {{ $labels.figure }} is {{ printf "%.1f" $value }} times its usual'
          description: The last half hour, against the day before.
          target_url: *target_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmlatencyregression

      - alert: LLMOutputCollapsed
        expr: |
          min by (target) (llmcanary:figure:change{figure="output_tokens"} < 0.5)
          * on (target) group_left (team, group) topk by (target) (1, llmcanary:target:route)
        for: 10m
        keep_firing_for: 10m
        labels: {severity: warning}
        annotations:
          summary: Answers from {{ $labels.target }} have shrunk to {{ humanizePercentage $value }} of their usual length
          description: The last half hour, against the day before.
          target_url: *target_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmoutputcollapsed

      - alert: LLMStreamsBuffered
        expr: |
          max by (target) (llmcanary:warnings:ratio30m{warning="buffered"} > 0.5)
          * on (target) group_left (team, group) topk by (target) (1, llmcanary:target:route)
        keep_firing_for: 10m
        labels: {severity: warning}
        annotations:
          summary: Streams from {{ $labels.target }} arrive buffered
          description: Something on the way holds tokens back and lets them go in clumps.
          target_url: *target_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmstreamsbuffered

      - alert: LLMOutputDegenerate
        expr: |
          max by (target) (llmcanary:warnings:ratio30m{warning="degenerate_output"} > 0.1)
          * on (target) group_left (team, group) topk by (target) (1, llmcanary:target:route)
        keep_firing_for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.target }} streams degenerate output"
          description: Answers loop or repeat one character, though the probes succeed.
          target_url: *target_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmoutputdegenerate

      - alert: LLMAnswerSuspect
        expr: |
          max by (target, warning) (llmcanary:warnings:ratio30m{warning=~"unexpected_answer|leaked_markup|cached_response"} > 0.1)
          * on (target) group_left (team, group) topk by (target) (1, llmcanary:target:route)
        keep_firing_for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Answers from {{ $labels.target }} warn {{ $labels.warning }}"
          description: The probes succeed, but the answer is not what was asked for, holds the model's markup, or came from a cache.
          target_url: *target_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmanswersuspect

      - alert: LLMModelChanged
        expr: |
          max by (target, address) (llmcanary_fingerprint_state{state="changed"} == 1)
          * on (target) group_left (team, group) topk by (target) (1, llmcanary:target:route)
        keep_firing_for: 10m
        labels: {severity: warning}
        annotations:
          summary: The model behind {{ $labels.target }}{{ with $labels.address }} at {{ . }}{{ end }} has changed
          description: It answers the fingerprint's fixed prompts differently, though the probes succeed.
          target_url: *target_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmmodelchanged

      - alert: LLMCertificateExpiring
        expr: |
          min by (target) (llmcanary_tls_cert_expiry_timestamp_seconds - time() < 14 * 86400)
          * on (target) group_left (team, group) topk by (target) (1, llmcanary:target:route)
        keep_firing_for: 10m
        labels: {severity: warning}
        annotations:
          summary: The certificate of {{ $labels.target }} {{ if gt $value 0.0 }}expires in {{ humanizeDuration $value }}{{ else }}has expired{{ end }}
          description: It is the first to expire in the server's chain.
          target_url: *target_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmcertificateexpiring

      # For the report. A conversation is due once, however many turns it has,
      # and a probe that was skipped on purpose counts as made.
      - record: llmcanary:probes_covered:rate
        expr: |
          sum by (target) (
              rate(llmcanary_conversations_total[4m])
            or rate(llmcanary:probes:total[4m])
            or rate(llmcanary_probes_skipped_total{reason=~"paused|budget"}[4m])
          )
      # An hourly series is visible for five minutes only. These are there at any time.
      - record: llmcanary:slo_attainment:ratio30d
        expr: last_over_time(llmcanary:slo_attainment:hourly_ratio30d[2h])
      - record: llmcanary:error_budget_left:ratio30d
        expr: 1 - (1 - llmcanary:slo_attainment:ratio30d) / (1 - max by (target, slo) (llmcanary_slo_objective_ratio))
      - record: llmcanary:coverage:ratio30d
        expr: last_over_time(llmcanary:coverage:hourly_ratio30d[2h])

  # Thirty days are summed from hourly totals: 720 samples a series.
  - name: llmcanary.report
    interval: 1h
    rules:
      - record: llmcanary:slo_probes:increase1h
        expr: sum by (target, slo, result) (increase(llmcanary_slo_probes_total[1h]))
      - record: llmcanary:slo_attainment:hourly_ratio30d
        expr: |
          sum by (target, slo) (sum_over_time(llmcanary:slo_probes:increase1h{result="good"}[30d]))
          / (sum by (target, slo) (sum_over_time(llmcanary:slo_probes:increase1h[30d])) > 0)
      # Both are sampled on one grid, so that an hour in which a target came or went is weighed fairly.
      - record: llmcanary:probes_covered:increase1h
        expr: 120 * sum_over_time(llmcanary:probes_covered:rate[1h:2m])
      - record: llmcanary:probes_due:increase1h
        expr: 120 * sum by (target) (sum_over_time(llmcanary:probes_due:rate[1h:2m]))
      - record: llmcanary:coverage:hourly_ratio30d
        expr: |
          clamp_max(
            sum_over_time(llmcanary:probes_covered:increase1h[30d]) / sum_over_time(llmcanary:probes_due:increase1h[30d]), 1
          )

  - name: llmcanary.canary
    rules:
      - alert: LLMProbesStale
        expr: |
          max by (target) (llmcanary:replica:silent_seconds)
          * on (target) group_left (team, group) topk by (target) (1, llmcanary:target:route)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.target }} has had no result for {{ humanizeDuration $value }}"
          description: It is not resting, so probes are stuck or not being sent.
          target_url: *target_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmprobesstale

      # `for` outlasts the window, so a single hiccup never fires it.
      - alert: LLMProbesSkipped
        expr: |
          max by (target, reason) (
            (rate(llmcanary_probes_skipped_total{reason="local"}[10m])
              or rate(llmcanary_probes_skipped_total{reason=~"in_flight|late"}[10m]) unless on (target) ALERTS{alertname=~"LLM(Target|Path)Unhealthy"})
            * ignoring (reason) group_left llmcanary_probe_interval_seconds > 0.1
          )
          * on (target) group_left (team, group) topk by (target) (1, llmcanary:target:route)
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Probes of {{ $labels.target }} are being skipped: {{ $labels.reason }}"
          description: More than one in ten of those due was not sent.
          target_url: *target_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmprobesskipped

      - alert: LLMDiscoveryFailing
        expr: |
          group by (template) (increase(llmcanary_discovery_failures_total[15m]) > 0)
          * on (template) group_left (team, group) topk by (template) (1, llmcanary:template:route)
          unless on (template) llmcanary:template:short
        for: 20m
        labels: {severity: warning}
        annotations:
          summary: Discovery for {{ $labels.template }} keeps failing
          description: >-
            The last good list is still being probed.
            {{- range $i, $prober := printf "increase(llmcanary_discovery_failures_total{template=%q}[15m]) > 0" $labels.template | query | sortByLabel "instance" }}
            {{- if $i }},{{ else }} Seen by:{{ end }} {{ $prober.Labels.instance }}{{ end }}
          status_url: *template_status_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmdiscoveryfailing

      - alert: LLMDiscoveryRefusedTargets
        expr: |
          max by (template, reason) (llmcanary_discovery_refused_targets > 0)
          * on (template) group_left (team, group) topk by (template) (1, llmcanary:template:route)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.template }} refuses {{ $value }} of the targets it found: {{ $labels.reason }}"
          description: They are not probed.
          status_url: *template_status_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmdiscoveryrefusedtargets

      - alert: LLMCanaryReloadFailed
        expr: min by (job, instance) (llmcanary_config_last_reload_successful) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: llmcanary on {{ $labels.instance }} refused its new config
          description: The old one is still running, but the next restart will fail.
          status_url: &prober_status_url >-
            {{ with printf "llmcanary_build_info{job=%q,instance=%q}" $labels.job $labels.instance | query -}}
            {{ . | first | label "external_url" }}/{{ end }}
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmcanaryreloadfailed

      # A corrupt file is replaced at once, so it shows only in the counter, which then starts at 1.
      - alert: LLMCanaryStorageFailing
        expr: |
          min by (job, instance) (llmcanary_storage_writable) == 0
          or sum by (job, instance) (
            increase(llmcanary_storage_failures_total[15m]) > 0
            or llmcanary_storage_failures_total > 0 unless llmcanary_storage_failures_total offset 15m
            or increase(llmcanary_storage_dropped_probes_total[15m]) > 0)
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: llmcanary on {{ $labels.instance }} has trouble with its storage
          description: Probing goes on, but evidence is being lost or would be at a restart. The status page says why.
          status_url: *prober_status_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmcanarystoragefailing

      - alert: LLMCanaryOTLPFailing
        expr: sum by (job, instance, signal) (increase(llmcanary_otlp_export_failures_total[10m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: llmcanary on {{ $labels.instance }} cannot export {{ $labels.signal }} over OTLP
          description: Probes and /metrics are not affected.
          status_url: *prober_status_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmcanaryotlpfailing

      - alert: LLMCanaryStarved
        expr: max by (job, instance) (rate(llmcanary_starved_seconds_total[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: llmcanary on {{ $labels.instance }} is short of CPU
          description: Its latencies include its own waiting.
          status_url: *prober_status_url
          runbook_url: https://github.com/llmcanary/llmcanary/blob/main/docs/runbooks.md#llmcanarystarved
