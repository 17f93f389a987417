style: abbreviate
effects: changes
flags: >
  -p|--strip= -i|--input=read -o|--output=write -r|--reject-file=write -d|--directory=chdir -F|--fuzz=
  -R|--reverse -N|--forward -f|--force -t|--batch -s|--silent -u|--unified -b|--backup -l|--ignore-whitespace
  -E|--remove-empty-files --verbose --no-backup-if-mismatch --dry-run:dry-run
operands: edit read
