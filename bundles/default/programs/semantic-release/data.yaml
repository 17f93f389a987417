# Tools whose whole job is to release.
names: release-it np
effects: publishes
flags: '-d|--dry-run:runs-project,-publishes'
