package box.limits_test

context := {
	"home": "/home/user",
	"ttw_home": "/home/user/.ttw",
	"ttw_links": ["/srv/dotfiles/ttw.json"],
	"agent_homes": ["/srv/dotfiles/claude"],
	"workspaces": ["/home/user/project"],
	"temp": ["/tmp"],
	"write_paths": ["/srv/dotfiles"],
	"sites": {"fetch": ["api.example.com"]},
}

test_changes if {
	limits := data.ttw.limits with input.context as context
	limits.write == {"/home/user/project", "/tmp", "/srv/dotfiles"}
	"/home/user/project/.git/config" in limits.protect_existing
	"~/.npm" in limits.caches.npm
}

test_protects[path] if {
	limits := data.ttw.limits with input.context as context
	some path in [
		"/home/user/project/.git/hooks", "/home/user/project/.claude/settings.local.json", "/home/user/project/.ttw",
		"/home/user/.claude", "/srv/dotfiles/ttw.json", "/srv/dotfiles/claude",
	]
	path in limits.protect
}

test_hides[pattern] if {
	limits := data.ttw.limits with input.context as context
	some pattern in ["/home/user/.ttw", "~/.ssh", "~/.aws/credentials", "~/.kube/config*", "~/.netrc", "~/*.pem"]
	pattern in limits.hide
}

test_reaches if {
	limits := data.ttw.limits with input.context as context
	{"api.example.com", "pypi.org"} - limits.fetch == set()
	9222 in limits.closed_ports
	5037 in limits.closed_ports
}
