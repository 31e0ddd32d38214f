//go:build unix

package uciclient

import (
	"os"
	"syscall"
)

// childAttributes gives the child a process group of its own, so that Ctrl-C
// reaches only us and the child's descendants can be found.
func childAttributes() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(attributes)
	return attributes
}

// confine returns a function that kills what the child has started.
func confine(child *os.Process) (killDescendants func()) {
	group := child.Pid
	return func() { _ = syscall.Kill(-group, syscall.SIGKILL) } // fails if there is nothing left
}
