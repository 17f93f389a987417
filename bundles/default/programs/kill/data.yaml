effects: changes
style: single-dash numeric lenient
flags: -s= -n= -l|-L:-changes,read-only
