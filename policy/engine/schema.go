package engine

import (
	"encoding/json"
	"fmt"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/terminal-to-web/ttw/bundles"
	"github.com/terminal-to-web/ttw/internal/nearest"
)

const cannotHold = ": this condition cannot hold as meant: "

var inputSchema = sync.OnceValue(func() *ast.SchemaSet {
	var schema any
	_ = json.Unmarshal(bundles.InputSchema, &schema) // generated, and checked by a test
	schemas := ast.NewSchemaSet()
	schemas.Put(ast.SchemaRootRef, schema)
	return schemas
})

// CheckInput runs OPA's type checker with the input's schema over files that compile. It names, with file and
// line, each use of the input that can never hold, such as a field that no action has.
func CheckInput(files Files, dir string) (problems []string) {
	read, err := files.read(dir)
	if err != nil {
		return nil
	}
	compiler := ast.NewCompiler().WithCapabilities(capabilities()).WithSchemas(inputSchema())
	compiler.Compile(modulesOf(read))
	for _, problem := range compiler.Errors {
		if problem.Location == nil {
			continue
		}
		message := problem.Message
		if detail, ok := problem.Details.(*ast.RefErrInvalidDetail); ok && len(detail.OneOf) > 0 {
			var fields []string
			for _, field := range detail.OneOf {
				fields = append(fields, unquoted(field))
			}
			message = fmt.Sprintf("%v is never set: %v", detail.Ref, nearest.Unknown("field", unquoted(detail.Ref[detail.Pos].Value), fields))
		}
		problems = append(problems, placeOf(problem.Location)+cannotHold+message)
	}
	return problems
}

func unquoted(value ast.Value) string {
	if text, ok := value.(ast.String); ok {
		return string(text)
	}
	return value.String()
}
