package hookclient

import (
	"context"
	"io"

	"github.com/terminal-to-web/ttw/internal/launch"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
)

// Ended passes on an agent's word that its turn is over, or from an entry with no event that its calls are.
// Only a running service has calls to close, so it starts none and never fails.
func (h Hook) Ended(stdin io.Reader) hook.Reply {
	ctx, cancel := context.WithTimeout(context.Background(), silence)
	defer cancel()
	go func() {
		defer cancel()
		payload, _ := io.ReadAll(io.LimitReader(stdin, hook.MaxPayload))
		if conn, err := launch.AtSocket(launch.Guard(h.Home), dial); err == nil {
			route := "/v1/ended"
			if h.Event == hook.Stop {
				route = "/v1/event"
			}
			_, _ = h.post(conn, route, payload)
		}
	}()
	<-ctx.Done()
	return hook.Reply{}
}
