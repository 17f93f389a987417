# A ttw policy. Edits take effect at once; `ttw-guard status` names any problem.

# Commands, by their leading words. Deny beats ask, and ask beats allow.
allow:
  - make test

ask:
  - make migrate

deny:
  - command: make deploy
    reason: Deploys go through CI.
    hint: Open a pull request.

# Files that an agent may use, but never show, copy or send.
secret_paths:
  - "*.tfvars"

# preset: edit                  # read, edit, develop or contained
# read_paths: [~/notes]         # readable without a prompt
# sites:
#   allow: [docs.example.com]
#   deny: ["*.bank.example"]
# rules: {elevate: deny}        # a built-in rule by its id: off, audit, allow, defer, ask or deny
