# Installs a public key on a host.
effects: changes
flags: -i=use -p= -o=
