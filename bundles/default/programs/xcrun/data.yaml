# Finds or runs an Xcode tool.
style: ordered
effects: read-only
flags: --sdk= --show-sdk-path --show-sdk-version -f|--find=
operands: command
