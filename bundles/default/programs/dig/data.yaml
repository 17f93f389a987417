# Looks up names.
names: host nslookup drill whois
# A name that is looked up reaches whoever owns its domain, so it can carry data out.
effects: downloads
flags: -x= -t= -p= -c= -q= -4 -6 -a -v -f=upload
