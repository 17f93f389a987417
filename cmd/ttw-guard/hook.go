package main

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/cmd/internal/hookclient"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
	"github.com/terminal-to-web/ttw/policy/guard"
)

func hookCmd() *cobra.Command {
	var agent, preset, mode string
	var event hook.Event
	var noService, answer bool
	cmd := &cobra.Command{
		Use:   "hook --agent AGENT",
		Short: "Answer an agent's hook, with the payload on standard input",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := findHome()
			if err != nil {
				hookclient.Exit(hook.Refuse(err))
			}
			h := hookclient.Hook{Home: dir, Event: event, Base: hookclient.Base(agent, preset, mode, event)}
			here := func(ctx context.Context, payload []byte) (hook.Answer, error) {
				g := guard.New(dir, guard.Options{})
				if event.Decides() {
					return g.Answer(ctx, h.Base, payload), nil
				}
				return hook.Answer{Reply: g.Event(ctx, event, h.Base, payload)}, nil
			}
			switch {
			case answer:
				payload, err := io.ReadAll(io.LimitReader(os.Stdin, hook.MaxPayload+1))
				if err != nil {
					return err
				}
				answered, _ := here(cmd.Context(), payload) // it has no error to give
				return json.NewEncoder(os.Stdout).Encode(answered)
			case event == hook.Stop:
				hookclient.Exit(h.Ended(os.Stdin))
			case noService:
				h.Run(os.Stdin, here, nil, hookclient.Exit)
			default:
				h.Run(os.Stdin, h.Service, here, hookclient.Exit)
			}
			return nil
		},
	}
	// The guard checks these itself, so that a wrong one is a deny on the record.
	cmd.Flags().StringVar(&agent, "agent", "", "the `AGENT` that sends the payload: "+strings.Join(agents.Agents(), ", "))
	cmd.Flags().StringVar((*string)(&event), "event", "", "the `EVENT`: before (the default) or after a tool call, prompt, or stop")
	cmd.Flags().StringVar(&preset, "preset", "", presetUsage)
	cmd.Flags().StringVar(&mode, "permission-mode", "", modeUsage)
	cmd.Flags().BoolVar(&noService, "no-service", false, "decide in this process")
	cmd.Flags().BoolVar(&answer, "answer", false, "decide for ttw-hook, which records and gives the reply")
	_ = cmd.Flags().MarkHidden("answer")
	return cmd
}
