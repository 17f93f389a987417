# METADATA
# description: |
#   A layer's rules add to the sets `deny`, `ask`, `allow` and `defer` of this package.
#   Sharing four names lets OPA's rule index pick the few rules that can match an action.
package ttw

import data.ttw.lib

# METADATA
# description: What this layer's rules say about the one action that is the input.
# scope: document
# entrypoint: true
findings contains _finding("deny", rule) if {
	some rule in data.ttw.deny
	not _lost_behind_name
}

findings contains _finding(_ask_verdict(rule), rule) if {
	some rule in data.ttw.ask
	not _lost_behind_name
}

findings contains _finding("defer", rule) if {
	not input.source
	some rule in data.ttw.defer
}

findings contains _finding("allow", rule) if {
	not input.source
	some rule in data.ttw.allow
	lib.fully_known
	_covers_program(rule)
}

# In the sandbox, a rule may allow what is not fully known.
findings contains _finding("allow", rule) if {
	input.context.box == "inside"
	not input.source
	some rule in data.ttw.allow
	_relies_on_sandbox(rule)
}

# METADATA
# description: This layer's verdict on a whole call, as `ttw-guard input` prints it.
# entrypoint: true
decision := {"verdict": _strictest(verdicts), "findings": union({found | some found in by_action})} if {
	by_action := [_findings_on(action) | some action in input.actions]
	verdicts := {_action_verdict(found) |
		some i, found in by_action
		_has_say(input.actions[i], found)
	}
}

# What is found inside a script or task only tightens, and only where it is known.
_lost_behind_name if {
	input.source
	not input.downloaded
	some what in input.unknown
	what in {"path", "program", "code", "syntax"}
}

_has_say(action, _) if not action.source

_has_say(_, found) if count(found) > 0

# An action may have a part of the context of its own.
_findings_on(action) := found if {
	# regal ignore:with-outside-test-context
	found := findings with input as object.union({"context": input.context}, action)
}

# A rule gives either its own METADATA, a plain object or just a message.
_finding(verdict, rule) := object.union(object.filter(options, ["flow"]), {
	"rule": object.get(rule, "title", object.get(rule, "rule", "unnamed")),
	"verdict": verdict,
	"reason": object.get(rule, "description", object.get(rule, "reason", "")),
	"hint": object.get(options, "hint", ""),
	"unattended": object.get(options, "unattended", "deny"),
	"protected": object.get(options, "protected", false),
	"leaves_sandbox": object.get(options, "leaves_sandbox", false),
	"lifts_sandbox": object.get(options, "lifts_sandbox", false),
}) if {
	not is_string(rule) # anything else must fail, and so deny
	options := object.get(rule, "custom", rule)
}

_finding(verdict, rule) := {
	"rule": "unnamed", "verdict": verdict, "reason": rule,
	"hint": "", "unattended": "deny", "protected": false, "leaves_sandbox": false, "lifts_sandbox": false,
} if {
	is_string(rule)
}

_relies_on_sandbox(rule) if rule.custom.in_box == true

_ask_verdict(rule) := "defer" if {
	input.context.box == "inside"
	data.ttw.needless_in_box[rule.title]
} else := "ask"

# ./git is not git, so a rule has to say that it has looked at the path.
_covers_program(_) if not lib.foreign_program

_covers_program(rule) if {
	lib.foreign_program
	is_object(rule)
	object.get(rule, "custom", rule).by_path == true
}

# A defer finding is only a note, so it does not outrank an allow of the same action.
_action_verdict(found) := _strictest({finding.verdict | some finding in found} - {"defer"})

_strictest(verdicts) := "deny" if {
	"deny" in verdicts
} else := "ask" if {
	"ask" in verdicts
} else := "allow" if {
	verdicts == {"allow"}
} else := "defer"
