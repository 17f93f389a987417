names: trash-put
style: lenient
effects: changes
operands: delete...
