# Changes DNS records.
effects: changes
stdin: code
flags: -k=use -l:destroys-remote -v -d
