# Their languages are not bash, but a plain command reads the same.
names: csh tcsh nu elvish xonsh
style: ordered
effects: runs-code
flags: -c|--command|--commands=shell -C|--init-command=shell -l|--login -i|--interactive -f -e -N|--no-config
operands: script text...
stdin: shell
