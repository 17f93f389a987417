style: ordered
effects: changes
flags: -l -v -t -z -Z -p -c -q -o -n -j -a -C -h -hh -1 -P= -d=create -x
operands: use text...
when:
  - {flag: -l -v -t -z -Z -h -hh, effects: read-only -changes}
  - {flag: -p -c, operands: read read...}
