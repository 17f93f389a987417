package tools

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/terminal-to-web/ttw/runner/browser"
)

// line is a line from the page script. A ref for ID goes between Text and After.
type line struct {
	Text, After string
	ID, Depth   int
	Rank        int    // among changes: the lowest are shown first
	Parts       []line // that follow on the same line, as in a table's row
}

func (c *call) render(document *browser.Document, l line) string {
	var text strings.Builder
	text.WriteString(strings.Repeat(" ", l.Depth) + l.Text)
	if l.ID != 0 && c.v2 {
		text.WriteString(" [ref=" + c.session.refs.name(pinned{document, l.ID}) + "]")
	}
	if l.After != "" {
		text.WriteString(" " + l.After)
	}
	for _, part := range l.Parts {
		part.Depth = 0
		text.WriteString(" " + c.render(document, part))
	}
	return text.String()
}

func (c *call) renderAll(document *browser.Document, all []line) string {
	rendered := make([]string, len(all))
	for i, l := range all {
		rendered[i] = c.render(document, l)
	}
	c.noteFrame(document, lines(rendered...))
	return lines(rendered...)
}

// outline says how to walk a page. The modes are those of the page script's snapshot.
type outline struct {
	mode        string // all, controls or text
	query       string
	selectors   bool
	maxElements int // for each frame
	maxBytes    int
	from        cursor
	within      int // the id of the only element to show of the first document
}

// cursor holds, for each frame, the line at which to go on.
type cursor []int

const frameDone = -1

func parseCursor(written string) (cursor, error) {
	var parsed cursor
	for part := range strings.FieldsFuncSeq(written, func(r rune) bool { return r == '.' }) {
		offset, err := strconv.Atoi(part)
		if part == "x" {
			offset = frameDone
		} else if err != nil || offset < 0 {
			return nil, errors.New("that is not a cursor. Copy it from the end of the last snapshot, or leave it out")
		}
		parsed = append(parsed, offset)
	}
	return parsed, nil
}

// String returns "" when all has been shown.
func (c cursor) String() string {
	if !slices.ContainsFunc(c, func(offset int) bool { return offset != frameDone }) {
		return ""
	}
	parts := make([]string, len(c))
	for i, offset := range c {
		parts[i] = strconv.Itoa(offset)
		if offset == frameDone {
			parts[i] = "x"
		}
	}
	return strings.Join(parts, ".")
}

// walk returns the lines of a page and its frames, and where to go on.
func (c *call) walk(ctx context.Context, frames browser.Frames, o outline) (string, cursor, error) {
	c.session.refs.prune()
	next := make(cursor, len(frames.Documents))
	copy(next, o.from)
	var sections []string
	left := min(o.maxBytes, c.room*pageBudget/maxResult) // a step of a batch has less room
	for i, document := range frames.Documents {
		if next[i] == frameDone || left <= 0 {
			continue
		}
		const frameShare = 1500 // a long page leaves this much for each frame after it
		budget := max(left-frameShare*(len(next)-1-i), left/2)
		var walked struct {
			Lines []line
			Next  int
		}
		args := browser.Args{
			"mode": o.mode, "query": o.query, "selectors": o.selectors, "offset": next[i], "maxElements": o.maxElements, "maxBytes": budget,
		}
		if i == 0 {
			args["within"] = o.within
		}
		err := document.Read(ctx, "snapshot", args, &walked)
		if err != nil && (i == 0 || !errors.Is(err, browser.ErrGone)) {
			return "", nil, err
		}
		next[i] = walked.Next
		if err != nil {
			next[i] = frameDone
		}
		section := c.renderAll(document, walked.Lines)
		if i > 0 && section != "" {
			section = fmt.Sprintf("In the frame %s\n%s", cutTo(c.session.Redact(document.URL), 200), section)
		}
		sections, left = append(sections, section), left-len(section)
	}
	return lines(sections...), next, nil
}
