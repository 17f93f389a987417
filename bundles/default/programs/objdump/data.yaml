# Disassembles and dumps binaries.
names: readelf
effects: read-only
flags: -a -d -D -h -H -l -n -p -r -R -s -S -t -T -x -C -f -V -W -e -M= -j= --dyn-syms --wide --no-show-raw-insn
operands: read...
when: [{operand: '@.*', effects: runs-code}]
