# A download manager.
effects: downloads changes
flags: -d|--dir=create -o|--out= -x= -s= -c
operands: url...
