# Looks up the system's databases.
effects: read-only
when:
  - {first: 'g?shadow', effects: prints-secrets}
  - {first: 'a?hosts.*', other-operand: 'a?hosts.*|[\w-]+', effects: downloads}
