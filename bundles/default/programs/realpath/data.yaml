names: readlink greadlink
style: lenient
effects: read-only
