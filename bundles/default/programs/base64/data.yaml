names: base32 basenc
style: lenient abbreviate
effects: read-only
# The BSD program names its input and output by flags; GNU's -i takes no value, but the next word is then its file.
flags: -w|--wrap= -b|--break= -i|--input=read -o|--output=write
operands: read...
