package hookclient

import (
	"context"
	"io"

	"github.com/terminal-to-web/ttw/internal/hookcall"
	"github.com/terminal-to-web/ttw/internal/launch"
	"github.com/terminal-to-web/ttw/policy/hook"
)

// Ended passes on an agent's word that its calls are over for now. That only
// helps undo to tell whose change is whose, so it starts no service and never fails.
func (h Hook) Ended(stdin io.Reader) hook.Reply {
	ctx, cancel := context.WithTimeout(context.Background(), silence)
	defer cancel()
	go func() {
		defer cancel()
		payload, _ := io.ReadAll(io.LimitReader(stdin, hook.MaxPayload))
		if conn, err := launch.AtSocket(launch.Guard(h.Home), dial); err == nil {
			defer conn.Close()
			if h.send(conn, hookcall.Ended, payload) == nil {
				_, _ = io.Copy(io.Discard, conn) // it closes when the service has taken note
			}
		}
	}()
	<-ctx.Done()
	return hook.Reply{}
}
