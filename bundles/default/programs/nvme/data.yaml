commands: {list id-ctrl id-ns smart-log: read-only, format sanitize delete-ns write write-zeroes: writes-disk}
