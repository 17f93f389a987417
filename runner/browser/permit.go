package browser

import (
	"context"
	"errors"
)

type permitKey struct{}

// Permit marks a context as that of a call which the guard has let through.
// Without the mark, this package only finds targets: whatever reads a page's
// content or changes anything fails.
func Permit(ctx context.Context) context.Context {
	return context.WithValue(ctx, permitKey{}, true)
}

var errNoPermit = errors.New("a tool tried to act before the guard had answered; this is a bug in ttw")

func permitted(ctx context.Context) error {
	if ctx.Value(permitKey{}) == nil {
		return errNoPermit
	}
	return nil
}
