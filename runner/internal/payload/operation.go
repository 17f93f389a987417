package payload

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// Many servers take all changes at one address, and are told which is meant by a value with a name such as these.
var (
	// operationName counts at any depth, as in header.msg_type or ops[0].op.
	operationName = regexp.MustCompile(`(?i)^_*(\w+[_-])?(action|op|operation|cmd|command|method|verb|procedure|intent|mutation|msg_type|doc_id|sha256Hash)$`)
	// compoundName is the like in two words, as in bulkAction or action_type.
	compoundName = regexp.MustCompile(`^[a-z]+(Action|Operation|Command)$|(?i:^(action|op|operation|command|method|request)_?(name|type)$)`)
	// outerOperationName counts only at the top: further in, it mostly describes data.
	outerOperationName = regexp.MustCompile(`(?i)^_*(type|event|mode|do|act|task|call|fn|func|function|rpc|rpcids|route|rest_route|handler|eventTarget|subaction)$`)
	// destructiveName counts whatever its value, as a button's name does.
	destructiveName = regexp.MustCompile(`(?i)^_*(delete|remove|destroy|drop|purge|truncate|wipe|clear|cancel|force)$`)

	plainWord        = regexp.MustCompile(`^[\w./:$@-]{1,64}$`)
	bareName         = regexp.MustCompile(`^/?[a-zA-Z][a-zA-Z_./-]{0,63}$`)
	mediaType        = regexp.MustCompile(`^(text|image|audio|video|application)/`)
	outerPath        = regexp.MustCompile(`^(\[\d+\]\.)?[^.\[]*$`)
	operationHeaders = []string{"X-HTTP-Method-Override", "X-HTTP-Method", "X-Method-Override", "SOAPAction", "X-Amz-Target", "Next-Action"}
)

// Operation returns what names the operation of a request, beside its method and path: sorted
// words such as action=purge or mutation=markSeen.
func Operation(address string, headers http.Header, body []byte) []string {
	var words []string
	for _, name := range operationHeaders {
		if value := headers.Get(name); value != "" {
			words = append(words, word(strings.ToLower(name), strings.Trim(value, `"`)))
		}
	}
	for _, value := range Query(address) {
		if value.Text == "" && bareName.MatchString(value.Name) { // as in ?delete or ?/delete
			words = append(words, value.Name)
		}
	}
	words = append(words, named(Query(address))...)
	if _, fields := parseGraphQL(headers.Get("Content-Type"), body); fields != nil {
		return sorted(append(words, fields...))
	}
	return sorted(append(words, named(Values(headers.Get("Content-Type"), body))...))
}

func named(values []Value) (words []string) {
	for _, value := range values {
		name, outer := LastName(value.Name), outerPath.MatchString(value.Name)
		switch {
		case value.Text == "" || value.Text == "null" || mediaType.MatchString(value.Text):
		case operationName.MatchString(name), compoundName.MatchString(name), outer && outerOperationName.MatchString(name):
			words = append(words, word(name, value.Text))
		case outer && destructiveName.MatchString(name) && value.Text != "false":
			words = append(words, name)
		}
	}
	return words
}

// word keeps free text, which may be private, out of records and policies.
func word(name, value string) string {
	if plainWord.MatchString(value) {
		return name + "=" + value
	}
	sum := sha256.Sum256([]byte(value))
	return fmt.Sprintf("%s=~%x", name, sum[:6])
}

func sorted(words []string) []string {
	slices.Sort(words)
	return slices.Compact(words)
}

// LastName is the last part of a name such as user[email] or items[0].price.
func LastName(name string) string {
	name = strings.TrimRight(name, "[]")
	return name[strings.LastIndexAny(name, ".[")+1:]
}
