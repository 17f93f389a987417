package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/runtime"
)

// Read runs a method of the page script that reads the page, and decodes its value into result.
func (d *Document) Read(ctx context.Context, method string, args Args, result any) error {
	if err := permitted(ctx); err != nil {
		return err
	}
	return d.run(ctx, method, args, result)
}

func (d *Document) run(ctx context.Context, method string, args Args, result any) error {
	encoded, err := json.Marshal(Args{"document": d.id, "with": args})
	if err != nil {
		return err
	}
	answer, err := d.exchange(ctx, method, encoded)
	var outcome struct {
		Value   rawJSON
		Refusal Refusal
		Gone    bool
		Secrets []string // with the last answer before an action: once a request is held, its page may not answer
	}
	if err == nil {
		err = json.Unmarshal(answer, &outcome)
	}
	if outcome.Secrets != nil {
		d.Tab.update(func() { d.Tab.sends.secrets = outcome.Secrets })
	}
	switch {
	case outcome.Gone || errors.Is(goneOr(err), ErrGone):
		d.forget()
		return ErrGone
	case err != nil:
		return err
	case outcome.Refusal != "":
		return outcome.Refusal
	case result == nil || outcome.Value == nil:
		return nil
	}
	return json.Unmarshal(outcome.Value, result)
}

func (d *Document) forget() {
	d.Tab.update(func() {
		if f := d.Tab.frames[d.frame]; f != nil && f.document == d {
			f.document = nil
		}
	})
}

func (d *Document) exchange(ctx context.Context, method string, encoded rawJSON) (rawJSON, error) {
	if d.script == "" {
		ctx, cancel := context.WithTimeoutCause(ctx, answerLimit, errFrozen)
		defer cancel()
		answer, err := d.Tab.client.link.RunScript(ctx, d.Tab.ID, method, encoded)
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		return answer, err
	}
	return d.invoke(ctx, "call", &runtime.CallArgument{Value: jsonv2.Value(`"` + method + `"`)}, &runtime.CallArgument{Value: jsonv2.Value(encoded)})
}

// invoke calls one of the script's exports through the debugger.
func (d *Document) invoke(ctx context.Context, export string, args ...*runtime.CallArgument) (rawJSON, error) {
	object, err := d.callScript(ctx, export, runtime.CallFunctionOnParams{Arguments: args, ReturnByValue: new(true)})
	if err != nil {
		return nil, err
	}
	return rawJSON(object.Value), nil
}

func (d *Document) callScript(ctx context.Context, export string, params runtime.CallFunctionOnParams) (*runtime.RemoteObject, error) {
	params.FunctionDeclaration = "function(...args){return this." + export + "(...args)}"
	params.ObjectID, params.AwaitPromise, params.Silent = d.script, new(true), new(true)
	called, err := command(ctx, d.Tab, d.session, runtime.CallFunctionOn, params)
	if err != nil {
		err = goneOr(err)
		if errors.Is(err, ErrGone) {
			d.forget()
		}
		return nil, err
	}
	if called.ExceptionDetails != nil {
		return nil, scriptFailure(called.ExceptionDetails)
	}
	return called.Result, nil
}

// goneOr turns Chrome's many ways to say that a document is gone into ErrGone.
func goneOr(err error) error {
	if err == nil {
		return nil
	}
	for _, words := range []string{
		"Cannot find context", "context was destroyed", "Could not find object", "Inspected target navigated",
		"No frame for given id", "Session with given id", "Frame with ID", "Promise was collected", "Not attached to an active page",
	} {
		if strings.Contains(err.Error(), words) {
			return ErrGone
		}
	}
	return err
}

func scriptFailure(details *runtime.ExceptionDetails) error {
	return fmt.Errorf("ttw's page script failed on this page (%s). Try another tool, or reload the page", exceptionText(details))
}
