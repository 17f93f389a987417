# Finds security faults in Python.
effects: read-only
flags: -r|--recursive -f|--format= -o|--output=write -c|--configfile=use -x|--exclude= -s|--skip= -l -i -q
operands: read...
