package tools

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

const needsV2 = "That takes the V2 tools, which the user can switch on with `runner experiments enable experimental_browser_tools_v2`."

// namesV2Tool matches a sentence that names a tool which only V2 has. Advice comes after a sentence that says what happened.
var namesV2Tool = sync.OnceValue(func() *regexp.Regexp {
	var names []string
	for _, t := range allTools() {
		if !slices.ContainsFunc(allTools(), func(other tool) bool { return other.name == t.name && other.offered(false) }) {
			names = append(names, t.name)
		}
	}
	return regexp.MustCompile(`([.?!] |\n)[^.\n]*\b` + namePrefix + `(?:` + strings.Join(names, "|") + `)\b[^.\n]*\.?`)
})

// withOfferedTools keeps our own words from sending the agent to a tool that it does not have.
func (c *call) withOfferedTools(text string) string {
	if c.v2 {
		return text
	}
	return namesV2Tool().ReplaceAllString(text, "${1}"+needsV2)
}
