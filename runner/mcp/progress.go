package mcp

import (
	"context"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// progressEvery is well under the shortest time, OpenCode's minute, after which a client cancels a silent call.
const progressEvery = 5 * time.Second

// reportProgress tells a client that asked for it that its call is still alive, until stop returns.
// Only a wait for the person takes minutes: the service bounds all else.
func reportProgress(ctx context.Context, request *sdk.CallToolRequest) (stop func()) {
	token := request.Params.GetProgressToken()
	if token == nil {
		return func() {}
	}
	ended, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for waited := progressEvery; ; waited += progressEvery {
			select {
			case <-ended:
				return
			case <-time.After(progressEvery):
			}
			_ = request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ // a client that has gone ends the call
				ProgressToken: token, Progress: waited.Seconds(), Message: "Waiting for the user's approval, or for the page",
			})
		}
	}()
	return func() {
		close(ended)
		<-stopped
	}
}
