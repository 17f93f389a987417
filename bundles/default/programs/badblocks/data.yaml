effects: changes
flags: -w:writes-disk -n -s -v -f -b= -c= -p= -t= -o=write
