# Shows the architecture; on macOS it also runs a command under one.
effects: read-only
style: single-dash ordered
flags: -arm64 -arm64e -x86_64 -x86_64h -i386 -32 -64 -arch= -c -h -d= -e=:runs-code
operands: command
