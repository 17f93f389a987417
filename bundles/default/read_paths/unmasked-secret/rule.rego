package ttw

# METADATA
# title: unmasked-secret
# description: This would print a secret, and this agent's output cannot be masked.
# custom:
#   hint: >-
#     Leave secret files out: --exclude='.env*' for grep, -g '!.env*' for rg, -- . ':!*.env*' for git.
#     `ttw-guard run AGENT` starts the agent with its commands masked.
#   unattended: deny
ask contains rego.metadata.rule() if input.prints_secrets == true
