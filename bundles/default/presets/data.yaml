# What each preset allows. A command is allowed when all of its effects are listed.
read:
  effects: [read-only]
edit:
  effects: [read-only, edits]
develop: &develop
  effects: [read-only, edits, runs-project]
  # Setting these would otherwise rule out allow. They give no power that running a script does not.
  variables: [PYTHONPATH, PYTHONWARNINGS]
# And, in the sandbox, what the rules in box/ add.
contained: *develop
