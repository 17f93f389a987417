package agents

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
)

// result is how a tool call has ended, as its agent tells it.
type result struct {
	value   any // the JSON from which the agent makes the model's text
	failed  bool
	running bool // the tool has answered, and its command goes on
	fixed   bool // the agent lets no hook replace it
	exit    *int
	ranMS   int64 // less any wait for approval; 0 if the agent does not say
}

// Outcome returns the end of a call that was parsed from a [hook.After] payload.
func (c Call) Outcome() policy.Outcome {
	outcome := policy.Outcome{Request: c.Request, Failed: c.result.failed, Exit: c.result.exit, DurationMS: c.result.ranMS}
	mapTexts(c.result.value, "", func(_, text string) string {
		outcome.Output = append(outcome.Output, text)
		return text
	})
	return outcome
}

// Running reports whether the call goes on, though its tool has answered.
func (c Call) Running() bool { return c.result.running }

// Masked gives the agent the ending's output in place of the tool's own, if that differs.
func (c Call) Masked(ending policy.Ending) hook.Reply {
	original, masked := c.Outcome().Output, ending.Output
	switch {
	case len(masked) != len(original):
		return c.Withheld(fmt.Errorf("%d of its %d parts came back", len(masked), len(original)))
	case slices.Equal(masked, original):
		return c.answer(fields{}, ending.Warnings)
	case c.result.fixed:
		return c.answer(fields{}, append(ending.Warnings, fmt.Sprintf(
			"the error of %s holds a secret, and %s lets no hook mask an error, so the model has seen it", c.Request.Tool, c.agent.Title)))
	}
	return c.answer(c.agent.replace(mapTexts(c.result.value, "", func(string, string) (text string) {
		text, masked = masked[0], masked[1:]
		return c.shorten(text)
	})), ending.Warnings)
}

// shorten keeps the start and the end of a command's output, as the agent would have.
func (c Call) shorten(text string) string {
	limit := c.agent.longestOutput
	if limit == 0 || c.Request.Command == "" || len(text) <= limit {
		return text
	}
	start, end := text[:limit/5], text[len(text)-limit*4/5:]
	return strings.ToValidUTF8(fmt.Sprintf("%s\n[%d bytes are left out here]\n%s", start, len(text)-limit, end), "")
}

// Withheld keeps from the model an output that could not be masked.
func (c Call) Withheld(cause error) hook.Reply {
	if c.result.value == nil { // the hook's command then gives the agent's last resort
		return hook.Refuse(cause)
	}
	if c.result.fixed {
		return c.answer(fields{}, []string{fmt.Sprintf("the error of %s has reached the model with no check for secrets: %v", c.Request.Tool, cause)})
	}
	message := fmt.Sprintf("[ttw withheld this output, as it could not mask secrets in it: %v. The call did run. Tell the user.]", cause)
	return c.answer(c.agent.replace(mapTexts(c.result.value, "", func(key, text string) string {
		if slices.Contains(shapeKeys, key) {
			return text
		}
		return message
	})), []string{fmt.Sprintf("the output of %s was withheld from the model: %v", c.Request.Tool, cause)})
}

// shapeKeys hold a word from a fixed list. Claude Code drops a replacement that has any other, and sends the original.
var shapeKeys = []string{"type", "mode", "status", "resultType", "mimeType", "media_type"}

// mapTexts returns a copy of a JSON value with each text changed, in a fixed order. It passes over pictures and sound.
func mapTexts(value any, key string, change func(key, text string) string) any {
	switch value := value.(type) {
	case string:
		if value != "" {
			return change(key, value)
		}
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = mapTexts(item, key, change)
		}
		return list
	case map[string]any:
		members := maps.Clone(value)
		media := value["mimeType"] != nil || value["media_type"] != nil
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if name != "base64" && (name != "data" || !media) {
				members[name] = mapTexts(value[name], name, change)
			}
		}
		return members
	}
	return value
}

// exitIn finds a command's exit status in an agent's own words about it. The last match counts, as the output comes first.
func exitIn(text, pattern string) *int {
	matches := regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
	if matches == nil {
		return nil
	}
	code, _ := strconv.Atoi(matches[len(matches)-1][1]) // the pattern takes digits
	return &code
}

// blockWithResult is for an agent whose hook can replace a result only by calling it blocked.
func blockWithResult(value any) fields {
	text, ok := value.(string)
	if !ok {
		text = compact(value)
	}
	return blockDecision("ttw has masked secrets in this result. The call was not blocked: it ran, and gave this.\n" + strings.TrimSpace(text))
}

// blockDecision stops a prompt in every agent, and takes the place of a result in some.
func blockDecision(reason string) fields { return fields{"decision": "block", "reason": reason} }
