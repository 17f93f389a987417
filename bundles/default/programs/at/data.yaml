names: batch
effects: changes
flags: -f=script -q= -t= -m -M -v
stdin: shell
