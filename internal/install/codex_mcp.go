package install

// codexRegistry is the path of Codex's config.
type codexRegistry string

var codexServerTable = []string{"mcp_servers", serverName}

func (r codexRegistry) get() (*server, error) {
	var settings codexSettings
	_, err := readTOML(string(r), &settings)
	return settings.Servers[serverName], err
}

func (r codexRegistry) set(m server) ([]string, error) {
	old, err := r.get()
	if err != nil {
		return nil, err
	}
	return editTOML(string(r), func(f *tomlFile) {
		// A new key goes to the top of its table, so these come out in the reverse order.
		if old == nil {
			// Codex passes a server next to none of its environment.
			f.set(codexServerTable, "env_vars", []string{
				"TTW_PERMISSION_MODE", "TTW_WORKSPACE", "TTW_SESSION",
				"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME",
			})
			// The runner asks for itself, and a person may take minutes to answer it.
			f.set(codexServerTable, "default_tools_approval_mode", "approve")
			f.set(codexServerTable, "tool_timeout_sec", 600)
		}
		f.set(codexServerTable, "args", m.Args)
		f.set(codexServerTable, "command", m.Command)
	})
}

func (r codexRegistry) remove() ([]string, error) {
	return editTOML(string(r), func(f *tomlFile) { f.remove(codexServerTable) })
}
