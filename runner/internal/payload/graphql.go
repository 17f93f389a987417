package payload

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
)

const maxTokens = 100_000

// graphQLRequest is all that the GraphQL over HTTP specification lets a request hold.
type graphQLRequest struct {
	Query, OperationName  string
	Variables, Extensions json.RawMessage
}

// GraphQL returns the kinds of operation that a body runs, sorted: mutation, query or subscription.
// It returns none unless the whole body is GraphQL with its text, so none for a persisted query.
func GraphQL(contentType string, body []byte) []string {
	kinds, _ := parseGraphQL(contentType, body)
	return kinds
}

// parseGraphQL also returns the fields that the operations begin with, as in mutation=markSeen.
func parseGraphQL(contentType string, body []byte) (kinds, fields []string) {
	batch := []graphQLRequest{{Query: string(body)}}
	if !strings.HasPrefix(contentType, "application/graphql") || json.Valid(body) {
		if body = bytes.TrimSpace(body); !bytes.HasPrefix(body, []byte("[")) {
			body = slices.Concat([]byte("["), body, []byte("]"))
		}
		decoder := json.NewDecoder(bytes.NewReader(body))
		decoder.DisallowUnknownFields()
		if batch = nil; !json.Valid(body) || decoder.Decode(&batch) != nil {
			return nil, nil
		}
	}
	for _, request := range batch {
		document, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: request.Query}, maxTokens)
		if err != nil {
			return nil, nil
		}
		before := len(kinds)
		for _, operation := range document.Operations {
			if request.OperationName == "" || request.OperationName == operation.Name {
				kinds = append(kinds, string(operation.Operation))
				for _, name := range fieldsOf(operation.SelectionSet, document, map[string]bool{}) {
					fields = append(fields, word(string(operation.Operation), name))
				}
			}
		}
		if len(kinds) == before {
			return nil, nil
		}
	}
	return sorted(kinds), sorted(fields)
}

// fieldsOf names the fields of a selection, those of its fragments too.
func fieldsOf(selections ast.SelectionSet, document *ast.QueryDocument, seen map[string]bool) (names []string) {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			names = append(names, selection.Name)
		case *ast.InlineFragment:
			names = append(names, fieldsOf(selection.SelectionSet, document, seen)...)
		case *ast.FragmentSpread:
			if fragment := document.Fragments.ForName(selection.Name); fragment != nil && !seen[selection.Name] {
				seen[selection.Name] = true
				names = append(names, fieldsOf(fragment.SelectionSet, document, seen)...)
			}
		}
	}
	return names
}
