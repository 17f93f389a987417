package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/coder/acp-go-sdk"
)

// acpAgent drives an agent through the Agent Client Protocol.
type acpAgent struct {
	*process
	spec    Spec
	conn    *acp.ClientSideConnection
	client  *acpClient
	session acp.SessionId
	images  bool // it takes them in a prompt
}

func startACP(ctx context.Context, spec Spec, opts Options) (Agent, error) {
	p, err := spawn(spec.launch.Command, opts)
	if err != nil {
		return nil, err
	}
	a := &acpAgent{process: p, spec: spec, client: newACPClient(opts.Host, opts.Turns)}
	a.client.judgedCommands = spec.launch.JudgedCommands
	if spec.launch.UnhookedFiles {
		a.client.files = newFileGuard(spec.Name, opts)
	}
	a.conn = acp.NewClientSideConnection(a.client, p.stdin, p.stdout)
	a.conn.SetLogger(slog.New(slog.DiscardHandler))
	if err := a.open(ctx, opts); err != nil {
		err = a.explain(err)
		if ctx.Err() != nil {
			err = silent(spec)
		}
		a.Close()
		return nil, err
	}
	opts.Host.Status(Status{Conversation: string(a.session)})
	return a, nil
}

func (a *acpAgent) open(ctx context.Context, opts Options) error {
	hello, err := a.conn.Initialize(ctx, acp.InitializeRequest{ProtocolVersion: acp.ProtocolVersionNumber})
	if err != nil {
		return err
	}
	if hello.ProtocolVersion != acp.ProtocolVersionNumber {
		return &Problem{
			Cause: fmt.Sprintf("%s speaks version %d of ACP, and ttw speaks version %d.", a.spec.Title, hello.ProtocolVersion, acp.ProtocolVersionNumber),
			Fix:   "Update the older of the two, or choose another agent.",
		}
	}
	a.images = hello.AgentCapabilities.PromptCapabilities.Image
	servers := []acp.McpServer{{Stdio: &acp.McpServerStdio{Name: serverName, Command: opts.MCP[0], Args: opts.MCP[1:], Env: []acp.EnvVariable{}}}}
	if opts.Resume != "" && hello.AgentCapabilities.LoadSession {
		a.session = acp.SessionId(opts.Resume)
		_, err := a.conn.LoadSession(ctx, acp.LoadSessionRequest{SessionId: a.session, Cwd: opts.Dir, McpServers: servers})
		if err == nil {
			a.client.awaitQuiet(ctx)
			return nil
		}
	}
	created, err := a.conn.NewSession(ctx, acp.NewSessionRequest{Cwd: opts.Dir, McpServers: servers})
	a.session = created.SessionId
	if err == nil && opts.Resume != "" {
		opts.Host.Notice(forgotten(a.spec))
	}
	return err
}

func (a *acpAgent) Prompt(ctx context.Context, prompt Prompt) error {
	if len(prompt.Images) > 0 && !a.images {
		return &Problem{Cause: a.spec.Title + " takes no images, so the message was not sent.", Fix: "Send it without them, or choose another agent."}
	}
	blocks := []acp.ContentBlock{acp.TextBlock(prompt.text())}
	for _, image := range prompt.Images {
		blocks = append(blocks, acp.ImageBlock(image.Data, image.MimeType))
	}
	a.client.listen()
	ended := make(chan ending, 1)
	go func() {
		// A cancelled turn still ends with an answer, after its last updates.
		reply, err := a.conn.Prompt(context.WithoutCancel(ctx), acp.PromptRequest{SessionId: a.session, Prompt: blocks})
		if err == nil && reply.StopReason != acp.StopReasonEndTurn && reply.StopReason != acp.StopReasonCancelled {
			a.client.host.Notice(fmt.Sprintf("%s ended the turn early (%s).", a.spec.Title, reply.StopReason))
		}
		ended <- ending{cmp.Or(err, a.client.takeFailure())}
	}()
	select {
	case end := <-ended:
		return a.explain(end.err)
	case <-ctx.Done():
	}
	_ = a.conn.Cancel(context.WithoutCancel(ctx), acp.CancelNotification{SessionId: a.session}) // if it fails, so does the prompt
	select {
	case <-ended:
	case <-time.After(cancelGrace):
		a.Close()
	}
	return ctx.Err()
}

// explain puts a protocol error in the person's terms.
func (a *acpAgent) explain(err error) error {
	if _, explained := errors.AsType[*Problem](err); err == nil || explained {
		return err
	}
	select {
	case <-a.conn.Done():
		return a.died(a.spec)
	default:
	}
	refusal, ok := errors.AsType[*acp.RequestError](err)
	if !ok {
		return fmt.Errorf("%s could not finish: %w", a.spec.Title, err)
	}
	if refusal.Code == acp.NewAuthRequired(nil).Code {
		a.Close() // the next one reads the new login
		return a.spec.loggedOut(refusal.Message)
	}
	detail := refusal.Message
	if refusal.Data != nil {
		detail += " " + encode(refusal.Data)
	}
	return fmt.Errorf("%s could not finish: %s", a.spec.Title, detail)
}
