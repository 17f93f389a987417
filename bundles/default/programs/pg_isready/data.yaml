# Checks that PostgreSQL answers.
effects: read-only
style: lenient
