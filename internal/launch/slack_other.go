//go:build !linux

package launch

import "os/exec"

func (Service) startWithSlack(cmd *exec.Cmd) error { return cmd.Start() }
