names: pkexec run0
effects: elevates
flags: -n -s -L -C= -a= -u|--user= -g|--group= -D|--chdir=chdir
operands: command
stdin: shell
