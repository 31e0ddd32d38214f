package uci

import (
	"fmt"
	"strings"

	"conjure/internal/base/phrase"
	"conjure/protocol/internal/wire"
)

// serial numbers the commands of a session in the order of arrival, from 1.
type serial uint64

// command is a line of UCI, waiting for its turn or being carried out.
type command struct {
	wire.Line
	verb   verb
	args   string
	serial serial
	logged bool
}

// verb is what a command's first word means.
type verb struct {
	role role
	run  func(*session, command)
}

// role tells how a command is ordered against a running job.
type role uint8

const (
	// ordinary commands wait for their turn.
	ordinary role = iota
	// inquiring commands change nothing, and do not wait for an endless search.
	inquiring
	// reporting commands are perft and bench. isready and quit wait for them to finish.
	reporting
	// probing is isready.
	probing
	// The remaining roles are signals, which take effect as soon as they arrive.
	stopping
	ponderHitting
	quitting
)

func (r role) isSignal() bool { return r >= stopping }

var verbs = map[string]verb{
	"uci":        {inquiring, (*session).identify},
	"isready":    {probing, (*session).confirmReady},
	"setoption":  {ordinary, (*session).setOption},
	"ucinewgame": {ordinary, (*session).newGame},
	"position":   {ordinary, (*session).setPosition},
	"flip":       {ordinary, (*session).flip},
	"go":         {ordinary, (*session).startSearch},
	"stop":       {stopping, (*session).ignore},
	"ponderhit":  {ponderHitting, (*session).ignore},
	"quit":       {quitting, (*session).ignore},
	"debug":      {inquiring, (*session).ignore},
	"register":   {inquiring, (*session).ignore},
	"d":          {inquiring, (*session).showDiagram},
	"eval":       {inquiring, (*session).showEvaluation},
	"bench":      {reporting, (*session).startBench},
	"help":       {inquiring, (*session).showHelp},
}

// parseCommand finds the first word of a line that is a command. Its arguments
// are read only when its turn comes, since they depend on the commands before it.
func parseCommand(line wire.Line, number serial) command {
	c := command{Line: line, verb: verb{inquiring, (*session).reject}, serial: number}
	for word, rest := wire.CutWord(line.Text); word != ""; word, rest = wire.CutWord(rest) {
		name := keyword(word)
		found, ok := verbs[name]
		if !ok {
			continue
		}
		// An overlong position or go is still handled as that command, which refuses it. Otherwise an older position might
		// be searched, or a client might wait for a bestmove that never comes.
		if line.Err == nil || name == "position" || name == "go" {
			c.verb, c.args = found, rest
		}
		if name == "go" && hasKeyword(rest, "perft") {
			c.verb = verb{reporting, (*session).startPerft}
		}
		break
	}
	return c
}

func (s *session) reject(c command) {
	if c.Err != nil {
		s.complain(fmt.Errorf("%s: %w", phrase.Quote(c.Text), c.Err))
		return
	}
	s.complain(fmt.Errorf("unknown command %s; help lists the commands", phrase.Quote(c.Text)))
}

func (*session) ignore(command) {}

func (s *session) confirmReady(command) {
	if s.job == nil {
		s.engine.Prepare()
	}
	s.out.Print("readyok")
}

// keyword returns word in lower case, or "" if it is too long to be a keyword.
func keyword(word string) string {
	const longest = 16
	if len(word) > longest {
		return ""
	}
	return strings.ToLower(word)
}

func hasKeyword(text, name string) bool {
	_, _, found := cutKeyword(text, name)
	return found
}

// cutKeyword splits text round the first occurrence of a word, in any case.
func cutKeyword(text, name string) (before, after string, found bool) {
	for tail := text; tail != ""; {
		word, rest := wire.CutWord(tail)
		if strings.EqualFold(word, name) {
			return strings.TrimSpace(text[:len(text)-len(tail)]), rest, true
		}
		tail = rest
	}
	return text, "", false
}
