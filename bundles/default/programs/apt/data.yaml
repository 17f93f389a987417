# Debian's package tools.
names: apt-get aptitude
flags: >
  -y|--yes -q|--quiet -s|--simulate|--dry-run:dry-run --no-install-recommends -o|--option=:runs-code
  -c|--config-file=:runs-code
commands:
  list search show policy depends rdepends showsrc changelog why: {effects: read-only, style: lenient}
  install update upgrade full-upgrade dist-upgrade remove purge autoremove clean autoclean: changes
