package conversation

import (
	"cmp"
	"context"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/runner/agent"
	"github.com/terminal-to-web/ttw/runner/wire"
)

type agentsParams struct {
	CLIPath string `json:"cliPath"`
}

func (c *conversations) listAgents(ctx context.Context, params agentsParams) (wire.AgentList, error) {
	cfg, err := config.Load(c.home)
	if err != nil {
		return wire.AgentList{}, err
	}
	v := c.viewOf(ctx)
	env := c.agentEnv(v)
	if s := v.showing(); s != nil {
		env = s.Env()
	}
	catalog := agent.NewCatalog(cfg.Agents)
	list := wire.AgentList{Default: cmp.Or(cfg.Agent, catalog.Default(env).Name)}
	for _, spec := range catalog {
		path, err := spec.At(params.CLIPath).Find(env)
		status := wire.AgentStatus{Name: spec.Name, Title: spec.Title, Found: err == nil, Path: path, Warning: spec.Warning()}
		if err != nil {
			status.Fix = err.Error()
		}
		list.Agents = append(list.Agents, status)
	}
	return list, nil
}

// checkAgent tries the agent that a new session in a profile's side panel would have.
func (c *conversations) checkAgent(ctx context.Context, params wire.AgentCheck) (wire.AgentStatus, error) {
	cfg, err := config.Load(c.home)
	if err != nil {
		return wire.AgentStatus{}, err
	}
	cliPath, browser, err := c.tools.Browsers.Panel(params.Profile)
	if err != nil {
		return wire.AgentStatus{}, err
	}
	// An agent that only the terminal finds is the one that the person expects.
	catalog, env := agent.NewCatalog(cfg.Agents), c.manager.LoginEnv(browser, 0)
	spec := catalog.Default(env)
	if _, err := spec.At(cliPath).Find(env); err != nil && cliPath == "" && cfg.Agent == "" {
		spec = catalog.Default(params.Env)
		if _, err := spec.Find(params.Env); err != nil {
			return wire.AgentStatus{}, nil //nolint:nilerr // none is installed, so none is broken
		}
	}
	if spec, err = catalog.Get(cmp.Or(cfg.Agent, spec.Name)); err != nil {
		return wire.AgentStatus{}, err
	}
	path, _ := spec.At(cliPath).Find(env) // the check says so, if it is missing
	return wire.AgentStatus{Name: spec.Name, Title: spec.Title, Found: true, Path: path}, c.manager.CheckAgent(ctx, spec.Name, cliPath, browser)
}
