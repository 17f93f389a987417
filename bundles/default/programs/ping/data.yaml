# Probes a host.
names: ping6 traceroute traceroute6 tracepath
effects: read-only
flags: -c= -i= -W= -w= -t= -s= -m= -I= -q -n -4 -6 -v
when: [{other-operand: 'localhost|127\.0\.0\.1|::1', effects: downloads}]
