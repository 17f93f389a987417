# METADATA
# description: |
#   Helpers for tests. A subject is a command or an action. `ttw-guard fixtures DIR` parses the
#   commands that tests name, as if run in ~/project by a user whose home is /home/user.
package ttw_test

# METADATA
# description: The layer's verdict on a subject, after its grades, and with the built-in rules that it grades.
verdict(subject) := verdict_in({}, subject)

# METADATA
# description: 'The same with a part of the context replaced, such as `{"preset": "edit"}`.'
verdict_in(context, subject) := _decision(context, subject).verdict

# METADATA
# description: The ids of the rules that have a finding on a subject.
rules(subject) := rules_in({}, subject)

# METADATA
# description: The same with a part of the context replaced.
rules_in(context, subject) := {finding.rule | some finding in _decision(context, subject).findings}

# METADATA
# description: The findings themselves.
findings(subject) := _decision({}, subject).findings

# METADATA
# description: The ids of the built-in rules that ask about a subject or deny it, after the layer's grades.
builtin_rules(subject) := data.ttw_grades.builtin_rules(_call_of({}, subject))

# METADATA
# description: A read, list, use, write or delete of a path, which may start with `~` or be relative to the workspace.
file(op, path) := {"kind": "file", "op": op, "path": _absolute(path)}

# METADATA
# description: A GET of an address.
fetch(url) := {"kind": "fetch", "url": url, "method": "GET"}

# METADATA
# description: An act on a page of this origin, or a navigation to this address.
# scope: document
browser(act, address) := {"kind": "browser", "act": act, "origin": address} if act != "navigate"

browser("navigate", address) := {"kind": "browser", "act": "navigate", "destination": address}

# METADATA
# description: A call of an MCP server's tool.
tool(server, name) := {"kind": "tool", "server": server, "tool": name}

# METADATA
# description: |
#   A subject with these fields set on each of its actions, such as `{"tracked": true}`,
#   `{"environments": ["prod"]}`, `{"arguments": {"id": 7}}` or `{"content": "text"}`.
having(facts, subject) := found if {
	actions := _actions(subject)
	found := [object.union(action, facts) | some action in actions]
}

# METADATA
# description: The call `make task`, where the target's recipe is this command.
behind_name(command) := array.concat([call], found) if {
	call := {
		"kind": "command", "program": "make", "argv": ["make", "task"], "operands": ["task"],
		"effects": ["runs-project"], "dir": _absolute("."),
	}
	source := {"file": _absolute("Makefile"), "kind": "target", "name": "task", "line": 2, "text": command}
	actions := _actions(command)
	found := [object.union(action, {"source": source}) | some action in actions]
}

_decision(context, subject) := data.ttw_grades.decision(_call_of(context, subject), context)

_call_of(context, subject) := {"actions": _actions(subject), "context": object.union(_context, context)}

_actions(subject) := [subject] if is_object(subject)

_actions(subject) := subject if is_array(subject)

# Undefined for a command with no fixture, which fails the test.
_actions(subject) := [fixture[subject] | some fixture in data.fixtures][0] if is_string(subject)

_absolute(path) := path if {
	startswith(path, "/")
} else := concat("", [_context.home, trim_prefix(path, "~")]) if {
	startswith(path, "~")
} else := trim_suffix(concat("/", [_context.workspaces[0], path]), "/.")

_context := {
	"home": "/home/user",
	"ttw_home": "/home/user/.ttw",
	"workspaces": ["/home/user/project"],
	"temp": ["/tmp", "/var/tmp"],
	"preset": _layer_preset,
}

default _layer_preset := "read"

_layer_preset := data.preset if is_string(data.preset)
