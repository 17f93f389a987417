effects: read-only
flags: -f -n -p=set
