package bundles_test

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"strings"
	"testing"
)

type object = map[string]any

// The schema is made from the Go types, so that the two cannot disagree.
func TestSchemaIsFresh(t *testing.T) {
	types := structTypes(t, "../policy/action.go", "../policy/context.go", "../policy/decision.go", "../policy/history.go")
	schema := structSchema(types, "Action")
	schema["$schema"] = "http://json-schema.org/draft-07/schema#"
	schema["title"] = "The input of a ttw rule"
	schema["description"] = "data.ttw.findings takes one action's fields and context; data.ttw.decision takes actions and context."
	properties := schema["properties"].(object)
	properties["context"] = structSchema(types, "Context")
	// OPA cannot load a schema that refers to itself.
	properties["actions"] = object{"type": "array", "items": object{"type": "object"}, "description": "each has the fields beside this one"}
	text, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	checkFresh(t, "input.schema.json", string(text)+"\n")
}

func structTypes(t *testing.T, files ...string) map[string]*ast.StructType {
	t.Helper()
	types := map[string]*ast.StructType{}
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok {
				if fields, ok := spec.Type.(*ast.StructType); ok {
					types[spec.Name.Name] = fields
				}
			}
		}
	}
	return types
}

func structSchema(types map[string]*ast.StructType, name string) object {
	properties := object{}
	for _, field := range types[name].Fields.List {
		key, _, _ := strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ",")
		property := typeSchema(types, field.Type)
		if comment := strings.TrimSpace(field.Comment.Text()); comment != "" {
			property["description"] = comment
		}
		properties[key] = property
	}
	return object{"type": "object", "properties": properties, "additionalProperties": false}
}

func typeSchema(types map[string]*ast.StructType, expr ast.Expr) object {
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return typeSchema(types, expr.X)
	case *ast.ArrayType:
		return object{"type": "array", "items": typeSchema(types, expr.Elt)}
	case *ast.MapType:
		return object{"type": "object", "additionalProperties": typeSchema(types, expr.Value)}
	}
	switch name := expr.(*ast.Ident).Name; {
	case types[name] != nil:
		return structSchema(types, name)
	case name == "any":
		return object{}
	case name == "bool":
		return object{"type": "boolean"}
	case name == "int":
		return object{"type": "integer"}
	default:
		return object{"type": "string"}
	}
}
