// Package callkey names a call of a browser tool in the same way for the agent's hook and for the runner.
package callkey

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
)

// Of takes the arguments as [json.Unmarshal] gives them.
func Of(tool string, arguments map[string]any) string {
	if len(arguments) > 0 {
		text, _ := json.Marshal(arguments) // with its keys in order
		tool += string(text)
	}
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(tool)))
}
