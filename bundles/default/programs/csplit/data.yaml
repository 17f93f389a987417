style: lenient abbreviate
effects: changes
flags: -f|--prefix=create -b|--suffix-format= -n|--digits=
operands: read text...
