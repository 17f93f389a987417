# macOS configuration profiles.
style: single-dash
flags: -type= -user= -all -verbose -identifier= -output=write
commands: {list show status validate version help: read-only, remove: disrupts-system}
