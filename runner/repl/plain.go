package repl

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/terminal-to-web/ttw/runner/approval"
)

const maxLine = 2 << 20

// lineLoop is the REPL for pipes and dumb terminals. It takes a line only when
// the last is dealt with, so a script reads as the conversation that it makes.
type lineLoop struct {
	*repl
	output  io.Writer
	lines   <-chan string // nil after the end of the input
	readErr error
	held    *string // a line that did not answer the question that it met
	asked   string  // the approval that was printed last
	offered *menu   // the menu that was
}

func runPlain(ctx context.Context, r *repl, in io.Reader, out io.Writer) error {
	l := &lineLoop{repl: r, output: out}
	lines := make(chan string)
	l.lines = lines
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(in)
		scanner.Buffer(nil, maxLine)
		for scanner.Scan() {
			lines <- scanner.Text()
		}
		l.readErr = scanner.Err()
	}()
	for !r.quit && ctx.Err() == nil {
		l.step(ctx)
		if err := l.flush(); err != nil {
			return err
		}
	}
	if ctx.Err() != nil {
		return l.stop(ctx)
	}
	if l.lines == nil && l.readErr != nil {
		return fmt.Errorf("cannot read a line, which may have at most %d MiB: %w", maxLine>>20, l.readErr)
	}
	return nil
}

// stop ends the turn after an interrupt, also one that is only about to start.
func (l *lineLoop) stop(ctx context.Context) error {
	l.interrupt(ctx)
	for limit := time.After(abortTime); l.busy > 0; {
		select {
		case event := <-l.link.events:
			l.receive(ctx, event)
		case <-limit:
			return errors.New("the runner service does not answer: `runner stop` ends it")
		}
	}
	return l.flush()
}

// step deals with one event or line.
func (l *lineLoop) step(ctx context.Context) {
	question := l.question()
	wanted := question != nil || !l.working()
	var lines <-chan string
	switch {
	case !wanted:
	case l.held != nil && question == nil:
		l.submit(ctx, *l.held)
		l.held = nil
		return
	case question != nil && (l.held != nil || l.lines == nil):
		l.answer(ctx, question, -1)
		return
	case l.lines == nil:
		l.quit = true
		return
	default:
		lines = l.lines
	}
	select {
	case <-ctx.Done():
	case event := <-l.link.events:
		l.receive(ctx, event)
		// A script's lines were not written to answer another session's questions.
		l.requests = slices.DeleteFunc(l.requests, func(r approval.Request) bool { return r.Session != l.state.ID })
	case line, ok := <-lines:
		switch {
		case !ok:
			l.lines = nil
		case question != nil && question.find(line) >= 0:
			l.answer(ctx, question, question.find(line))
		default:
			l.held = &line
		}
	}
}

func (l *lineLoop) flush() error {
	if m := l.question(); m != nil && m != l.offered && (m.request == "" || m.request != l.asked) {
		l.print(m.draw(-1)...)
		l.offered, l.asked = m, m.request
	}
	for _, line := range l.takeOutput() {
		if _, err := fmt.Fprintln(l.output, ansi.Strip(line)); err != nil {
			return err
		}
	}
	return nil
}
