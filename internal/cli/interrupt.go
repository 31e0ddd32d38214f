package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// interrupts handles Ctrl-C and requests to terminate. Until one of its methods is called, they end the process at once.
type interrupts struct {
	unwatch func()
}

// context returns a context that the first signal ends, so that a command can
// finish in good order. A second signal ends the process.
func (i *interrupts) context() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	i.watch(cancel)
	return ctx
}

// beforeExit has a signal call finish and then end the process.
func (i *interrupts) beforeExit(finish func()) {
	i.watch(func() {
		finish()
		os.Exit(exitInterrupted)
	})
}

// watch calls react at the next signal, in place of any earlier handler.
func (i *interrupts) watch(react func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	i.release()
	i.unwatch = func() {
		signal.Stop(signals)
		close(signals)
	}
	go func() {
		if _, received := <-signals; received {
			signal.Stop(signals)
			react()
		}
	}()
}

// release gives signals their usual effect again.
func (i *interrupts) release() {
	if i.unwatch != nil {
		i.unwatch()
		i.unwatch = nil
	}
}
