# Formats or wipes a device, or an image file.
names: mkfs.* mke2fs mkswap mkdosfs mkntfs newfs newfs_* blkdiscard
effects: changes
flags: -t|--type= -L= -n= -b= -F -f -q
when: [{other-operand: '.*\.(img|raw|iso)', effects: writes-disk}]
