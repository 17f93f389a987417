# METADATA
# description: What `rules` and `enforce` in a policy.yaml do to a decision, for the test helpers.
package ttw_grades

# METADATA
# description: The layer's decision on a call. `given` is the part of its context that the test gave.
decision(call, given) := {"verdict": "defer", "findings": set()} if {
	_audit_mode
} else := ungraded if {
	count(_grades) == 0

	# regal ignore:with-outside-test-context
	ungraded := data.ttw.decision with input as call
} else := {"verdict": data.ttw._strictest(verdicts), "findings": union({found | some found in by_action})} if {
	count(_grades) > 0
	by_action := [_findings(call, given, action) | some action in call.actions]
	count(by_action) == count(call.actions)
	verdicts := {_verdict(found) |
		some i, found in by_action
		data.ttw._has_say(call.actions[i], found)
	}
}

# METADATA
# description: The ids of the built-in rules that ask about a call or deny it, after the grades.
builtin_rules(call) := ids if {
	by_action := [_graded(_builtin(call, {}, action)) | some action in call.actions]
	count(by_action) == count(call.actions)
	ids := {finding.rule |
		some found in by_action
		some finding in found
		finding.verdict in {"ask", "deny"}
	}
}

_audit_mode if {
	data.enforce == false
	not data.fixtures.builtin.own_enforce
}

# OPA reads a bare `off` as false.
_grades[id] := object.get({false: "off"}, grade, grade) if {
	not _audit_mode
	some id, grade in data.rules
}

_findings(call, given, action) := _graded(own | adopted) if {
	# regal ignore:with-outside-test-context
	own := data.ttw._findings_on(action) with input as call
	builtin := _builtin(call, given, action)
	adopted := {finding |
		some finding in builtin
		_grades[finding.rule]
		not finding.protected
	}
}

_graded(found) := {object.union(finding, {"verdict": grade}) |
	some finding in found
	grade := _grade(finding)
	not grade in {"off", "audit"}
}

_grade(finding) := _grades[finding.rule] if {
	not finding.protected
} else := finding.verdict

_verdict(found) := data.ttw._strictest({finding.verdict | some finding in found; _counts(finding)})

# A defer is only a note, unless it is a grade.
_counts(finding) if finding.verdict != "defer"

_counts(finding) if _grades[finding.rule]

_builtin(call, given, action) := {finding | some finding in found} if {
	key := substring(crypto.sha256(json.marshal([given, action])), 0, 16)
	found := _recorded(key, object.union({"context": call.context}, action))
}

# `ttw-guard fixtures` runs the tests with the built-in rules in place of this function, and records what they say.
# regal ignore:argument-always-wildcard
_recorded(key, _) := data.fixtures.builtin.findings[key]
