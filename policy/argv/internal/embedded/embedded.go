// Package embedded finds what a program in awk, sed or jq does beside printing.
package embedded

// MaxSize is the longest program that is read, in bytes. A longer one is opaque.
const MaxSize = 256 << 10

// Facts is what a program reads, writes and runs.
type Facts struct {
	Reads, Writes []string // files
	Runs          []string // shell text
	Variables     []string // of the environment, read by name
	ReadsEnv      bool     // it takes the environment as a whole, or by a computed name
	RunsUnknown   bool     // it runs shell text that is computed
	Opaque        bool     // it may do more than these facts say
}

// cursor walks through a program's text.
type cursor struct {
	src string
	at  int
}

func (c *cursor) done() bool { return c.at >= len(c.src) }

// peek gives the next byte, or 0 at the end.
func (c *cursor) peek() byte {
	if c.done() {
		return 0
	}
	return c.src[c.at]
}

func (c *cursor) next() byte {
	b := c.peek()
	c.at = min(c.at+1, len(c.src))
	return b
}

func (c *cursor) take(b byte) bool {
	found := !c.done() && c.peek() == b
	if found {
		c.at++
	}
	return found
}

func (c *cursor) while(ok func(byte) bool) string {
	start := c.at
	for !c.done() && ok(c.peek()) {
		c.at++
	}
	return c.src[start:c.at]
}

func (c *cursor) line() string { return c.while(func(b byte) bool { return b != '\n' }) }

// bracket skips the rest of a regular expression's [...] and gives what it held.
func (c *cursor) bracket() (inside string, closed bool) {
	start := c.at
	c.take('^')
	c.take(']')
	for !c.done() && c.peek() != '\n' {
		switch b := c.next(); {
		case b == ']':
			return c.src[start : c.at-1], true
		case b == '[' && (c.peek() == ':' || c.peek() == '.' || c.peek() == '='):
			kind := c.next()
			for !c.done() && (c.next() != kind || !c.take(']')) {
				continue
			}
		}
	}
	return c.src[start:c.at], false
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
func isBlank(b byte) bool { return b == ' ' || b == '\t' || b == '\r' }
