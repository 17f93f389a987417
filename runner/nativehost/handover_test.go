//go:build unix

package nativehost

import (
	"context"
	"net"
	"os"
	"testing"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/wire"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheHostHandsItsPipesOverAndLeaves(t *testing.T) {
	dir := home.Dir(t.TempDir())
	listener := must(daemon.Runner(dir).Listen(t.Context()))
	defer listener.Close()
	in, toHost, _ := os.Pipe()
	fromHost, out, _ := os.Pipe()
	ended := make(chan error, 1)
	go func() {
		err := Run(t.Context(), dir, in, out)
		_, _ = in.Close(), out.Close() // as the end of its process would
		ended <- err
	}()

	var mux rpc.Mux
	var browser int
	rpc.On(&mux, "ttw.host.hello", func(_ context.Context, hello wire.HostHello) { browser = hello.BrowserPID })
	rpc.Handle(&mux, "browser", func(context.Context, struct{}) (int, error) { return browser, nil })
	service := rpc.NewConn(Accept(must(listener.Accept())), &mux)
	must(0, <-ended)

	extension := rpc.NewConn(rpc.Native(fromHost, toHost), nil)
	var got int
	if err := extension.Call(t.Context(), "browser", nil, &got); err != nil || got != os.Getppid() {
		t.Errorf("the service knows the browser as %d: %v", got, err)
	}
	must(0, service.Close())
	<-extension.Done()
}

func TestTheRelayPassesCallsOnAndSaysWhyItEnds(t *testing.T) {
	browserEnd, fromBrowser := net.Pipe()
	serviceEnd, fromService := net.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- relay(t.Context(), rpc.Native(fromBrowser, fromBrowser), rpc.Lines(fromService, fromService))
	}()

	var serves, hears rpc.Mux
	reason := make(chan string, 1)
	rpc.Handle(&serves, "answer", func(context.Context, struct{}) (int, error) { return 42, nil })
	rpc.On(&hears, "ttw.link.closing", func(_ context.Context, closing struct{ Reason string }) { reason <- closing.Reason })
	service := rpc.NewConn(rpc.Lines(serviceEnd, serviceEnd), &serves)
	extension := rpc.NewConn(rpc.Native(browserEnd, browserEnd), &hears)
	defer extension.Close()

	var got int
	if err := extension.Call(t.Context(), "answer", nil, &got); err != nil || got != 42 {
		t.Errorf("got %d: %v", got, err)
	}
	must(0, service.Close())
	must(0, <-ended)
	if got := <-reason; got != "The runner service stopped." {
		t.Errorf("the extension was told %q", got)
	}
}
