// Package wire holds the params and results that the runner service and its clients share.
package wire

import "github.com/terminal-to-web/ttw/runner/approval"

// HostHello is the native host's own first message to the service.
type HostHello struct {
	Launch     string   `json:"launch,omitempty"` // the id of the launch that started the browser, if one did
	BrowserPID int      `json:"browserPid,omitempty"`
	Env        []string `json:"env"` // the browser's, for an agent that is started from the side panel
}

// Approvals is the result of ttw.permissionList.
type Approvals struct {
	Requests []approval.Request `json:"requests"` // their calls are waiting
	Refused  []approval.Request `json:"refused"`  // they got no answer, and can still be approved
}

// Grants is the result of ttw.grants.list.
type Grants struct {
	Grants []approval.Grant `json:"grants"`
}

// Pairing is the result of ttw.pairing.get.
type Pairing struct {
	Code string `json:"code"` // for the extension's options page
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
	Disconnected     bool   `json:"disconnected"`    // by the person
	Launched         bool   `json:"launched"`        // a throwaway profile of --launch
	Stale            bool   `json:"stale,omitempty"` // its extension is not the one that this runner writes out
	ExtensionVersion string `json:"extensionVersion"`
	ProtocolVersion  int    `json:"protocolVersion"` // 2 when the V2 tools are on and negotiated
}

// WebSocketStatus describes the WebSocket link. Both fields are empty while it is off.
type WebSocketStatus struct {
	Address string `json:"address,omitempty"`
	Error   string `json:"error,omitempty"`
}

// Success is the result of a method that has nothing else to say.
type Success struct {
	Success bool `json:"success"`
}

// OK is the [Success] of a method that has done its job.
var OK = Success{true}
