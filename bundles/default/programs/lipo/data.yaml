# Universal binaries.
style: single-dash
flags: >
  -info:read-only -detailed_info:read-only -archs:read-only -verify_arch:read-only -create:changes
  -o|-output=write:changes
operands: use...
