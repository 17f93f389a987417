# The client of Redis and Valkey.
names: valkey-cli keydb-cli
style: ordered
stdin: code
flags: >
  -h= -p= -n= -a|--pass= -u= -s= --user= --tls --cacert=use --cert=use --key=use -c -r= -i= --raw --no-raw --csv --json
  --no-auth-warning --scan:read-only --pattern= --bigkeys:read-only --stat:read-only --latency:read-only
  --rdb=write:changes --eval=use:changes --pipe:changes -x:changes
when:
  - {flag: -h, other: 'localhost|127\.0\.0\.1|::1|[\w-]+', effects: downloads}
  - {flag: -u, other: '\w+://([^/]*@)?(localhost|127\.0\.0\.1|::1|[\w-]+)(:\d+)?(/\d*)?', effects: downloads}
  - first: >-
      (?i)PING|ECHO|INFO|DBSIZE|TIME|ROLE|LASTSAVE|KEYS|SCAN|TYPE|P?TTL|EXISTS|RANDOMKEY|M?GET|GETRANGE|STRLEN|OBJECT
    effects: read-only
  - first: >-
      (?i)H(M?GET|GETALL|KEYS|VALS|LEN|EXISTS|SCAN)|L(RANGE|LEN|INDEX)|S(MEMBERS|CARD|ISMEMBER|SCAN)
    effects: read-only
  - {first: '(?i)X(LEN|RANGE|REVRANGE|INFO)', effects: read-only}
  - {first: '(?i)Z(CARD|COUNT|SCORE|SCAN|(REV)?RANK|(REV)?RANGE(BYSCORE)?)', effects: read-only}
  - {first: '(?i)FLUSHALL|FLUSHDB|DEL|UNLINK|SWAPDB', effects: destroys-remote}
  - {first: '(?i)SHUTDOWN|DEBUG|REPLICAOF|SLAVEOF|FAILOVER', effects: disrupts-system}
  - {first: '(?i)CONFIG|CLUSTER|SCRIPT|FUNCTION', operand: '(?i)SET|REWRITE|RESET|FLUSH', effects: disrupts-system}
