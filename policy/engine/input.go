package engine

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/terminal-to-web/ttw/policy"
)

// Context is a [policy.Context] that many inputs share. It is converted at most once.
type Context struct {
	digest digest
	term   func() *ast.Term
}

// NewContext prepares a context.
func NewContext(c policy.Context) Context {
	return Context{digestOf(digest{}, c), sync.OnceValue(func() *ast.Term { return term(reflect.ValueOf(c)) })}
}

// Input is one action with its context, as a rule sees it.
type Input struct {
	digest digest
	term   func() *ast.Term
}

// Input prepares an action.
func (c Context) Input(action policy.Action) Input {
	return Input{digestOf(c.digest, action), sync.OnceValue(func() *ast.Term {
		input := term(reflect.ValueOf(action))
		input.Value.(ast.Object).Insert(ast.InternedTerm("context"), c.term())
		return input
	})}
}

// digest stands for all that a rule can see. It is a strong hash, as the agent chooses what goes into it.
type digest [sha256.Size]byte

func digestOf(before digest, value any) (d digest) {
	hash := sha256.New()
	hash.Write(before[:])
	_ = json.NewEncoder(hash).Encode(value) // plain data, into a hash
	hash.Sum(d[:0])
	return d
}

// term gives what encoding/json would, without the text in between, except
// that a nil list or map is empty rather than null.
func term(v reflect.Value) *ast.Term {
	switch v.Kind() {
	case reflect.String:
		return ast.InternedTerm(v.String())
	case reflect.Bool:
		return ast.InternedTerm(v.Bool())
	case reflect.Int:
		return ast.InternedTerm(int(v.Int()))
	case reflect.Pointer:
		if v.IsNil() {
			return ast.NullTerm()
		}
		return term(v.Elem())
	case reflect.Slice:
		items := make([]*ast.Term, v.Len())
		for i := range items {
			items[i] = term(v.Index(i))
		}
		return ast.ArrayTerm(items...)
	case reflect.Map:
		items := make([][2]*ast.Term, 0, v.Len())
		for key, value := range v.Seq2() {
			items = append(items, ast.Item(term(key), term(value)))
		}
		return ast.ObjectTerm(items...)
	case reflect.Struct:
		return structTerm(v)
	default:
		panic(fmt.Sprintf("engine: no Rego form for %v", v.Type()))
	}
}

func structTerm(v reflect.Value) *ast.Term {
	items := make([][2]*ast.Term, 0, 12)
	for _, f := range fieldsOf(v.Type()) {
		if value := v.Field(f.index); !f.omitEmpty || !empty(value) {
			items = append(items, ast.Item(f.name, term(value)))
		}
	}
	return ast.ObjectTerm(items...)
}

func empty(v reflect.Value) bool {
	if v.Kind() == reflect.Slice || v.Kind() == reflect.Map {
		return v.Len() == 0
	}
	return v.IsZero()
}

type field struct {
	index     int
	name      *ast.Term
	omitEmpty bool
}

var fieldsByType sync.Map

func fieldsOf(t reflect.Type) []field {
	if known, ok := fieldsByType.Load(t); ok {
		return known.([]field)
	}
	var fields []field
	for i := range t.NumField() {
		if name, option, _ := strings.Cut(t.Field(i).Tag.Get("json"), ","); name != "" && name != "-" {
			fields = append(fields, field{i, ast.StringTerm(name), option != ""})
		}
	}
	fieldsByType.Store(t, fields)
	return fields
}
