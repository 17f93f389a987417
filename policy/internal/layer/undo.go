package layer

import (
	"encoding/json"
	"fmt"

	"github.com/terminal-to-web/ttw/policy/undo"
)

func undoDataIn(data map[string]any) (known undo.Data, err error) {
	text, err := json.Marshal(data["undo"])
	if err == nil {
		err = json.Unmarshal(text, &known)
	}
	if err != nil {
		return known, fmt.Errorf("undo/data.yaml: %w", err)
	}
	return known, nil
}
