# Controls a System V service.
flags: --status-all:read-only
when:
  - {first: '[\w@.-]+', operand: status, min: 2, max: 2, effects: read-only}
  - {first: status, effects: changes}
  - {operand: stop|force-stop, effects: disrupts-system}
