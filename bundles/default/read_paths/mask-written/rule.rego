package ttw

# METADATA
# title: mask-written
# description: The text holds a mask that stood for a secret, so writing it would destroy the real value.
# custom:
#   hint: Edit only the other lines, or refer to the secret by its variable's name.
deny contains rego.metadata.rule() if input.masks
