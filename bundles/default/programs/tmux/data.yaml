# A terminal multiplexer. Formats can run commands and `;` chains them.
flags: -L= -V:read-only
commands:
  list-sessions|ls list-windows|lsw list-panes|lsp has-session|has:
    effects: read-only
    flags: -a -t= -F=
    when: [{min: 1, effects: runs-code}, {flag: -F, value: '(?s).*(#\(|;).*', effects: runs-code}]
  kill-server: disrupts-system
  new-session|new new-window|neww split-window|splitw:
    effects: runs-code
    style: ordered
    flags: -d -h -v -A -s= -n= -t= -c= -x= -y=
    operands: shell-words
  "*": runs-code
