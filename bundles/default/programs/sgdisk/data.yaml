# A partition editor driven by flags.
flags: >
  -p|--print:read-only -Z|--zap-all:writes-disk -z|--zap:writes-disk -o|--clear:writes-disk -n|--new=:writes-disk
  -d|--delete=:writes-disk
