# Sets the clipboard.
names: wl-copy xclip xsel
effects: changes
