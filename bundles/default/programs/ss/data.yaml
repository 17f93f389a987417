# Lists sockets.
effects: read-only
style: lenient abbreviate
flags: -K|--kill:disrupts-system -D|--diag=write -F|--filter=read
