# MongoDB's shell.
names: mongo
effects: runs-code
stdin: code
flags: --eval=code -f|--file=script --host= --port= -u|--username= -p|--password= --authenticationDatabase= --quiet
