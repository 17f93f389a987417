# Looks up the system's databases.
effects: read-only
when: [{first: 'g?shadow', effects: prints-secrets}]
