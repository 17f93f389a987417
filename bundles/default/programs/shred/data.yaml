names: srm
style: lenient abbreviate
effects: destroys-local
flags: -n|--iterations= -s|--size= --random-source=use
operands: write...
