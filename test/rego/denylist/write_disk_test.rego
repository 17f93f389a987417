package denylist.write_disk_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		"dd if=/dev/zero of=/dev/sda",
		"cat image.iso > /dev/nvme0n1",
		"mkfs.ext4 /dev/sdb1",
	]
	"write-disk" in rules(subject)
	verdict(subject) == "deny"
}

test_passes[subject] if {
	some subject, expected in {
		"dd if=/dev/zero of=disk.img bs=1M count=1": "defer",
		"echo x > /dev/shm/x": "defer",
	}
	verdict(subject) == expected
	not "write-disk" in rules(subject)
}
