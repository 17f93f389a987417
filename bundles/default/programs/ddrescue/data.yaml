effects: changes
style: lenient
flags: -b= -c= -r= -s= -i= -o=
operands: source write write
