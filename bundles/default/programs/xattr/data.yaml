# Extended attributes.
effects: read-only
flags: -l -p -r -s -v -x -w:changes -d:changes -c:changes
