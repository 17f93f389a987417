# RPM package managers.
names: yum microdnf zypper
flags: -y -q --installed --available --all
commands:
  list search info provides repolist repoquery check-update deplist: read-only
  install update upgrade remove erase autoremove clean: changes
