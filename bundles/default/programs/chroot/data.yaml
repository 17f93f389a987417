effects: elevates
flags: --userspec= --groups= --skip-chdir
operands: use command
stdin: shell
