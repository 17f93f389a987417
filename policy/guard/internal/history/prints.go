package history

import (
	"encoding/binary"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A phrase is the shortest run of words that is unlikely to be written twice by chance. Letters weigh one,
// digits two, and a character that is a word by itself, as in Chinese, three.
const (
	phraseWeight = 20
	phraseWords  = 4 // unless it has a digit or is an e-mail address
)

// word is a run of letters and digits. Case and what stands between words make no difference.
type word struct {
	hash       uint64
	start, end int
	weight     int
	rare       bool
}

// phrase is the fingerprint of a run of words, and its place in the text.
type phrase struct {
	print      uint64
	start, end int
}

// mix adds a value to a hash. Fingerprints are stored, so it must never change.
func mix(hash, value uint64) uint64 {
	hash = (hash ^ value) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

func hashOf(text string) uint64 {
	hash := uint64(len(text))
	for _, r := range text {
		hash = mix(hash, uint64(r))
	}
	return hash
}

func words(text string) iter.Seq[word] {
	return func(yield func(word) bool) {
		var w word
		flush := func() bool {
			whole := w
			w = word{}
			return whole.weight == 0 || yield(whole)
		}
		for at, r := range text {
			alone := r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
			inWord := unicode.IsLetter(r) || unicode.IsDigit(r)
			if (alone || !inWord) && !flush() {
				return
			}
			if !inWord {
				continue
			}
			if w.weight == 0 {
				w.start, w.rare = at, at > 1 && text[at-1] == '@'
			}
			w.hash, w.end = mix(w.hash, uint64(unicode.ToLower(r))), at+utf8.RuneLen(r)
			switch {
			case alone:
				w.weight = 3
				if !flush() {
					return
				}
			case unicode.IsDigit(r):
				w.weight, w.rare = w.weight+2, true
			default:
				w.weight++
			}
		}
		flush()
	}
}

// phrases yields the phrase that starts at each word of a text.
func phrases(text string) iter.Seq[phrase] {
	return func(yield func(phrase) bool) {
		var run []word
		for w := range words(text) {
			run = append(run, w)
			for isPhrase(run) {
				p := phrase{start: run[0].start, end: w.end}
				for _, member := range run {
					p.print = mix(p.print, member.hash)
				}
				if !yield(p) {
					return
				}
				run = slices.Delete(run, 0, 1)
			}
		}
	}
}

func isPhrase(run []word) bool {
	weight, rare := 0, false
	for _, w := range run {
		weight, rare = weight+w.weight, rare || w.rare
	}
	return weight >= phraseWeight && (rare || len(run) >= phraseWords)
}

// prints is a sorted set of fingerprints, which takes eight bytes for each.
type prints []uint64

func (p prints) has(wanted uint64) bool {
	_, found := slices.BinarySearch(p, wanted)
	return found
}

// lacking returns those of the fingerprints that are new, sorted.
func (p prints) lacking(more []uint64) prints {
	slices.Sort(more)
	return slices.DeleteFunc(slices.Compact(more), p.has)
}

// merge puts the fingerprints from an index on, which have been appended, in their places.
func (p prints) merge(from int) {
	slices.Sort(p[from:])
	if from == 0 {
		return
	}
	added := slices.Clone(p[from:])
	for i, value := range slices.Backward(added) {
		at, _ := slices.BinarySearch(p[:from], value)
		copy(p[at+i+1:], p[at:from])
		p[at+i], from = value, at
	}
}

// MarshalText gives the fingerprints as base64.
func (p prints) MarshalText() ([]byte, error) {
	raw, err := binary.Append(nil, binary.BigEndian, []uint64(p))
	return encoding.AppendEncode(nil, raw), err
}

// UnmarshalText is the reverse.
func (p *prints) UnmarshalText(text []byte) error {
	raw, err := encoding.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	*p = make(prints, len(raw)/8)
	_, err = binary.Decode(raw, binary.BigEndian, []uint64(*p))
	return err
}

// excerpt cuts a text for a card.
func excerpt(text string) string {
	const longest = 300
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strings.Join(strings.Fields(text), " ")
}
