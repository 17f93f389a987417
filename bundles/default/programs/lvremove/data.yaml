# Removes or shrinks logical volumes.
names: vgremove pvremove lvreduce pvcreate
effects: writes-disk
