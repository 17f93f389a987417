package undo_test

import "testing"

func TestNoAllowRestsOnASnapshotThatIsNotThere(t *testing.T) {
	u := newUser(t, `{"preset": "edit", "undo": {"maxFileMB": 1, "maxSizeMB": 2}}`)
	u.sh("truncate -s 2M data/big.db; touch node_modules/x")
	u.notAllowed(u.askBash("rm data/big.db"), "^exit 0")
	u.notAllowed(u.askBash("echo > node_modules/x"), "^exit 0")
	u.match(u.askBash("rm data/app.db"), `"allow"`)
	if u.sh("cp --reflink=always data/big.db ~/clone 2>&1 || true") != "" { // a clone keeps a file of any size
		u.match(u.Run("ttw-guard", "status").String(), "warning +undo has no copy of data/big.db")
	}

	u.sh("truncate -s 1M 1 2 3")
	u.notAllowed(u.askBash("rm data/app.db"), "cannot be undone.*too large.*undo.exclude")
	u.match(u.askBash("touch fresh"), `"allow"`)
	u.match(u.Run("ttw-guard", "status").String(), "^exit 1.*too large")
	u.match(u.Run("ttw-guard", "check", "rm data/app.db").String(), "^exit 3")

	u.Write("~/.ttw/config.json", `{"preset": "edit"}`)
	u.match(u.askBash("rm data/app.db"), `"allow"`)
	u.sh("cd ~/.ttw/undo/*/mirror/..; ln -sf /dev/full journal.jsonl")
	u.notAllowed(u.askBash("rm data/app.db"), "cannot be undone.*no space left")

	u.Write("~/.ttw/config.json", `{"preset": "edit", "undo": {"enabled": false}}`)
	u.notAllowed(u.askBash("rm data/app.db"), "^exit 0")
}
