package hook

import "regexp"

// Block is what a blocked call's message says, for a view that shows the call.
type Block struct {
	Rule   string
	Reason string
	Code   string // for allow-once; empty when that cannot lift the block
}

// ReadBlock finds the message of a block in a tool's result, where the agent has
// put it among words of its own. Any program can print such text, so it is only good for display.
func ReadBlock(result string) (Block, bool) {
	// Compiled here and not at start-up, which every hook process would pay for.
	head := regexp.MustCompile(`(?s)` + blocked + `[a-z ]*: (.*?) \[rule ([^\]\s]+)\]`).FindStringSubmatch(result)
	if head == nil {
		return Block{}, false
	}
	block := Block{Reason: head[1], Rule: head[2]}
	if codes := regexp.MustCompile("can run `ttw-guard allow-once ([\\w-]+)`").FindAllStringSubmatch(result, -1); codes != nil {
		block.Code = codes[len(codes)-1][1] // a reason comes first, and may quote the agent
	}
	return block, true
}
