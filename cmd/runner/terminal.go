package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/term"

	"github.com/terminal-to-web/ttw/runner/approval"
)

// onTerminal reports whether a person can be asked here. Piped input could come from an agent.
func onTerminal() bool { return term.IsTerminal(int(os.Stdin.Fd())) }

// typedLines has one reader for the whole run, as a question may be withdrawn while it waits for a line.
var typedLines = sync.OnceValue(func() <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for input := bufio.NewScanner(os.Stdin); input.Scan(); {
			lines <- input.Text()
		}
	}()
	return lines
})

// askOnTerminal shows a request and reads the choice. An empty line is no answer.
func askOnTerminal(ctx context.Context, request approval.Request) (approval.Answer, bool) {
	fmt.Fprintln(os.Stderr, request.Summary())
	for i, option := range request.Options {
		fmt.Fprintf(os.Stderr, "  %d) %s\n", i+1, option.Label)
	}
	for {
		fmt.Fprintf(os.Stderr, "Allow? [y/n, or 1-%d] ", len(request.Options))
		select {
		case <-ctx.Done():
			fmt.Fprintln(os.Stderr)
			return approval.Answer{}, false
		case line := <-typedLines():
			if line = strings.ToLower(strings.TrimSpace(line)); line == "" {
				return approval.Answer{}, false
			}
			if choice := parseChoice(line, request.Options); choice != "" {
				return approval.Answer{Choice: choice, Via: "terminal"}, true
			}
		}
	}
}

func parseChoice(typed string, options []approval.Option) approval.Choice {
	switch typed {
	case "y", "yes":
		return approval.Once
	case "n", "no":
		return approval.Deny
	}
	for i, option := range options {
		if typed == strconv.Itoa(i+1) || typed == string(option.ID) {
			return option.ID
		}
	}
	return ""
}
