# Lists logical volumes.
names: vgs pvs lvdisplay vgdisplay pvdisplay
effects: read-only
flags: -a -v -o= --units= --noheadings
