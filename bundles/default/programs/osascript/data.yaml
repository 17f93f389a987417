# Runs AppleScript.
effects: runs-code
flags: -e=code -l=
