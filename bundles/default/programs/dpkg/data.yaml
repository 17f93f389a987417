# Debian's package database.
names: dpkg-query
flags: >
  -l|--list:read-only -L|--listfiles:read-only -s|--status:read-only -S|--search:read-only -W|--show:read-only
  -c|--contents:read-only -I|--info:read-only --get-selections:read-only --print-architecture:read-only
  --compare-versions:read-only -f|--showformat= -i|--install:changes -r|--remove:changes -P|--purge:changes
