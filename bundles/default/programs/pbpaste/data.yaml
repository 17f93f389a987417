# Prints the clipboard, which often holds a password.
names: wl-paste
effects: may-print-secrets
