style: abbreviate assignments
effects: elevates
flags: >
  -A|--askpass -b|--background -B|--bell -E|--preserve-env=? -e|--edit -H|--set-home -i|--login -K|--remove-timestamp
  -k|--reset-timestamp -l|--list -n|--non-interactive -N|--no-update -P|--preserve-groups -S|--stdin -s|--shell
  -v|--validate -V|--version -C|--close-from= -D|--chdir=chdir -g|--group= -h|--host= -p|--prompt= -R|--chroot=
  -r|--role= -t|--type= -T|--command-timeout= -U|--other-user= -u|--user=
operands: command
when:
  - {flag: -i -s, stdin: shell}
  - {flag: -e, operands: edit...}
