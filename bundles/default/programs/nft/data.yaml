# The Linux firewall. Its words are joined into a script.
commands:
  list: {effects: read-only, when: [{operand: '(?s).*[;\n].*', effects: changes}]}
  flush delete destroy: disrupts-system
