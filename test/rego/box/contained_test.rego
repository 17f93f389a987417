package box.contained_test

import data.ttw_test.rules_in
import data.ttw_test.verdict_in

context := {"preset": "contained", "box": "inside", "snapshot": true}

test_catches[subject] if {
	some subject in [
		"tidyup --all",
		"python3 -c 'print(1)'",
		"LD_PRELOAD=x.so make",
		"npm install left-pad",
		"rm -rf build",
		`rm -rf "$DIR"`,
		`rm -rf "${DIR:?}"/* "$DIR/build"`,
		"$TOOL run",
		"git checkout -- notes.md",
		"git branch -D old",
		"git stash drop",
		"python3 -c 'import shutil; shutil.rmtree(p)'",
	]
	"contained" in rules_in(context, subject)
	verdict_in(context, subject) == "allow"
}

test_passes[subject] if {
	some subject, expected in {
		"git reset --hard": "deny",
		"cat .env": "deny",
		"rm -rf ~/Documents": "deny",
		"echo / | xargs rm -rf": "deny",
		"git reflog expire --all": "ask",
		"git stash clear": "ask",
		`find . -name x -exec sh -c 'rm -rf "$D"/*' \;`: "ask",
		`rm -rf "${A}/$B"/*`: "ask",
		"rm -rf $DIR/../etc": "ask",
		"dropdb app": "ask",
		`rm -rf "/tmp/$DIR"`: "ask",
		"cd /tmp/other && git checkout -- notes.md": "ask",
		`python3 -c 'import shutil; shutil.rmtree("/")'`: "ask",
		"printenv": "ask",
		"echo 'unclosed": "ask",
		`python3 -c 'import os; os.system("git push --force x")'`: "ask",
	}
	verdict_in(context, subject) == expected
}

test_needs_the_box_and_a_snapshot[without] if {
	some without in ["box", "snapshot", "preset"]
	verdict_in(object.remove(context, [without]), "tidyup --all") == "defer"
	verdict_in(object.remove(context, [without]), "$TOOL run") == "ask"
}

test_leaves_out_what_no_snapshot_holds if {
	action := {"kind": "file", "op": "delete", "recursive": true, "path": "/home/user/project/video", "unsaved": "large"}
	not "contained" in rules_in(context, action)
}

test_leaves_out_tracked_edits_in_a_build_folder if {
	action := {"kind": "file", "op": "delete", "path": "/home/user/project/vendor/a.go", "unsaved": "generated"}
	"contained" in rules_in(context, action)
	not "contained" in rules_in(context, object.union(action, {"tracked": true, "changed": true}))
}
