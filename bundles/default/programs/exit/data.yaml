names: return break continue shift let
style: no-flags
effects: read-only
