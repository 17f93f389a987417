# Checks and queries Prometheus.
commands:
  check: {effects: read-only, operands: text read...}
  test: {effects: read-only, operands: text read...}
  query: downloads
