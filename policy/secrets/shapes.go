package secrets

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// The expressions are compiled on first use, to keep them out of a hook's start.
var (
	// The commonest keys, in looser shapes than listedKey has, so that one cut short is masked too.
	providerKey = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:` + strings.Join([]string{
			`sk-[\w-]*\w{20}[\w-]*`, `sk-(?:ant|proj)-[\w-]{12,}`, `[sr]k_(?:live|test)_\w{8,}`, `whsec_\w{16,}`,
			`gh[pousr]_\w{16,}`, `github_pat_\w{20,}`, `glpat-[\w-]{16,}`, `npm_[A-Za-z0-9]{30,}`, `pypi-[\w-]{40,}`,
			`xox[abeprs]-[\w-]{10,}`, `xapp-[\w-]{16,}`, `A[KS]IA[A-Z0-9]{16}$`, `AIza[\w-]{30,}`, `ya29\.[\w.-]{16,}`,
			`hf_[A-Za-z]{30,}`, `hvs\.[\w-]{20,}`, `dop_v1_\w{30,}`, `shp(?:at|ss)_\w{24,}`, `SG\.[\w-]{16,}\.[\w-]{16,}`,
			`eyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*`,
		}, "|") + `)`)
	})
	cardNumber = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(?:4\d|5[1-5]|2[2-7]|35|6[0245])\d{14}|3[47]\d{13}|3[068]\d{12})$`)
	})
)

// shapes finds providers' keys, JSON web tokens and card numbers.
func shapes(text string) []span {
	var spans []span
	for start := 0; start < len(text); start++ {
		if !isAlnum(text[start]) {
			continue
		}
		end := start
		for end < len(text) && (isAlnum(text[end]) || strings.IndexByte("_-.", text[end]) >= 0) {
			end++
		}
		word := strings.TrimRight(text[start:end], ".")
		if isDigit(word[0]) {
			if n := cardLength(text[start:]); n >= len(word) {
				end = start + n
				spans = append(spans, span{start, end})
			}
		} else if len(word) >= 16 {
			if n := max(len(providerKey().FindString(word)), listedKey(word)); n > 0 {
				spans = append(spans, span{start, start + n})
			}
		}
		start = end
	}
	return spans
}

// HasToken reports whether a text has a provider's key, a JSON web token or a private key in it.
func HasToken(text string) bool {
	return slices.ContainsFunc(shapes(text), func(s span) bool { return !isDigit(text[s.start]) }) || len(privateKeys(text)) > 0
}

// cardLength returns the length of the card number that text starts with, or 0.
// Its digits may stand in groups. The issuer's prefix, the length and the
// check digit together tell it from nearly all ordinary numbers.
func cardLength(text string) int {
	digits := make([]byte, 0, 16)
	for i := 0; i < len(text) && len(digits) < 16; i++ {
		if isDigit(text[i]) {
			digits = append(digits, text[i])
		} else if (text[i] != ' ' && text[i] != '-') || len(digits) < 4 || !isDigit(text[i-1]) {
			return 0
		}
		ends := i+1 == len(text) || !isAlnum(text[i+1])
		if ends && len(digits) >= 14 && luhn(digits) && cardNumber().Match(digits) {
			return i + 1
		}
	}
	return 0
}

func luhn(digits []byte) bool {
	sum := 0
	for i := range digits {
		n := int(digits[len(digits)-1-i] - '0')
		if i%2 == 1 {
			n = 2*n%10 + n/5
		}
		sum += n
	}
	return sum%10 == 0
}

// userinfo finds the password in scheme://user:password@host, and a token that stands there alone.
func userinfo(text string) []span {
	var spans []span
	for start := 0; ; {
		i := strings.Index(text[start:], "://")
		if i < 0 {
			return spans
		}
		start += i + len("://")
		authority := text[start:until(text, start, "/?# \t\r\n"+quotes)]
		colon, at := strings.IndexByte(authority, ':'), strings.LastIndexByte(authority, '@')
		if colon >= 0 && colon < at && !harmless(authority[colon+1:at]) {
			spans = append(spans, span{start + colon + 1, start + at})
		} else if (colon < 0 || colon > at) && at >= 20 && strings.ContainsAny(authority[:at], "0123456789") && !strings.ContainsAny(authority[:at], "$.") {
			spans = append(spans, span{start, start + at})
		}
	}
}

// webhooks finds the end of an address that is itself the credential.
func webhooks(text string) []span {
	var spans []span
	for _, prefix := range []string{"hooks.slack.com/services/", "discord.com/api/webhooks/", "api.telegram.org/bot"} {
		for start := 0; ; {
			i := strings.Index(text[start:], prefix)
			if i < 0 {
				break
			}
			from := start + i + len(prefix)
			if start = until(text, from, " \t\r\n&;?#<>)\\"+quotes); !harmless(text[from:start]) {
				spans = append(spans, span{from, start})
			}
		}
	}
	return spans
}

// privateKeys finds the bodies of PEM private keys.
func privateKeys(text string) []span {
	const mark = "PRIVATE KEY-----"
	var spans []span
	for start := 0; ; {
		i := strings.Index(text[start:], mark)
		if i < 0 {
			return spans
		}
		begins := strings.Contains(text[max(0, start+i-24):start+i], "-----BEGIN ")
		start += i + len(mark)
		if !begins {
			continue
		}
		if body, _, _ := strings.Cut(text[start:], "-----END "); body != "" {
			spans = append(spans, span{start, start + len(body)})
			start += len(body)
		}
	}
}
