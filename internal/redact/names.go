package redact

import (
	"slices"
	"strings"
)

const maxName = 80

var (
	// Words that mark a name as secret wherever they stand, and endings that do so in a run-together word.
	secretWords   = set("pass pwd pw passcode otp totp cvv cvc cvn csc pin ssn jwt bearer authorization cookie credential credentials csrf xsrf iban mnemonic")
	secretEndings = strings.Fields("password passwd passphrase secret token apikey accesskey privatekey sessionid sessid cardnumber ccnumber")

	// Pairs of words that do.
	secretPairs = set(`api-key access-key private-key signing-key license-key master-key encryption-key auth-key account-key
		subscription-key app-key application-key functions-key session-key session-id session-state card-number card-num card-no cc-number
		cc-num cc-exp credit-card security-code verification-code auth-code access-code recovery-code backup-code time-code
		mfa-code 2fa-code sms-code code-verifier client-assertion saml-response amz-signature goog-signature seed-phrase x-auth`)

	// A name that ends in one of these describes a secret and is not one: token_type, password_file.
	describing = set(`type types name names id count length len size limit url uri file path dir stdin expires expiry expiration ttl at in endpoint
		policy hint label field required enabled mode method methods rate usage version format error status prefix strength helper arn ref source`)

	// Endings that mark only a variable's name, in capitals: STRIPE_KEY, but not sort_key.
	secretInCapitals = set("key auth pat dsn webhook")

	// Names that are secret only as a parameter of an address.
	secretParameters = set("code key sig signature auth session sid ticket assertion")
)

// SecretName reports whether a field, parameter, header, option or variable of this name holds a secret.
func SecretName(name string) bool {
	if len(name) > maxName || name == "PWD" || strings.HasPrefix(strings.ToLower(name), "access-control-") {
		return false
	}
	words := nameWords(name)
	if len(words) == 0 {
		return false
	}
	last := len(words) - 1
	if last > 0 && secretPairs[words[last-1]+"-"+words[last]] {
		return true
	}
	if describing[words[last]] {
		return false
	}
	if last > 0 && secretInCapitals[words[last]] && name == strings.ToUpper(name) {
		return true
	}
	for i, word := range words {
		ends := func(ending string) bool { return strings.HasSuffix(word, ending) }
		if secretWords[word] || slices.ContainsFunc(secretEndings, ends) || i > 0 && secretPairs[words[i-1]+"-"+word] {
			return true
		}
	}
	return false
}

// nameWords splits snake_case, kebab-case and camelCase alike, and drops a numbering digit.
func nameWords(name string) []string {
	var words []string
	start := 0
	for i := 0; i <= len(name); i++ {
		gap := i == len(name) || !isAlnum(name[i])
		if !gap && (i == 0 || !isUpper(name[i]) || !isLower(name[i-1])) {
			continue
		}
		if word := strings.TrimRight(name[start:i], "0123456789"); word != "" {
			words = append(words, strings.ToLower(word))
		}
		if start = i; gap {
			start++
		}
	}
	return words
}

func isNameByte(c byte) bool  { return isAlnum(c) || strings.IndexByte("_-.[]%", c) >= 0 }
func notNameRune(r rune) bool { return r > 0x7f || !isNameByte(byte(r)) }

var placeholders = set("true false null undefined None True False nil")

// harmless reports whether the value of a secret name holds no secret itself:
// it is empty, masked already, a keyword, or a shell variable's name.
func harmless(value string) bool {
	if name, ok := strings.CutPrefix(value, "$"); ok && name != "" {
		return name[0] == '(' || name[0] == '{' || strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == ""
	}
	return value == "" || value == Marker || placeholders[value]
}
