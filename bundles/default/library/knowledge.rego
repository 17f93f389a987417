package ttw.lib

# METADATA
# description: Nothing that could change what the action does is unknown. The router drops every allow without this.
fully_known if {
	not _has_unknowns
	not _sets_risky_variable
}

# METADATA
# description: Enough is known for any rule to allow the action, also one that is overridden to allow.
allowable if {
	fully_known
	not foreign_program
}

# METADATA
# description: The program is called by a path outside the system's folders, so its name says nothing.
foreign_program if {
	input.program_path
	not regex.match(`^(/usr(/local)?|/opt/homebrew)?/s?bin/[^/]+$`, input.program_path)
}

# A rule may name a subcommand that the grammar lacks, and every program has help.
_has_unknowns if {
	input.unknown
	some what in input.unknown
	what != "subcommand"
	not _only_help(what)
}

_only_help("flag") if asks_for_help

_sets_risky_variable if {
	input.assignments
	some name, _ in input.assignments
	_risky(name)
	not name in _preset_variables
}

_preset_variables contains name if some name in data.presets[input.context.preset].variables

# These count even as plain shell variables: the shell reads them itself, or they are often exported already.
_risky(name) if regex.match(
	concat("|", [
		`^(PATH|path|[CFM]D?PATH|[cf]d?path|MANPATH|HOME|SHELL|ENV|IFS|ZDOTDIR|PS[0-4]|PROMPT.*|HISTFILE|(READ)?NULLCMD)$`,
		`^(SHELLOPTS|GLOBIGNORE|EXECIGNORE|POSIXLY_CORRECT|EDITOR|VISUAL|BROWSER|KUBECONFIG|PYTHONPATH|JAVA_HOME)$`,
		`^(BASH|LD_|DYLD_|GIT_|SSH_|XDG_|LESS|TTW_|GO(FLAGS|ROOT|PATH|PROXY)|NODE_(OPTIONS|PATH)|DOCKER_)`,
		`PAGER$|(?i:_proxy)$`,
	]),
	name,
)

# In a program's environment, so does any name that may point at code, settings or another server.
_risky(name) if {
	input.exported
	not regex.match(_plain_settings, name)
	regex.match(
		concat("|", [
			`(?i)(PATH|HOME|ROOT|DIRS?|FILE|OPT(S|IONS?)?|FLAGS|ARGS|RC|CMD|BIN|EXE|LIB|URL|HOST|SERVER|ADDR|ENV)$`,
			`CONF|COMMAND|EXEC|PROGRAM|SHELL|EDITOR|BROWSER|WRAPPER|ASKPASS|PLUGIN|PRELOAD|HOOK|HELPER|DIFF|RSH`,
			`ENDPOINT|REGISTRY|INDEX|CERT|SSL|TLS|LOG_?FILE|KEYLOG`,
			`^(PYTHON|PERL|RUBY|NODE_|NPM_|YARN_|PNPM_|COREPACK_|BUN|DENO_|PIP_|UV_|CARGO|RUST|GO|CGO_|GEM_|PHP|LUA)`,
			`^(_?JAVA|JDK_|DOTNET_|MAKE|MAN|TAR_|TF_|HELM_|CLOUDSDK_|HOMEBREW_|GCONV|GLIBC|MALLOC|BAT_|PSQL|SYSTEMD_)`,
			`^(CC|CXX|CPP|LD|AR|AS|GZIP|BZIP2?|ZIP|UNZIP|TAPE|MORE)$`,
		]),
		name,
	)
}

# These switch git's hooks off, as --no-verify does.
_risky(name) if {
	input.exported
	regex.match(`^(HUSKY|LEFTHOOK|OVERCOMMIT|PRE_COMMIT)(_|$)|^SKIP$`, name)
}

_plain_settings := concat("|", [
	`^((NODE|RAILS|RACK|APP|FLASK|MIX)_ENV|RUST_(LOG|BACKTRACE)|GO(OS|ARCH|MAXPROCS)|CGO_ENABLED|TF_LOG|AWS_PROFILE)$`,
	`^PYTHON(UNBUFFERED|DONTWRITEBYTECODE|IOENCODING|HASHSEED|UTF8|FAULTHANDLER)$`,
])
