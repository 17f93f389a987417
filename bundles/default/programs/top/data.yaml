# Process viewers.
names: htop btop
effects: read-only
style: lenient
