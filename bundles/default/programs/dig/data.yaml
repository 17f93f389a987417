# Looks up names.
names: host nslookup drill whois
effects: read-only
flags: -x= -t= -p= -c= -q= -4 -6 -a -v -f=upload:downloads
when: [{operand: '(?i)[ai]xfr(=.*)?', effects: downloads}]
