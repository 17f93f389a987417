# Builds Kubernetes manifests. Plugins and Helm charts are off unless a flag turns them on.
commands:
  build:
    effects: read-only
    flags: -o|--output=write
    when: [{operand: '.*(://|github\.com|@).*', effects: downloads}]
  version: read-only
  edit create localize: changes
