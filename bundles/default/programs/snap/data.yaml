# Desktop package managers.
names: flatpak
commands: {list info find search version: read-only, install remove uninstall refresh update: changes}
