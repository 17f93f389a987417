package browser

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/page"
)

// drawTimeout is longer than a tab in front takes over a frame.
const drawTimeout = 100 * time.Millisecond

// keepDrawing makes a background tab draw until stop is called. Left alone it
// draws once a second or not at all, and mouse moves and screenshots wait for a
// frame. A tiny screencast, which nobody watches, counts as somebody looking.
func (t *Tab) keepDrawing(ctx context.Context) (stop func()) {
	if !t.Debugged() {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		select {
		case <-ctx.Done():
		case <-time.After(drawTimeout):
			t.post("", page.CommandStartScreencast, Args{"format": "jpeg", "quality": 0, "maxWidth": 16, "maxHeight": 16})
			<-ctx.Done()
			t.post("", page.CommandStopScreencast, nil)
		}
	}()
	return func() {
		cancel()
		<-stopped
	}
}
