//go:build unix && !linux && !freebsd

package uciclient

import "syscall"

// dieWithParent can do nothing here: if we are killed outright, the child
// learns of it from the end of its input.
func dieWithParent(*syscall.SysProcAttr) {}
