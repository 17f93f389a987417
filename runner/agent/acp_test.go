package agent

import (
	"errors"
	"os"
	"strings"
	"testing"
)

// startAnswering starts an agent that gives these results to the first two requests.
func startAnswering(t *testing.T, hello string) (Agent, error) {
	t.Helper()
	const script = `for result in "$0" '{"sessionId":"s"}'; do
		read -r request && id=${request#*\"id\":} && echo "{\"jsonrpc\":\"2.0\",\"id\":${id%%[,\}]*},\"result\":$result}"
	done; read -r request`
	spec := Spec{Name: "mine", Title: "Mine"}
	spec.Command = []string{"sh", "-c", script, hello}
	return Start(t.Context(), spec, Options{Dir: t.TempDir(), Env: os.Environ(), MCP: []string{"runner"}, Host: &recorder{}})
}

func wantProblem(t *testing.T, err error, cause string) {
	t.Helper()
	if problem, ok := errors.AsType[*Problem](err); !ok || !strings.Contains(problem.Cause, cause) {
		t.Errorf("want a problem with %q, got %v", cause, err)
	}
}

func TestAnotherVersionOfACPIsRefused(t *testing.T) {
	_, err := startAnswering(t, `{"protocolVersion":7}`)
	wantProblem(t, err, "version 7 of ACP")
}

func TestImagesGoOnlyToAnAgentThatTakesThem(t *testing.T) {
	started, err := startAnswering(t, `{"protocolVersion":1,"agentCapabilities":{}}`)
	if err != nil {
		t.Fatal(err)
	}
	defer started.Close()
	wantProblem(t, started.Prompt(t.Context(), Prompt{Message: "look", Images: []Image{{MimeType: "image/png", Data: "AA=="}}}), "takes no images")
}
