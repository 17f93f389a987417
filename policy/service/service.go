// Package service serves the guard's decisions on the home's Unix socket, over HTTP.
package service

import (
	"context"
	"errors"
	"log"
	"net/http"
	"time"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/unblock"
	"github.com/terminal-to-web/ttw/policy/guard"
	"github.com/terminal-to-web/ttw/policy/undo"
)

const (
	idle       = 2 * time.Hour
	lastCalls  = 3 * time.Second // for those in flight when the service ends
	tick       = time.Second / 2
	readLimit  = time.Minute // for the head of a request
	fetchLimit = time.Minute
)

// Serve answers for a home until ctx ends, it has long been idle, or its program is replaced.
func Serve(ctx context.Context, dir home.Dir) error {
	// Listening first lets callers queue while the policy compiles.
	listener, err := daemon.Guard(dir).Listen(ctx)
	if err != nil {
		return err
	}
	defer listener.Close()
	g := guard.New(dir, guard.Options{Service: true})
	handler := Handler(g)
	server := &http.Server{
		ReadHeaderTimeout: readLimit,
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			defer listener.Busy()()
			handler.ServeHTTP(w, r)
		}),
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() { stop(server.Serve(listener)) }()
	go every(ctx, tick, g.Prepare) // so that a good edit is the last good one even if no call follows it
	go every(ctx, time.Hour, func() error { return unblock.Prune(dir) })
	go every(ctx, time.Hour, g.Prune)
	go pruneSnapshots(ctx, dir)
	go keepOrgFresh(ctx, g)

	log.Printf("serving %s", daemon.Guard(dir).Socket())
	log.Printf("ending: %s", listener.Wait(ctx, idle))
	stop(nil)
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastCalls)
	defer cancel()
	err = errors.Join(listener.Close(), server.Shutdown(last))
	return errors.Join(err, g.Close(last))
}

// pruneSnapshots lets the calls that started the service go first, as pruning holds up their snapshots.
func pruneSnapshots(ctx context.Context, dir home.Dir) {
	select {
	case <-ctx.Done():
	case <-time.After(time.Minute):
		every(ctx, time.Hour, func() error { return undo.Prune(ctx, dir) })
	}
}

// keepOrgFresh fetches at once, as the service may have been down for long, and then when a poll is due.
func keepOrgFresh(ctx context.Context, g *guard.Guard) {
	first := true
	every(ctx, tick, func() error {
		ctx, cancel := context.WithTimeout(ctx, fetchLimit)
		defer cancel()
		defer func() { first = false }()
		return g.Refresh(ctx, first)
	})
}

// every does a chore now and after each period, and logs each new problem.
func every(ctx context.Context, period time.Duration, chore func() error) {
	for problem := ""; ctx.Err() == nil; {
		if err := chore(); err != nil && err.Error() != problem {
			problem = err.Error()
			log.Print(problem)
		}
		select {
		case <-ctx.Done():
		case <-time.After(period):
		}
	}
}
