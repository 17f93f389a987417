package secrets

import (
	"bytes"
	"slices"
	"strings"
)

const maskStart = "[masked "

var (
	maskPattern = pattern(`\[masked [\w.-]{1,80}\]`)
	color       = pattern(`\x1b\[[\d;]*[mK]`)
	notInMask   = pattern(`[^\w.-]`)
)

func maskOf(name string) string {
	name = notInMask().ReplaceAllString(name, "_")
	return maskStart + name[:min(len(name), maxName)] + "]"
}

// Masks lists the distinct masks in a text, such as "[masked DB_PASSWORD]".
func Masks(text string) []string {
	if !strings.Contains(text, maskStart) {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(maskPattern().FindAllString(text, -1))))
}

// NewMasks lists those that masking has put into a text.
func NewMasks(text, masked string) []string {
	if masked == text {
		return nil
	}
	return slices.DeleteFunc(Masks(masked), func(mask string) bool { return strings.Count(masked, mask) == strings.Count(text, mask) })
}

type secret struct{ value, mask string }

// Values is a set of known secrets. It never changes, so it is safe for concurrent use. A nil set is empty.
type Values struct {
	byStart map[[2]byte][]secret // the longest first
	starts  [256][256]bool
	gone    []Fingerprint // of those that an earlier process knew, and this one has not found
	files   []string
}

// newValues takes masks by value.
func newValues(masks map[string]string, gone []Fingerprint) *Values {
	v := &Values{byStart: map[[2]byte][]secret{}, gone: gone}
	add := func(value, mask string) {
		start := [2]byte{value[0], value[1]}
		v.byStart[start] = append(v.byStart[start], secret{value, mask})
		v.starts[value[0]][value[1]] = true
	}
	added := set{}
	for value, mask := range masks {
		add(value, mask)
		if !added[mask] {
			add(mask, mask) // so that masking twice changes nothing more
			added[mask] = true
		}
	}
	for _, list := range v.byStart {
		slices.SortFunc(list, func(a, b secret) int { return len(b.value) - len(a.value) })
	}
	return v
}

// Text replaces each secret in a whole text by [masked NAME].
func (v *Values) Text(text string) string {
	if v == nil {
		return text
	}
	masked, _ := v.Mask([]byte(text), true)
	text = string(masked)
	for _, found := range Recognize(text, v.gone) {
		text = strings.ReplaceAll(text, found.Text, found.Label)
	}
	return text
}

// Empty reports whether no secret is known.
func (v *Values) Empty() bool { return v == nil || len(v.byStart)+len(v.gone) == 0 }

// Files lists those in which a secret was found.
func (v *Values) Files() []string {
	if v == nil {
		return nil
	}
	return v.files
}

// Uses reports whether a mask stands for one of these secrets.
func (v *Values) Uses(mask string) bool {
	return v != nil && (slices.Contains(v.byStart[[2]byte([]byte(maskStart))], secret{mask, mask}) ||
		slices.ContainsFunc(v.gone, func(f Fingerprint) bool { return f.Label == mask }))
}

// In lists the names of the secrets whose values are in a text.
func (v *Values) In(text string) (names []string) {
	for _, mask := range NewMasks(text, v.Text(text)) {
		names = append(names, mask[len(maskStart):len(mask)-1])
	}
	return names
}

// Mask is [Values.Text] for a part of a stream. Unless the part is the last,
// an end that may begin a secret is held back, to go in front of the next part.
func (v *Values) Mask(text []byte, last bool) (masked, held []byte) {
	if v == nil {
		return text, nil
	}
	return v.mask(v.withoutSplittingColors(text), last)
}

// withoutSplittingColors takes the colors out of each line where they stand inside a secret,
// as those of a search's match can. An agent strips them, and would put the secret together again.
func (v *Values) withoutSplittingColors(text []byte) []byte {
	if len(v.byStart) == 0 || !bytes.Contains(text, []byte("\x1b[")) {
		return text
	}
	var joined []byte
	for line := range bytes.Lines(text) {
		masked, _ := v.mask(line, true)
		plain := color().ReplaceAll(masked, nil)
		if again, _ := v.mask(plain, true); !bytes.Equal(again, plain) {
			line = color().ReplaceAll(line, nil)
		}
		joined = append(joined, line...)
	}
	return joined
}

func (v *Values) mask(text []byte, last bool) (masked, held []byte) {
	from := 0
	for at := 0; at < len(text); at++ {
		rest := text[at:]
		if len(rest) == 1 {
			if !last && slices.Contains(v.starts[rest[0]][:], true) {
				return append(masked, text[from:at]...), bytes.Clone(rest)
			}
			break
		}
		if !v.starts[rest[0]][rest[1]] {
			continue
		}
		for _, s := range v.byStart[[2]byte(rest)] {
			n := len(s.value)
			if n <= len(rest) && string(rest[:n]) == s.value {
				masked = append(append(masked, text[from:at]...), s.mask...)
				from, at = at+n, at+n-1
				break
			}
			if !last && n > len(rest) && s.value[:len(rest)] == string(rest) {
				return append(masked, text[from:at]...), bytes.Clone(rest)
			}
		}
	}
	if from == 0 {
		return text, nil
	}
	return append(masked, text[from:]...), nil
}
