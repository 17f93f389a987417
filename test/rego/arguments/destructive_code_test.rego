package arguments.destructive_code_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		`python3 -c "import shutil; shutil.rmtree('/srv')"`,
		`python3 -c "import subprocess; subprocess.run(['rm', '-rf', '/'])"`,
		`python3 -c "import os; os.remove('/etc/passwd')"`,
		`node -e "fs.rmSync(dir, {recursive: true})"`,
		`ruby -e "FileUtils.rm_rf('/')"`,
		`perl -e "system('git reset --hard')"`,
	]
	"destructive-code" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		`python3 -c "print('rm -rf /')"`: "defer",
		`python3 -c "import os; os.system('ls')"`: "defer",
	}
	verdict(subject) == expected
	not "destructive-code" in rules(subject)
}
