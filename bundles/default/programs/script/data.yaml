# Records a terminal session.
effects: read-only
style: ordered
flags: -q|--quiet -a|--append -e|--return -F -f|--flush -k -r -d -p:changes -c|--command=shell
operands: write command
when: [{max: 1, without: -c -p, effects: runs-code}, {max: 0, effects: changes}]
