# Copies files over SSH.
effects: changes
style: host-paths
flags: -3 -4 -6 -A -B -C -O -p -q -r -T -v -c= -F=use -i=use -J= -l= -o= -P= -S=:runs-code -D=:runs-code -X=
operands: source... destination
when:
  - {flag: -r, recursive: true}
  - {operand: '[^/]+:/((etc|boot|bin|sbin|lib|lib64|usr|var/lib)(/.*)?)?', first: '[^:]*', effects: disrupts-system}
