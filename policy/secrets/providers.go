package secrets

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	gitleaks "github.com/zricethezav/gitleaks/v8/config"
)

// providerRule is a rule of Gitleaks, which knows the keys of some hundred providers.
type providerRule struct {
	Regex    string
	Keywords []string
	Entropy  float64

	compiled func() *regexp.Regexp
}

// providerRules are tried on single words, so only those that go by a key's own prefix can match.
// Gitleaks' own loader would compile them all; here that waits until a rule's keyword turns up.
var providerRules = sync.OnceValue(func() []providerRule {
	var config struct{ Rules []providerRule }
	if err := toml.Unmarshal([]byte(gitleaks.DefaultConfig), &config); err != nil {
		panic(err) // the text is built in, and this package's tests read it
	}
	for i := range config.Rules {
		config.Rules[i].compiled = pattern(config.Rules[i].Regex)
	}
	return config.Rules
})

// listedKey returns the length of the provider's key that a word starts with, or 0.
func listedKey(word string) int {
	const shortest, longest = 20, 2000
	if len(word) < shortest || len(word) > longest || !looksRandom(word) {
		return 0
	}
	lower := strings.ToLower(word)
	for _, rule := range providerRules() {
		if !slices.ContainsFunc(rule.Keywords, func(keyword string) bool { return strings.HasPrefix(lower, strings.ToLower(keyword)) }) {
			continue
		}
		if at := rule.compiled().FindStringIndex(word); at != nil && at[0] == 0 && entropy(word[:at[1]]) > rule.Entropy {
			return len(word)
		}
	}
	return 0
}

// entropy is Shannon's, in bits a character.
func entropy(text string) (bits float64) {
	var counts [256]int
	for _, b := range []byte(text) {
		counts[b]++
	}
	for _, count := range counts {
		if share := float64(count) / float64(len(text)); count > 0 {
			bits -= share * math.Log2(share)
		}
	}
	return bits
}
