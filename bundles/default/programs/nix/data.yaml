# Nix. Evaluating a flake runs the project's expressions.
commands:
  build eval fmt: &project {effects: runs-project, when: [{operand: '.*:.*', effects: runs-code}]}
  flake:
    commands: {check show metadata: *project, "*": changes}
  run shell develop: {effects: runs-code, flags: -c|--command=command}
  profile store: changes
