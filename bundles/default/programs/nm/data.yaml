# Shows the symbols and headers of binaries.
names: size otool c++filt
effects: read-only
flags: -a -A -C|--demangle -D|--dynamic -g -u -U -n -m -l -L -h -v -t -V -S --defined-only --undefined-only
operands: read...
when: [{operand: '@.*', effects: runs-code}]
