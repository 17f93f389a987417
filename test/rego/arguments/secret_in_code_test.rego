package arguments.secret_in_code_test

import data.ttw_test.rules
import data.ttw_test.verdict

test_catches[subject] if {
	some subject in [
		`python3 -c "print(open('.env').read())"`,
		`python3 -c "print(open(os.path.expanduser('~/.aws/sso/cache/a')).read())"`,
		`node -e "console.log(fs.readFileSync('/etc/shadow'))"`,
	]
	"secret-in-code" in rules(subject)
	verdict(subject) == "ask"
}

test_passes[subject] if {
	some subject, expected in {
		`python3 -c "print(open('.env.example').read())"`: "defer",
		`python3 -c "load_dotenv('.env')"`: "defer",
	}
	verdict(subject) == expected
	not "secret-in-code" in rules(subject)
}
