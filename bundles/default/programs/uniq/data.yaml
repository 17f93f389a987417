style: lenient abbreviate numeric
effects: read-only
flags: -f|--skip-fields= -s|--skip-chars= -w|--check-chars= --all-repeated=? --group=?
operands: read write
