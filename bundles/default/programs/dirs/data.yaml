names: jobs times caller help
effects: read-only
flags: -c -l -p -v -r -s -n -d -m
