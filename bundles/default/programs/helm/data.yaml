# Helm, the Kubernetes package manager.
flags: >
  -h|--help:dry-run -n|--namespace= --kube-context= --kubeconfig=use --debug --kube-apiserver=:downloads
  --kube-token= --registry-config=use --repository-config=use --post-renderer=:runs-code
when:
  - {flag: --kubeconfig, other: '.*/\.kube/.*|/etc/.*', effects: runs-project}
x-query: &query {effects: read-only, style: lenient}
x-values: &values >
  -f|--values=read --set= --set-string= --set-json= --set-file=named --version= --repo=:downloads
  --dependency-update:changes
x-dry-run: &dry-run
  - &rehearsal {flag: --dry-run, effects: dry-run}
  - &no-rehearsal {flag: --dry-run, value: none|false, effects: -dry-run}
commands:
  list|ls history|hist search version env verify completion help: *query
  status: # these formats hold the release's values and manifests
    effects: read-only
    style: lenient
    flags: -o|--output=
    when: [{flag: --output --debug, effects: may-print-secrets}]
  show|inspect lint template:
    effects: read-only
    style: lenient
    flags: [*values, --output-dir=write]
    operands: read...
    when:
      - {operand: '.*://.*', effects: downloads}
      - {flag: --values, value: '.*(://|,).*', effects: downloads}
      - {flag: --set-file, value: '.*(://|,).*', effects: downloads}
  get:
    commands: {notes metadata hooks: *query, values manifest all: may-print-secrets}
  repo:
    commands: {list|ls: *query, add update|up remove|rm index: changes}
  dependency|dep|dependencies:
    commands: {list|ls: *query, build update|up: changes}
  plugin:
    commands: {list|ls: *query, install update uninstall|remove|rm: changes}
  install upgrade:
    effects: changes
    flags: >
      -f|--values=use --set= --set-string= --version= --dry-run=? -i|--install --wait --atomic --timeout=
      --create-namespace -g|--generate-name --reuse-values --force:destroys-remote --reset-values:destroys-remote
    when:
      - *rehearsal
      - *no-rehearsal
      - {operand: '.*://.*', effects: runs-code}
      - {flag: --values --reuse-values --debug, effects: may-print-secrets} # a dry run prints the rendered Secrets
  uninstall|delete|del|un rollback: {effects: destroys-remote, flags: '--dry-run=? --keep-history', when: *dry-run}
  push: publishes
  create package pull|fetch registry test: changes
