# Homebrew.
flags: >
  -h|--help:dry-run -v|--verbose -q|--quiet -d|--debug --version --prefix --cellar --cache --repo|--repository
  --caskroom --env
x-query: &query
  effects: read-only
  style: lenient abbreviate
  flags: --github:changes
  # A formula given as a file or an address is Ruby that gets loaded.
  when: [{operand: '.*\.rb|.*://.*', effects: runs-code}]
commands:
  list|ls info|abv search desc deps uses leaves outdated missing options cat log config doctor|dr: *query
  commands command formulae casks tap-info shellenv help linkage livecheck which-formula: *query
  tap: {effects: read-only, when: [{min: 1, effects: changes}]}
  analytics developer completions:
    effects: read-only
    commands: {state: read-only, "*": changes}
  services:
    effects: read-only
    flags: --json --all
    commands: {list|ls info: read-only, start run restart stop kill cleanup: changes}
  cleanup autoremove link|ln unlink upgrade: {effects: changes, flags: -n|--dry-run:dry-run}
  install reinstall uninstall|remove|rm update|up untap pin unpin fetch bundle edit create home: changes
when:
  - {flag: --prefix --cellar --cache --repository --caskroom --env, effects: read-only}
