package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/policy/secrets"
)

// job is a row of `ttw-guard jobs`.
type job struct {
	sandbox.Job
	Session   string `json:"session"`
	Workspace string `json:"workspace"`
}

func jobsCmd() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "jobs [--stop] [PID...]",
		Short: "List what sandboxed sessions have left running, or stop it",
		Long:  "With --stop, each job gets SIGTERM. With no PID, that also ends the supervisors that have frozen, and all that runs under them.",
	}
	stop := cmd.Flags().Bool("stop", false, "stop the jobs")
	asJSON := cmd.Flags().Bool("json", false, "print the jobs as JSON")
	cmd.RunE = func(cmd *cobra.Command, pids []string) error {
		dir, err := findHome()
		if err != nil {
			return err
		}
		jobs, problems := []job{}, error(nil)
		for _, session := range sandbox.AllSessions(dir) {
			found, frozen := session.Jobs(cmd.Context())
			if frozen != nil && *stop && len(pids) == 0 {
				if _, frozen = session.Supervisor().Stop(cmd.Context()); frozen == nil {
					fmt.Fprintln(os.Stderr, "ended the frozen supervisor of session", filepath.Base(string(session)))
				}
			}
			problems = errors.Join(problems, frozen)
			for _, one := range found {
				if len(pids) == 0 || slices.Contains(pids, strconv.Itoa(one.PID)) {
					one.Command = secrets.Text(one.Command)
					jobs = append(jobs, job{one, filepath.Base(string(session)), session.State().Request.Workspace})
				}
			}
		}
		for _, pid := range pids {
			if !slices.ContainsFunc(jobs, func(j job) bool { return strconv.Itoa(j.PID) == pid }) {
				return fmt.Errorf("%s is no job of a sandboxed session: `ttw-guard jobs` lists them", pid)
			}
		}
		if *stop {
			problems = errors.Join(problems, stopJobs(jobs))
		}
		if *asJSON {
			return errors.Join(printJSON(jobs), problems)
		}
		printJobs(jobs, *stop)
		return problems
	}
	return cmd
}

func stopJobs(jobs []job) (problems error) {
	for _, j := range jobs {
		process, err := os.FindProcess(j.PID)
		if err == nil {
			err = process.Signal(syscall.SIGTERM)
		}
		if err != nil && !errors.Is(err, os.ErrProcessDone) {
			problems = errors.Join(problems, fmt.Errorf("cannot stop %d: %w", j.PID, err))
		}
	}
	return problems
}

func printJobs(jobs []job, stopped bool) {
	if len(jobs) == 0 {
		fmt.Println("Nothing runs in a sandbox.")
	}
	for i, j := range jobs {
		if i == 0 || j.Session != jobs[i-1].Session {
			fmt.Println(terminal.Inert(fmt.Sprintf("session %s in %s", j.Session, j.Workspace)))
		}
		fmt.Printf("%8d  %.100s\n", j.PID, terminal.Inert(j.Command))
	}
	if stopped && len(jobs) > 0 {
		fmt.Println("Each has been told to stop.")
	}
}
