names: plocate mlocate
style: lenient
effects: read-only
