# Node version managers.
names: fnm volta
commands: {ls|list ls-remote|list-remote current which version: read-only, use install uninstall alias pin: changes}
