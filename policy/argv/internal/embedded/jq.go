package embedded

import (
	"reflect"
	"regexp"
	"strings"

	"github.com/itchyny/gojq"
)

// jqPowers matches all that lets a filter see more than its input, wherever it stands.
var jqPowers = regexp.MustCompile(`env|ENV|import|include|modulemeta`)

// Jq reads a filter.
func Jq(filter string) Facts {
	if len(filter) > MaxSize {
		return Facts{Opaque: true}
	}
	if !jqPowers.MatchString(filter) {
		return Facts{}
	}
	query, err := gojq.Parse(filter)
	if err != nil || strings.Contains(filter, "#") && strings.ContainsAny(filter, "\\\r") { // versions differ on where a comment ends
		return Facts{Opaque: true}
	}
	facts := Facts{Opaque: len(query.Imports) > 0}
	facts.walkJq(reflect.ValueOf(query))
	return facts
}

// walkJq visits a syntax tree by reflection, as gojq has no walker and may gain new nodes.
func (f *Facts) walkJq(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			f.inspectJq(v.Interface())
			f.walkJq(v.Elem())
		}
	case reflect.Slice:
		for i := range v.Len() {
			f.walkJq(v.Index(i))
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanInterface() {
				f.walkJq(field)
			}
		}
	default:
	}
}

func (f *Facts) inspectJq(node any) {
	switch node := node.(type) {
	case *gojq.ObjectKeyVal:
		f.ReadsEnv = f.ReadsEnv || node.Key == "$ENV"
	case *gojq.Term:
		switch {
		case node.Func == nil:
		case node.Func.Name == "modulemeta":
			f.Opaque = true
		case node.Func.Name != "env" && node.Func.Name != "$ENV":
		case len(node.SuffixList) > 0 && node.SuffixList[0].Index != nil && node.SuffixList[0].Index.Name != "":
			f.Variables = append(f.Variables, node.SuffixList[0].Index.Name)
		default:
			f.ReadsEnv = true
		}
	}
}
