names: ulimit
effects: read-only
flags: -S -H -a -c -d -e -f -i -l -m -n -p -q -r -s -t -u -v -x
when:
  - {min: 1, effects: changes}
