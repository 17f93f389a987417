package conversation

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/runner/chrome"
	"github.com/terminal-to-web/ttw/runner/internal/toolsession"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/session"
	"github.com/terminal-to-web/ttw/runner/wire"
)

type handoffParams struct {
	sessionRef
	ExtensionID string `json:"extensionId"`
	InstallURL  string `json:"installUrl"`
}

type tokenParams struct {
	Token string `json:"token"`
}

type attachResult struct {
	wire.Success
	SessionID    string `json:"sessionId,omitempty"`
	Workspace    string `json:"workspaceRoot,omitempty"`
	MessageCount *int   `json:"messageCount,omitempty"`
	Reason       string `json:"reason,omitempty"`
	Error        string `json:"error,omitempty"`
}

func (c *conversations) serveHandoffs() {
	handleIn(c, "ttw.browserHandoff.create", c.createHandoff)
	rpc.Handle(c.mux, "ttw.browserHandoff.attach", func(ctx context.Context, params tokenParams) (attachResult, error) {
		return c.acceptHandoff(ctx, func() (*session.Session, error) { return c.manager.Redeem(params.Token) })
	})
	rpc.Handle(c.mux, "ttw.browserHandoff.attachLatest", func(ctx context.Context, _ struct{}) (attachResult, error) {
		return c.acceptHandoff(ctx, c.manager.RedeemLatest)
	})
	handleIn(c, "ttw.browserHandoff.disconnect", c.disconnect)
}

func (c *conversations) createHandoff(_ context.Context, s *session.Session, params handoffParams) (wire.HandoffLink, error) {
	cfg, err := config.Load(c.home)
	if err != nil {
		return wire.HandoffLink{}, err
	}
	if _, err := set(s, session.Settings{Browser: new(true)}); err != nil {
		return wire.HandoffLink{}, err
	}
	handoff, err := c.manager.CreateHandoff(s)
	if err != nil {
		return wire.HandoffLink{}, err
	}
	cfg.Chrome.ExtensionID = cmp.Or(params.ExtensionID, cfg.Chrome.ExtensionID)
	link := wire.HandoffLink{Handoff: handoff, URL: chrome.PageURL(cfg.Chrome, "ui/handoff.html#"+handoff.Token)}
	// The token never goes to a web site. Once installed, the panel asks for the latest.
	if page := cmp.Or(params.InstallURL, cfg.Chrome.InstallURL); page != "" && cfg.Chrome.ExtensionID == "" && !chrome.ExtensionDetected(c.home) {
		link.URL = page
	}
	return link, nil
}

func (c *conversations) acceptHandoff(ctx context.Context, redeem func() (*session.Session, error)) (attachResult, error) {
	s, err := redeem()
	if refused, ok := errors.AsType[*session.RefusedError](err); ok {
		return attachResult{Reason: refused.Reason, Error: refused.Error()}, nil
	}
	if err != nil {
		return attachResult{}, err
	}
	state := c.join(c.viewOf(ctx), s)
	if state.Browser {
		bridgeOf(s).startBeside(c.clients.Describe(rpc.Peer(ctx)).Profile, 0)
	}
	return attachResult{Success: wire.OK, SessionID: state.ID, Workspace: state.Workspace, MessageCount: &state.MessageCount}, nil
}

// disconnect takes the browser from a session. The extension's link closes too, unless another session needs it.
func (c *conversations) disconnect(_ context.Context, s *session.Session, _ sessionRef) (wire.Success, error) {
	state, err := set(s, session.Settings{Browser: new(false)})
	if err != nil {
		return wire.Success{}, err
	}
	if !slices.ContainsFunc(c.tools.All(), func(t *toolsession.Session) bool { return !t.Settings().BrowserOff }) {
		c.tools.Browsers.DisconnectAll()
	}
	return wire.OK, c.manager.WithdrawHandoffs(state.ID)
}
