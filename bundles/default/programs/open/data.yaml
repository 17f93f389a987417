# Opens files and addresses in desktop applications.
names: xdg-open
effects: runs-code
