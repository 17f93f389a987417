# Shows the machine's name, or sets it.
effects: read-only
flags: -f|--fqdn -s|--short -d|--domain -i|--ip-address -I|--all-ip-addresses -A|--all-fqdns -a
when: [{min: 1, effects: changes}]
