package runner

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/version"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/tools"
)

const protocolV2 = 2

func init() {
	parts = append(parts, func(s *service) func() {
		rpc.Handle(&s.mux, "ttw.browserCapabilities.set", s.setCapabilities)
		return nil
	})
}

// offer is what an extension says that it can do. An older one says nothing.
type offer struct {
	ProtocolVersion  int      `json:"protocolVersion"`
	ExtensionVersion string   `json:"extensionVersion"`
	Tools            []string `json:"tools,omitempty"`
}

// ownOffer stands for a browser that the runner reaches with no extension, or with its embedded one.
var ownOffer = offer{ProtocolVersion: protocolV2, ExtensionVersion: version.Version, Tools: []string{"browser_snapshot"}}

func (o offer) valid() bool {
	return o.ProtocolVersion == protocolV2 && strings.TrimSpace(o.ExtensionVersion) != "" && o.Tools != nil
}

// v2 reports whether the V2 tools can be used. They come as a set, as their refs all start from the snapshot.
func (o offer) v2() bool { return o.valid() && slices.Contains(o.Tools, "browser_snapshot") }

type capabilities struct {
	Enabled         bool     `json:"enabled"`
	ProtocolVersion int      `json:"protocolVersion"`
	Tools           []string `json:"tools"` // that both sides know
}

func (s *service) setCapabilities(ctx context.Context, params json.RawMessage) (capabilities, error) {
	var offered offer
	if json.Unmarshal(params, &offered) != nil {
		offered = offer{} // whatever cannot be read falls back to the legacy tools
	}
	p := s.peers.caller(ctx)
	p.update(func(state *peerState) { state.offer = offered })
	s.profiles.reoffer(p.conn, offered)
	s.toolsChanged()
	return negotiate(s.v2Enabled(), offered), nil
}

func negotiate(flag bool, offered offer) capabilities {
	if !flag || !offered.valid() {
		return capabilities{ProtocolVersion: 1, Tools: []string{}}
	}
	shared := []string{}
	for _, tool := range tools.List(true) {
		if slices.Contains(offered.Tools, tool.Name) {
			shared = append(shared, tool.Name)
		}
	}
	return capabilities{Enabled: true, ProtocolVersion: protocolV2, Tools: shared}
}
