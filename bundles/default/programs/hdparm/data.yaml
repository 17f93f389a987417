effects: changes
flags: --security-erase|--security-erase-enhanced=:writes-disk --write-sector|--trim-sector-ranges=:writes-disk
