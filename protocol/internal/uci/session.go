// Package uci speaks the Universal Chess Interface, with Fairy-Stockfish's
// conventions for variants.
package uci

import (
	"time"

	"conjure/protocol/internal/wire"
	"conjure/search/engine"
)

// session is one conversation in UCI. It belongs to the goroutine that runs Serve, but while a job runs, only the job may
// use the engine.
//
// Commands are carried out in the order of their arrival, one at a time. Only
// these overtake a running job: stop, ponderhit and quit, which act on every go
// sent before them; isready during a search; and inquiries during a search that
// will not end by itself.
type session struct {
	out    *wire.Writer
	engine *engine.Engine
	// refusal is why the last position command failed, until a position is set.
	refusal  error
	showsWDL bool

	backlog   backlog
	job       *job      // nil while idle
	idleSince time.Time // when the last job or setoption ended

	// These are the serial numbers of the latest command, the latest stop and the latest ponderhit.
	received, lastStop, lastPonderHit serial
	quitting, inputEnded              bool
}

// Serve is the [wire.FrontEnd] for UCI.
func Serve(lines <-chan wire.Line, out *wire.Writer) {
	s := &session{out: out, engine: engine.New()}
	for s.job != nil || !s.quitting && !s.inputEnded {
		input := lines
		if s.inputEnded || s.backlog.isFull() {
			input = nil
		}
		select {
		case line, ok := <-input:
			if s.inputEnded = !ok; ok {
				s.receive(line)
			}
		case conclusion := <-s.job.finished():
			s.conclude(conclusion)
		case <-out.Broken():
			s.job.abandon()
			return
		}
		s.advance()
	}
}

// receive notes a line's effect on earlier commands, and puts it in the backlog.
func (s *session) receive(line wire.Line) {
	s.received++
	c := parseCommand(line, s.received)
	c.logged = s.out.LogInput(line.Text)
	if c.verb.role == stopping {
		s.lastStop = c.serial
	}
	if s.quitting {
		return // after quit, only a stop has any effect: it ends the job that quit waits for
	}
	if c.verb.role == ponderHitting {
		s.lastPonderHit = c.serial
	}
	s.quitting = c.verb.role == quitting
	s.backlog.push(c)
}

// advance carries out every command whose turn has come.
func (s *session) advance() {
	for {
		s.superviseJob()
		c, ok := s.nextCommand()
		if !ok {
			return
		}
		if !c.logged {
			s.out.LogInput(c.Text) // it arrived before the log was opened
		}
		c.verb.run(s, c)
	}
}

// nextCommand takes from the backlog a command that may be carried out now.
func (s *session) nextCommand() (command, bool) {
	if s.job == nil {
		return s.backlog.pop()
	}
	if s.job.isSearching() {
		// A perft behind an endless search must not hold up isready: the client
		// may be waiting for readyok before it sends stop.
		if c, ok := s.backlog.popProbe(s.job.isEndless()); ok {
			return c, true
		}
	}
	if first := s.backlog.peek(); first != nil {
		if role := first.verb.role; role.isSignal() || role == inquiring && s.job.isEndless() {
			return s.backlog.pop()
		}
	}
	return command{}, false
}

// complain reports an error in a command. The session goes on.
func (s *session) complain(err error) { s.out.Print(errorLine(err)) }

func errorLine(err error) string { return "info string error: " + wire.OneLine(err.Error()) }
