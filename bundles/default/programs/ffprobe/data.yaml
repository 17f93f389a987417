# Describes media files.
names: mediainfo pdfinfo afinfo
effects: read-only
style: single-dash
flags: -v|-loglevel= -hide_banner -show_format -show_streams -show_entries= -select_streams= -of|-print_format= -i=read
operands: read...
when: [{operand: '\w+:.*', effects: downloads}, {flag: -i, value: '\w+:.*', effects: downloads}]
