package argv

import "strings"

// Word is one argument, after the shell has expanded it.
type Word struct {
	Text    string // an unknown part stays as it was written
	Unknown bool   // a part of it is only known at run time
	Known   int    // of an unknown word: how many bytes at the start of Text are certain
	Splits  bool   // of an unknown word: it may turn out to be any number of words
	Origin  any    // the caller's own note, which follows the word and its parts
}

// Prefix is the part of the word that is certain.
func (w Word) Prefix() string {
	if w.Unknown {
		return w.Text[:w.Known]
	}
	return w.Text
}

// Cut is [strings.Cut] on the part of the word that is certain.
func (w Word) Cut(sep string) (before string, after Word, found bool) {
	before, _, found = strings.Cut(w.Prefix(), sep)
	if !found {
		return before, w, false
	}
	return before, w.from(len(before) + len(sep)), true
}

func (w Word) from(i int) Word {
	w.Text, w.Known = w.Text[i:], max(0, w.Known-i)
	return w
}

// with is a known word from the same place as w.
func (w Word) with(text string) Word { return Word{Text: text, Origin: w.Origin} }

// join makes one word of several. It comes from where the first unknown one does, else the first.
func join(words []Word, sep string) Word {
	joined := Word{Origin: words[0].Origin}
	var text strings.Builder
	for i, w := range words {
		if i > 0 {
			text.WriteString(sep)
		}
		if w.Unknown && !joined.Unknown {
			joined = Word{Unknown: true, Known: text.Len() + w.Known, Origin: w.Origin}
		}
		text.WriteString(w.Text)
	}
	joined.Text = text.String()
	return joined
}
