# Shows Ansible's settings.
flags: -c|--config=read -t|--type= -f|--format= --only-changed --disabled -v
commands: {list dump view init validate: read-only}
