// Package nativehost is the program that Chrome starts for the extension.
package nativehost

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/runner/chrome"
	"github.com/terminal-to-web/ttw/runner/client"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// Run connects the extension, on in and out, to the service. It hands both pipes
// over and returns. On Windows, where a socket carries no files, it stays as a relay.
func Run(ctx context.Context, dir home.Dir, in, out *os.File) error {
	extension := rpc.Native(in, out)
	hello := wire.HostHello{Launch: os.Getenv(chrome.LaunchVariable), BrowserPID: chrome.HostParent(), Env: os.Environ()}
	socket, err := connectHost(ctx, dir, hello)
	if err != nil {
		return errors.Join(err, explain(extension, fmt.Sprintf("The runner service did not start: %v.", err)))
	}
	service := rpc.Lines(socket, socket)
	defer service.Close()
	handOverErr := handOver(socket, in, out)
	if err := notify(service, "ttw.host.hello", hello); err != nil {
		return err
	}
	if handOverErr != nil {
		return relay(ctx, extension, service)
	}
	_, _ = service.Read() // the service hangs up once it has the pipes
	return nil
}

// relay passes messages both ways, until either side goes away.
func relay(ctx context.Context, extension, service rpc.Transport) error {
	ended := make(chan error, 2)
	go func() { ended <- pass(extension, service) }()
	go func() {
		err := pass(service, extension)
		_ = explain(extension, "The runner service stopped.") // in vain if it is the extension that has gone
		ended <- err
	}()
	select {
	case <-ctx.Done():
		return nil
	case err := <-ended:
		return err
	}
}

// connectHost starts no service for a launched browser, which ends with the service that launched it.
func connectHost(ctx context.Context, dir home.Dir, hello wire.HostHello) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, client.StartTime)
	defer cancel()
	if hello.Launch != "" {
		return daemon.Runner(dir).Dial(ctx)
	}
	return daemon.Runner(dir).Connect(ctx)
}

func pass(from, to rpc.Transport) error {
	for {
		message, err := from.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := to.Write(message); err != nil {
			return err
		}
	}
}

// explain gives the extension a reason for its banner; Chrome would only say that the host has exited.
func explain(extension rpc.Transport, reason string) error {
	return notify(extension, "ttw.link.closing", map[string]string{"reason": reason})
}

func notify(to rpc.Transport, method string, params any) error {
	message, err := json.Marshal(map[string]any{"jsonrpc": "2.0", "method": method, "params": params})
	if err != nil {
		return err
	}
	return to.Write(message)
}
