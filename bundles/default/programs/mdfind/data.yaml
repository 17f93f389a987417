# Spotlight queries.
names: mdls
effects: read-only
style: single-dash lenient
