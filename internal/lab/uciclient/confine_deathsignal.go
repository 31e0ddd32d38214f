//go:build linux || freebsd

package uciclient

import "syscall"

// dieWithParent has the kernel kill the child even when we are killed outright.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
