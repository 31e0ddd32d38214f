package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// onInterrupt calls react at the next Ctrl-C or request to terminate, which would otherwise end the process at
// once. After that signal, or after release, signals have their usual effect again.
func onInterrupt(react func()) (release func()) {
	signalled, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	unwatch := context.AfterFunc(signalled, func() {
		stop()
		react()
	})
	return func() {
		unwatch() // first, since stop ends the context too
		stop()
	}
}
