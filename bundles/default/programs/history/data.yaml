flags: -c -d= -p -s -a=write -w=write -n=use -r=read
