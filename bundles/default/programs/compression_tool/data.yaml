# Compresses with Apple's codecs, to standard output unless told otherwise.
effects: read-only
style: single-dash
flags: -encode -decode -a= -A= -b= -t= -v -h -i=read -o=write
