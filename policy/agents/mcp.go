package agents

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/jsonfile"
)

// serverName is how the built-in rules know ttw's own tools.
const serverName = "ttw"

// mcpSettings says where an agent keeps its MCP servers, and in what shape.
type mcpSettings struct {
	file     string                     // in the agent's folder
	list     []string                   // the place of the servers, if they are a list and not the "mcpServers" object
	entry    object                     // the rest of our server's entry
	registry func(file string) registry // for a file of any other shape
}

// A server is how an agent starts an MCP server.
type server struct {
	Command string   `json:"command" toml:"command"`
	Args    []string `json:"args"    toml:"args"`
}

func (m server) isRunner() bool {
	return strings.TrimSuffix(filepath.Base(m.Command), ".exe") == "runner" && slices.Contains(m.Args, "mcp")
}

func (m server) equal(other server) bool {
	return m.Command == other.Command && slices.Equal(m.Args, other.Args)
}

// A registry is the place of our server in one agent's config.
type registry interface {
	// get returns nil when there is no server of our name.
	get() (*server, error)
	// set keeps the other keys of an entry that is there.
	set(server) (changed []string, err error)
	remove() (changed []string, err error)
}

func (s Site) registry(name string) (registry, *server, string, error) {
	t, err := s.target(name)
	if err != nil {
		return nil, nil, "", err
	}
	var r registry = jsonRegistry(t)
	if t.mcp.registry != nil {
		r = t.mcp.registry(t.mcp.file)
	}
	old, err := r.get()
	return r, old, t.mcp.file, err
}

// server is this site's `runner mcp`. With no flags given, those that the user added to the old entry stay.
func (s Site) server(old *server, flags []string) (server, error) {
	if old != nil && len(flags) == 0 {
		flags = slices.DeleteFunc(slices.Clone(old.Args), func(arg string) bool { return arg == "mcp" || strings.HasPrefix(arg, "--home=") })
		if at := slices.Index(flags, "--home"); at >= 0 {
			flags = slices.Delete(flags, at, min(at+2, len(flags)))
		}
	}
	runner, err := s.program("runner")
	return server{runner, append([]string{"mcp", "--home", string(s.Home)}, flags...)}, err
}

// AddMCP registers `runner mcp`, with any further flags, and returns the files that it changed.
func (s Site) AddMCP(name string, flags ...string) ([]string, error) {
	r, old, file, err := s.registry(name)
	if err != nil {
		return nil, err
	}
	if old != nil && !old.isRunner() {
		return nil, fmt.Errorf("%s has another MCP server named %s: rename it and try again", file, serverName)
	}
	want, err := s.server(old, flags)
	if err != nil || (old != nil && old.equal(want)) {
		return nil, err
	}
	return r.set(want)
}

// RemoveMCP unregisters the server, and returns the files that it changed.
func (s Site) RemoveMCP(name string) ([]string, error) {
	r, old, _, err := s.registry(name)
	if err != nil || old == nil || !old.isRunner() {
		return nil, err
	}
	return r.remove()
}

// CheckMCP returns nil if the agent will start this site's server, or else the cause and its fix.
func (s Site) CheckMCP(name string) error {
	_, old, file, err := s.registry(name)
	if err != nil {
		return err
	}
	want, err := s.server(old, nil)
	switch {
	case err != nil:
		return err
	case old == nil:
		return fmt.Errorf("%s has no MCP server named %s: run `runner setup --agent %s`", file, serverName, name)
	case !old.equal(want):
		return fmt.Errorf("the MCP server %s in %s is for another program or home: run `runner setup --agent %s`", serverName, file, name)
	}
	return nil
}

type jsonRegistry target

// place returns nil when the servers are a list that lacks ours.
func (r jsonRegistry) place(doc *jsonfile.Document) []string {
	if r.mcp.list == nil {
		return []string{"mcpServers", serverName}
	}
	for _, place := range items(doc, r.mcp.list) {
		if holds(doc, serverName, append(place, "name")) {
			return place
		}
	}
	return nil
}

func (r jsonRegistry) get() (*server, error) {
	doc, err := jsonfile.Read(r.mcp.file)
	if err != nil {
		return nil, untouched(err)
	}
	var old *server
	if place := r.place(doc); place != nil {
		if _, err := doc.Get(&old, place...); err != nil {
			return nil, untouched(fmt.Errorf("%s: the MCP server %s: %w", r.mcp.file, serverName, err))
		}
	}
	return old, nil
}

func (r jsonRegistry) set(m server) ([]string, error) {
	return editJSON(r.mcp.file, func(doc *jsonfile.Document) error {
		entry, place := object{}, r.place(doc)
		if place == nil || holds(doc, nil, place) {
			maps.Copy(entry, r.mcp.entry)
		} else if _, err := doc.Get(&entry, place...); err != nil {
			return err
		}
		entry["command"], entry["args"] = m.Command, m.Args
		if err := target(r).besideRival(entry, r.mcp.list); err != nil {
			return err
		}
		if place == nil {
			return doc.Append(entry, r.mcp.list...)
		}
		return doc.Set(entry, place...)
	})
}

func (r jsonRegistry) remove() ([]string, error) {
	return editJSON(r.mcp.file, func(doc *jsonfile.Document) error {
		removeUpward(doc, r.place(doc)...)
		return nil
	})
}
