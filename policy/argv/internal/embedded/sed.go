package embedded

import "strings"

// Sed reads a script as GNU sed does.
func Sed(script string) Facts {
	s := sedScanner{cursor: cursor{src: script}}
	s.Opaque = len(script) > MaxSize
	for !s.Opaque {
		s.while(func(b byte) bool { return isBlank(b) || b == '\n' || b == ';' })
		if s.done() {
			break
		}
		s.Opaque = !s.addresses() || !s.command()
	}
	return s.Facts
}

type sedScanner struct {
	cursor
	Facts
}

func (s *sedScanner) addresses() bool {
	for {
		s.while(func(b byte) bool { return isDigit(b) || isBlank(b) || strings.IndexByte("$,~+!", b) >= 0 })
		if !s.take('\\') && s.peek() != '/' {
			return true
		}
		if !s.delimited(s.next(), true) {
			return false
		}
		s.while(func(b byte) bool { return b == 'I' || b == 'M' || isBlank(b) })
	}
}

// delimited skips to the end of a pattern or a replacement.
func (s *sedScanner) delimited(delimiter byte, pattern bool) bool {
	if delimiter == '\n' || delimiter == '\\' || delimiter >= 0x80 {
		return false
	}
	for !s.done() {
		switch b := s.next(); {
		case b == delimiter:
			return true
		case b == '\\':
			s.next()
		case b == '[' && pattern:
			if _, closed := s.bracket(); !closed {
				return false
			}
		}
	}
	return false
}

func (s *sedScanner) command() bool {
	switch letter := s.next(); letter {
	case '{', '}', '=', 'd', 'D', 'F', 'g', 'G', 'h', 'H', 'n', 'N', 'p', 'P', 'x', 'z':
	case 'l', 'L', 'q', 'Q':
		s.while(func(b byte) bool { return isBlank(b) || isDigit(b) })
	case '#':
		s.line()
	case ':', 'b', 't', 'T', 'v':
		s.while(isBlank)
		s.while(func(b byte) bool { return !isBlank(b) && b != '\n' && b != ';' && b != '}' })
	case 'a', 'i', 'c':
		s.text()
	case 'r', 'R':
		s.Reads = append(s.Reads, s.argument())
	case 'w', 'W':
		s.Writes = append(s.Writes, s.argument())
	case 'e':
		s.while(isBlank)
		if code := s.text(); code == "" || strings.Contains(code, `\`) {
			s.RunsUnknown = true
		} else {
			s.Runs = append(s.Runs, code)
		}
	case 's', 'y':
		delimiter := s.next()
		return s.delimited(delimiter, letter == 's') && s.delimited(delimiter, false) && (letter == 'y' || s.substitution())
	default:
		return false
	}
	return true
}

func (s *sedScanner) argument() string {
	s.while(isBlank)
	return s.line()
}

// text reads to the end of a line that does not end in a backslash.
func (s *sedScanner) text() string {
	start := s.at
	for !s.done() && s.peek() != '\n' {
		if s.next() == '\\' {
			s.next()
		}
	}
	return s.src[start:s.at]
}

// substitution reads the flags of an s command.
func (s *sedScanner) substitution() bool {
	flags := s.while(func(b byte) bool { return isDigit(b) || isBlank(b) || strings.IndexByte("gpiImMe", b) >= 0 })
	s.RunsUnknown = s.RunsUnknown || strings.Contains(flags, "e")
	if s.take('w') {
		s.Writes = append(s.Writes, s.argument())
	}
	return s.done() || strings.IndexByte(";\n}#", s.peek()) >= 0
}
