flags: --home= -h|--help
effects: read-only
commands:
  check input status version log replay suggest help completion:
    style: lenient
    effects: read-only
    flags: --cwd= --permission-mode= --preset= --policy=list
  init fixtures bundle: {style: lenient, effects: changes}
  # hook would write a record in an agent's name.
  hook: {style: lenient, effects: changes}
  trust allow-once pause install uninstall serve stop: {style: lenient, effects: loosens-guard}
