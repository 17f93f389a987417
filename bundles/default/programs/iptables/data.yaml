# The Linux firewall.
names: ip6tables iptables-legacy iptables-nft
flags: >
  -L|--list:read-only -S|--list-rules:read-only -n -v --line-numbers -t|--table= -A|--append=:changes
  -I|--insert=:changes -F|--flush:disrupts-system -X|--delete-chain:disrupts-system -D|--delete=:disrupts-system
  -P|--policy=:disrupts-system
