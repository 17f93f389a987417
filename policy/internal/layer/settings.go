package layer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
)

// The grades that are no verdict.
const (
	Off   policy.Verdict = "off"
	Audit policy.Verdict = "audit" // as Off, but what the rule would have done is recorded
)

// Presets lists the built-in layer's presets.
var Presets = []string{"read", "edit", "develop", "contained"}

// Settings is what a policy.yaml says. As JSON it is the root of the layer's data document.
type Settings struct {
	Enforce     *bool                     `json:"enforce,omitempty"` // false puts the layer in audit mode
	Preset      string                    `json:"preset,omitempty"`
	MaxPreset   string                    `json:"max_preset,omitempty"`
	Allow       list[Entry]               `json:"allow,omitempty"`
	Ask         list[Entry]               `json:"ask,omitempty"`
	Deny        list[Entry]               `json:"deny,omitempty"`
	ReadPaths   list[string]              `json:"read_paths,omitempty"`
	WritePaths  list[string]              `json:"write_paths,omitempty"`
	SecretPaths list[string]              `json:"secret_paths,omitempty"`
	Sockets     list[string]              `json:"sockets,omitempty"`
	Devices     list[string]              `json:"devices,omitempty"`
	Workspaces  list[string]              `json:"workspaces,omitempty"`
	Sites       Sites                     `json:"sites,omitzero"`
	Requests    Requests                  `json:"requests,omitzero"`
	Protected   Protected                 `json:"protected,omitzero"`
	Private     Private                   `json:"private,omitzero"`
	Rules       map[string]policy.Verdict `json:"rules,omitempty"` // by rule id: a verdict, Off or Audit
}

// Requests lists what pages may send with no approval.
type Requests struct {
	Allow list[string] `json:"allow,omitempty"`
}

// Protected lists names, with wildcards.
type Protected struct {
	Branches     list[string] `json:"branches,omitempty"`
	Environments list[string] `json:"environments,omitempty"`
}

// Private lists the sources after which a session may send nothing elsewhere unasked.
type Private struct {
	Sites list[string] `json:"sites,omitempty"`
	Paths list[string] `json:"paths,omitempty"`
	Tools list[string] `json:"tools,omitempty"`
}

// Sites lists site patterns by what may be done on them.
type Sites struct {
	Allow       list[string] `json:"allow,omitempty"`
	Deny        list[string] `json:"deny,omitempty"`
	Fetch       list[string] `json:"fetch,omitempty"`
	Development list[string] `json:"development,omitempty"`
	Only        list[string] `json:"only,omitempty"`
	ReadOnly    list[string] `json:"read_only,omitempty"`
}

// Entry names commands by their leading words, or a tool as Claude Code's permission rules do.
type Entry struct {
	Command    string `json:"command"`
	ID         string `json:"id,omitempty"`
	Reason     string `json:"reason,omitempty"`
	Hint       string `json:"hint,omitempty"`
	Unattended string `json:"unattended,omitempty"`
	Until      string `json:"until,omitempty"` // the last day on which it counts
}

// UnmarshalJSON reads an entry that is only its command, too.
func (e *Entry) UnmarshalJSON(data []byte) error {
	type fields Entry
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, &e.Command)
	}
	return json.Unmarshal(data, (*fields)(e))
}

// list takes one item for a list of one, as the Rego does.
type list[T any] []T

func (l *list[T]) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("[")) && string(data) != "null" {
		data = fmt.Appendf(nil, "[%s]", data)
	}
	return json.Unmarshal(data, (*[]T)(l))
}

// ruleIDs gives the ids under which policy_yaml.rego reports the entries.
func (s Settings) ruleIDs() []string {
	var ids []string
	for verdict, entries := range map[string][]Entry{"allow": s.Allow, "ask": s.Ask, "deny": s.Deny} {
		for _, entry := range entries {
			if entry.ID == "" {
				entry.ID = verdict + "-" + strings.ReplaceAll(strings.TrimSuffix(entry.Command, " *"), " ", "-")
			}
			ids = append(ids, entry.ID)
		}
	}
	return ids
}

// readsData reports whether the source's Rego names a key at the root of data.
func (s Source) readsData(key string) bool {
	use := regexp.MustCompile(`(?m)^[^#\n]*\bdata\.` + key + `\b`)
	for name, text := range s {
		if strings.HasSuffix(name, ".rego") && isPolicy(name) && use.Match(text) {
			return true
		}
	}
	return false
}

// settingsIn finds the settings in a source's data document, which may hold anything else beside them.
func settingsIn(data map[string]any, source Source) (Settings, error) {
	picked := map[string]any{}
	for _, key := range settingKeys {
		picked[key] = data[key]
	}
	// These may be the layer's own data, from before the keys had a meaning.
	if _, ours := data["enforce"].(bool); !ours || source.readsData("enforce") {
		delete(picked, "enforce")
	}
	for _, key := range []string{"write_paths", "requests", "private"} {
		if data[key] == nil || !source.readsData(key) {
			continue
		}
		text, _ := json.Marshal(map[string]any{key: data[key]}) // it came as JSON
		if _, err := parseSettings(text); err != nil {
			delete(picked, key)
		}
	}
	for _, key := range []string{"sockets", "devices"} { // so may these, which would then open the sandbox unasked
		if source.readsData(key) {
			delete(picked, key)
		}
	}
	delete(picked, "protected") // only Rego reads it, and it may be the layer's own data
	// OPA's YAML reader takes a bare `off` for false.
	if grades, ok := data["rules"].(map[string]any); ok {
		named := map[string]any{}
		for id, grade := range grades {
			named[id] = grade
			if grade == false {
				named[id] = Off
			}
		}
		picked["rules"] = named
	}
	var settings Settings
	text, err := json.Marshal(picked)
	if err == nil {
		err = json.Unmarshal(text, &settings)
	}
	if err == nil {
		// The same checks as for a policy.yaml; JSON is YAML.
		text, _ = json.Marshal(settings)
		var parsed parser
		parsed, err = parseSettings(text)
		settings = parsed.Settings
	}
	if err != nil {
		return Settings{}, fmt.Errorf("the bundle's data does not fit the keys of policy.yaml: %w", err)
	}
	return settings, nil
}
