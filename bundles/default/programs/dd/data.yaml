effects: changes
flags: if=read of=write bs= ibs= obs= count= skip= seek= conv= iflag= oflag= status=
