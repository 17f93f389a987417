package repl

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/runner/session"
)

// undo offers the latest call that changed files and has not been taken back. Its argument is "turn", or files.
func (r *repl) undo(argument string) action {
	for _, entry := range slices.Backward(r.feed.entries) {
		if changes := entry.Tool.Changes; changes == nil || changes.Undone != "" {
			continue
		}
		request := session.UndoRequest{EntryID: entry.ID, Turn: argument == "turn"}
		if !request.Turn {
			request.Paths = strings.Fields(argument)
		}
		return r.offerUndo(request, entry.Tool)
	}
	return r.refuse(errors.New("no call of this session has changes to take back: `ttw-guard undo` lists the whole workspace's"))
}

// offerUndo shows every file with its difference, and asks.
func (r *repl) offerUndo(request session.UndoRequest, tool session.Tool) action {
	takeBack := func(ctx context.Context) outcome {
		var reply struct{ Text string }
		err := r.link.call(ctx, "ttw.undo", request, &reply)
		return done(err, "%s", oneLine(reply.Text))
	}
	return func(ctx context.Context) outcome {
		var preview session.UndoPreview
		if err := r.link.call(ctx, "ttw.undo.preview", request, &preview); err != nil {
			return outcome{err: err}
		}
		title, call := "Take this call back?", slices.Concat(row("Tool", tool.Name), row("Input", tool.Summary))
		if request.Turn {
			title, call = "Take this turn back?", row("Calls", fmt.Sprint(preview.InTurn))
		}
		choices := []choice{{label: "Undo", words: []string{"y", "yes"}, act: takeBack}, {label: "Cancel", words: []string{"n", "no"}}}
		if !request.Turn && preview.InTurn > 1 {
			whole := r.offerUndo(session.UndoRequest{EntryID: request.EntryID, Turn: true}, tool)
			choices = append(choices, choice{label: fmt.Sprintf("Show the whole turn (%d calls)", preview.InTurn), words: []string{"turn"}, act: whole})
		}
		// The difference goes to the scrollback, as a menu must fit the screen.
		return outcome{
			lines: slices.Concat(drawDiff(preview.Diff), undoRows(preview)),
			menu:  &menu{lines: append([]string{bold.Render(title)}, call...), choices: choices},
		}
	}
}

func undoRows(preview session.UndoPreview) (lines []string) {
	if preview.Clipped {
		lines = row("Cut short", "`ttw-guard undo ID --show` has all of the difference")
	}
	for _, file := range preview.Files {
		lines = append(lines, row(strings.ToUpper(file.Action[:1])+file.Action[1:], strings.Join(append([]string{file.Path}, file.Details...), "\n"))...)
	}
	for _, file := range preview.Left {
		lines = append(lines, row("Leave", file.Path+" ("+file.Reason+")")...)
	}
	for _, reason := range preview.Unsure {
		lines = append(lines, row("Unsure", reason)...)
	}
	return lines
}
