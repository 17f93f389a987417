names: ltrace
effects: runs-code
flags: -o|--output=write -e= -p|--attach= -s= -u= -E= -P= -a= -I= -S= -f -c -t -T -r -v -x -y -q
operands: command
