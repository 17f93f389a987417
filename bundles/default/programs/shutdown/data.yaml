# Stops the machine.
names: reboot halt poweroff telinit init kexec
effects: disrupts-system
