# Shows the processes that use a file or port.
effects: read-only
flags: -v -m -u -a -n= -k|--kill:changes
