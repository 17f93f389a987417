# Kubernetes, and OpenShift's superset of its client.
names: oc kubecolor
flags: >
  -h|--help:dry-run -n|--namespace= --context= --cluster= --user= --kubeconfig=use --as= --as-group= --token=
  -s|--server=:downloads --request-timeout= --insecure-skip-tls-verify --certificate-authority=use
  --client-certificate=use --client-key=use -v|--v= --cache-dir=write --log-file=write --profile=:changes
  --profile-output=write --kuberc=use:runs-code -o|--output= -A|--all-namespaces -l|--selector=
when:
  - {flag: -v, other: '[0-6]', effects: may-print-secrets} # higher levels log headers and bodies
  # A kubeconfig can name a program to run for credentials.
  - {flag: --kubeconfig, other: '.*/\.kube/.*|/etc/.*', effects: runs-project}
  - flag: --output
    value: '(go-template-file|jsonpath-file|custom-columns-file|templatefile).*'
    effects: may-print-secrets
x-query: &query {effects: read-only, style: lenient}
x-change: &change
  effects: changes
  flags: &change-flags -f|--filename=use -k|--kustomize= --dry-run=? --all --force --grace-period= --image= --replicas=
  when: &dry-run
    - {flag: --dry-run, value: client|server, effects: dry-run}
    - {flag: --dry-run, other: client|server, effects: -dry-run}
    - {flag: -f, value: '.*://.*', effects: runs-code}
    - {flag: --output, other: name, effects: may-print-secrets} # a dry run prints what it was given
commands:
  logs top explain version api-resources api-versions events options completion help: *query
  describe: # it hides a Secret's values, but for a service account's token
    effects: read-only
    style: lenient
    when: [{operand: &secrets '(?i)(.*,)?secrets?([,./].*)?', effects: may-print-secrets}]
  status projects: *query
  get:
    effects: read-only
    style: lenient
    flags: --raw= --template= -f|--filename=use:may-print-secrets -k|--kustomize=:may-print-secrets
    when:
      - {flag: --output, other: name|wide, operand: *secrets, effects: prints-secrets}
      - {flag: --template, operand: *secrets, effects: prints-secrets}
      - {flag: --raw, value: .*/secrets.*, effects: prints-secrets}
      - {flag: --raw, value: '.*(/proxy|/exec|%).*', effects: changes}
  diff:
    effects: read-only
    flags: -f|--filename=read -k|--kustomize= -R|--recursive --server-side
    when: [{flag: -f -k, value: '.*://.*', effects: downloads}]
  kustomize:
    effects: read-only
    flags: -o|--output=write
    when: [{operand: '.*(://|github\.com|@).*', effects: downloads}]
  cluster-info:
    effects: read-only
    commands:
      dump: {effects: may-print-secrets, flags: --output-directory=write --namespaces=}
  whoami: {effects: read-only, flags: -t|--show-token:prints-secrets}
  auth:
    commands: {can-i whoami: *query, reconcile: changes}
  config:
    commands:
      view: {effects: read-only, flags: --minify --merge --raw:prints-secrets --flatten:prints-secrets}
      current-context get-*: *query
      use-context|use set set-* unset rename-context delete-*: changes
  rollout:
    commands: {status history: *query, restart undo pause resume: *change}
  plugin:
    commands: {list: *query}
  apply:
    effects: changes
    flags: [*change-flags, --prune:destroys-remote --server-side -R|--recursive]
    when: *dry-run
  replace: {effects: changes, flags: -f|--filename=use --force:destroys-remote}
  create:
    effects: changes
    flags: [*change-flags, --from-file=:may-print-secrets --from-env-file=use --from-literal=]
    when: [{first: token, effects: prints-secrets}]
  scale:
    effects: changes
    flags: *change-flags
    when: [{flag: --replicas, value: '0', effects: disrupts-system}]
  delete: {effects: destroys-remote, flags: *change-flags, when: *dry-run}
  drain: {effects: disrupts-system, flags: *change-flags, when: *dry-run}
  cordon: disrupts-system
  taint: {effects: changes, when: [{operand: '.*:NoExecute', effects: disrupts-system}]}
  exec rsh:
    effects: changes
    flags: -i|--stdin -t|--tty -q|--quiet -c|--container=
    operands: text command
    remote: true
  cp: {effects: changes, style: host-paths, flags: -c|--container=, operands: source destination}
  patch edit label annotate set expose run autoscale uncordon attach debug port-forward proxy certificate: changes
