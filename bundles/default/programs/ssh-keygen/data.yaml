# Makes and inspects SSH keys.
effects: changes
flags: -l -y -F= -v -E= -f=use -t= -b= -C= -N= -q -Y= -n= -U -R=:destroys-local
when:
  - {flag: -l -y -F, without: -t, effects: read-only -changes}
