route:
  receiver: ticket
  group_by: [alertname, target, template]
  group_wait: 10s
  routes:
    - matchers: [severity="critical"]
      receiver: page

# These notify nobody until you give them a config, such as pagerduty_configs or slack_configs.
receivers:
  - name: page
  - name: ticket
