package uci

import (
	"context"
	"fmt"
	"time"
)

// job is a search, a perft or a bench. It runs on a goroutine of its own, so
// that the session can go on listening.
type job struct {
	isSearch bool
	// infinite is set for a search that goes on until it is stopped.
	infinite bool
	// ponderHit is not nil while the search ponders.
	ponderHit chan struct{}
	// inspection holds the answers to d and eval, since an endless search keeps the engine busy.
	inspection inspection

	serial  serial
	cancel  context.CancelFunc
	stopped bool
	done    chan []string
}

// isSearching reports whether j is a search that has not been told to stop.
func (j *job) isSearching() bool { return j.isSearch && !j.stopped }

// isEndless reports whether only another command can end j.
func (j *job) isEndless() bool { return !j.stopped && (j.infinite || j.ponderHit != nil) }

func (j *job) stop() {
	j.stopped = true
	j.cancel()
}

// finished delivers the job's concluding lines. For a nil job it never does.
func (j *job) finished() <-chan []string {
	if j == nil {
		return nil
	}
	return j.done
}

// abandon ends the job, if there is one, and drops its conclusion.
func (j *job) abandon() {
	if j != nil {
		j.stop()
		<-j.done
	}
}

// launch starts work for command c. The lines that work returns are printed by
// the session, so a client that has read them is sure to find the engine idle.
func (s *session) launch(c command, j *job, work func(context.Context) []string) {
	ctx, cancel := context.WithCancel(context.Background())
	j.serial, j.cancel, j.done = c.serial, cancel, make(chan []string)
	s.job = j
	s.superviseJob()
	go func() {
		defer cancel()
		j.done <- work(ctx)
	}()
}

func (s *session) conclude(lines []string) {
	s.job, s.idleSince = nil, time.Now()
	if len(lines) > 0 {
		s.out.Print(lines...)
	}
}

// superviseJob applies any stop, ponderhit, quit or end of input that came after the running job's command.
func (s *session) superviseJob() {
	j := s.job
	if j == nil {
		return
	}
	if j.ponderHit != nil && s.lastPonderHit > j.serial {
		close(j.ponderHit)
		j.ponderHit = nil
	}
	switch {
	case s.lastStop > j.serial, s.quitting && j.isSearch, s.inputEnded && j.isEndless():
		j.stop()
	case s.backlog.isFull() && j.isEndless():
		// No more is read, so the stop that the search waits for could never come.
		s.complain(fmt.Errorf("%d MiB of commands are waiting, so the search ends now", maxBacklog>>20))
		j.stop()
	}
}
