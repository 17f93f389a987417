package runner

import (
	"context"
	"os"

	"github.com/terminal-to-web/ttw/internal/version"
	"github.com/terminal-to-web/ttw/runner/rpc"
)

func init() {
	parts = append(parts, func(s *service) func() {
		rpc.Handle(&s.mux, "ttw.status", func(context.Context, struct{}) (Status, error) { return s.status(), nil })
		return nil
	})
}

// Status is the result of ttw.status.
type Status struct {
	Version   string          `json:"version"`
	PID       int             `json:"pid"`
	Profiles  []ProfileStatus `json:"profiles"`
	Sessions  int             `json:"sessions"`
	Waiting   int             `json:"waiting"` // requests for approval
	WebSocket WebSocketStatus `json:"webSocket"`
}

// ProfileStatus describes a browser profile whose extension has connected, now or before.
type ProfileStatus struct {
	Name             string `json:"name"`
	Connected        bool   `json:"connected"`
	Disconnected     bool   `json:"disconnected"` // by the person
	Launched         bool   `json:"launched"`     // a throwaway profile of --launch
	ExtensionVersion string `json:"extensionVersion"`
	ProtocolVersion  int    `json:"protocolVersion"` // 2 when the V2 tools are on and negotiated
}

// WebSocketStatus describes the WebSocket link. Both fields are empty while it is off.
type WebSocketStatus struct {
	Address string `json:"address,omitempty"`
	Error   string `json:"error,omitempty"`
}

func (s *service) status() Status {
	status := Status{
		Version: version.Version, PID: os.Getpid(), Profiles: []ProfileStatus{},
		Sessions: len(s.sessions.all()), Waiting: len(s.approvals.Pending()), WebSocket: s.webSocket.status(),
	}
	all, _ := s.profiles.snapshot()
	flag := s.v2Enabled()
	for _, known := range all {
		status.Profiles = append(status.Profiles, ProfileStatus{
			Name: known.Name, Connected: known.connected(), Disconnected: known.Disconnected, Launched: known.launch != "",
			ExtensionVersion: known.Offer.ExtensionVersion, ProtocolVersion: negotiate(flag, known.Offer).ProtocolVersion,
		})
	}
	return status
}
