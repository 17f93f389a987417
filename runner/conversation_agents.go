package runner

import (
	"cmp"
	"context"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/runner/agent"
)

type agentsParams struct {
	CLIPath string `json:"cliPath"`
}

// AgentList is the result of ttw.agents.list.
type AgentList struct {
	Agents  []AgentStatus `json:"agents"`
	Default string        `json:"default"`
}

// AgentStatus says whether an agent can be run.
type AgentStatus struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Found   bool   `json:"found"`
	Path    string `json:"path,omitempty"`
	Fix     string `json:"fix,omitempty"`
	Warning string `json:"warning,omitempty"`
}

func (c *conversations) listAgents(ctx context.Context, params agentsParams) (AgentList, error) {
	cfg, err := config.Load(c.home)
	if err != nil {
		return AgentList{}, err
	}
	v := c.viewOf(ctx)
	env := c.environment(v)
	if s := v.showing(); s != nil {
		env = s.Env()
	}
	catalog := agent.NewCatalog(cfg.Agents)
	list := AgentList{Default: cmp.Or(cfg.Agent, catalog.Default(env).Name)}
	for _, spec := range catalog {
		path, err := spec.At(params.CLIPath).Find(env)
		status := AgentStatus{Name: spec.Name, Title: spec.Title, Found: err == nil, Path: path, Warning: spec.Warning()}
		if err != nil {
			status.Fix = err.Error()
		}
		list.Agents = append(list.Agents, status)
	}
	return list, nil
}
