# The routing and neighbour tables.
names: arp
effects: read-only
flags: -n -e -v -a -4 -6
when:
  - {min: 1, effects: changes}
  - {first: del|delete|flush, effects: disrupts-system}
