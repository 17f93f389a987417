names: mailx mutt neomutt
effects: changes
flags: -s= -A|--attach=upload -a=upload
