# Shows the documentation of Ansible's plugins.
effects: read-only
flags: -l|--list -F|--list_files -s|--snippet -t|--type= -j|--json -v --metadata-dump
