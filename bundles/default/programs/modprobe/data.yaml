# Kernel modules and swap.
names: rmmod insmod swapoff setenforce
effects: disrupts-system
