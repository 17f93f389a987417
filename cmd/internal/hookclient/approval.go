package hookclient

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/terminal-to-web/ttw/internal/launch"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
)

// approvalLimit is above the runner's own wait for an answer, and below the timeout of the hook's entry.
const approvalLimit = 270 * time.Second

// askPerson has a runner that is already there put a blocked call to the person. After their yes, a one-time
// approval waits for the call. With nobody to ask, it returns at once.
func (h Hook) askPerson(code string) (allowed, denied bool) {
	conn, err := launch.AtSocket(launch.Runner(h.Home), dial)
	if err != nil {
		return false, false
	}
	defer conn.Close()
	type reply struct {
		Result struct{ Allowed, Denied bool }
	}
	answered := make(chan reply, 1)
	go func() {
		var r reply
		// If either fails, the call stays blocked.
		_, _ = fmt.Fprintf(conn, `{"jsonrpc":"2.0","id":1,"method":"ttw.permissionAsk","params":{"code":%q,"agent":%q}}`+"\n", code, h.Base.Agent)
		_ = json.NewDecoder(conn).Decode(&r)
		answered <- r
	}()
	select {
	case r := <-answered:
		return r.Result.Allowed, r.Result.Denied
	case <-time.After(approvalLimit):
		return false, false
	}
}

var deniedReply = hook.Reply{
	Stderr: hook.Blocked + ": the user denied this call. Do not try it another way, and ask what they want instead.\n", Exit: hook.ExitBlock,
}
