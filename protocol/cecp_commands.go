package protocol

import (
	"errors"
	"fmt"
	"strings"

	"conjure/internal/xboard"
	"conjure/search"
)

// maxCECPLine bounds a command, in bytes. The longest holds one FEN.
const maxCECPLine = 8192

// cecpUrgency tells what becomes of a command that arrives while the engine
// thinks about its move.
type cecpUrgency uint8

const (
	cecpInTurn     cecpUrgency = iota // it waits for the move
	cecpAtOnce                        // it is obeyed, and the thinking goes on
	cecpInterrupts                    // the thinking ends without a move
)

type cecpCommand struct {
	urgency cecpUrgency
	run     func(s *cecpSession, arguments string) error
}

// cecpRequest is a line of input with the command that it names.
type cecpRequest struct {
	command   cecpCommand
	text      string // the line, cut to fit into a complaint
	arguments string
}

var cecpCommands = map[string]cecpCommand{
	"protover": {cecpInTurn, plain((*cecpSession).announce)},
	"ping":     {cecpInTurn, (*cecpSession).ping},
	"quit":     {cecpInterrupts, plain(func(s *cecpSession) { s.quitting = true })},

	"new":      {cecpInterrupts, plain((*cecpSession).reset)},
	"variant":  {cecpInterrupts, (*cecpSession).setVariant},
	"setboard": {cecpInterrupts, (*cecpSession).setBoard},
	"usermove": {cecpInTurn, (*cecpSession).userMove},
	"undo":     {cecpInterrupts, func(s *cecpSession, _ string) error { return s.takeBack(1) }},
	"remove":   {cecpInterrupts, func(s *cecpSession, _ string) error { return s.takeBack(2) }},

	"force":     {cecpInterrupts, plain((*cecpSession).force)},
	"result":    {cecpInterrupts, plain((*cecpSession).force)},
	"exit":      {cecpInterrupts, plain((*cecpSession).force)},
	"analyze":   {cecpInterrupts, plain(func(s *cecpSession) { s.setMode(cecpAnalysing) })},
	"go":        {cecpInTurn, (*cecpSession).playOn},
	"playother": {cecpInterrupts, func(s *cecpSession, _ string) error { return s.playAs(s.table.SideToMove().Other()) }},
	"computer":  {cecpInTurn, plain(func(s *cecpSession) { s.facesEngine = true })},
	"?":         {cecpAtOnce, plain((*cecpSession).moveNow)},

	"level": {cecpInTurn, func(s *cecpSession, text string) error { return s.clock.setLevel(text, s.table.Plies()) }},
	"st":    {cecpInTurn, func(s *cecpSession, text string) error { return s.clock.setMoveTime(text) }},
	"time":  {cecpInTurn, func(s *cecpSession, text string) error { return s.clock.setRemaining(text) }},
	"sd":    {cecpInTurn, (*cecpSession).setDepth},

	"post":   {cecpAtOnce, plain(func(s *cecpSession) { s.posts = true })},
	"nopost": {cecpAtOnce, plain(func(s *cecpSession) { s.posts = false })},
	"hard":   {cecpAtOnce, plain(func(s *cecpSession) { s.ponders = true })},
	"easy":   {cecpAtOnce, plain((*cecpSession).stopPondering)},
	".":      {cecpAtOnce, plain((*cecpSession).reportStatus)},
	"hint":   {cecpInTurn, plain((*cecpSession).hint)},
	"bk":     {cecpInTurn, plain(func(s *cecpSession) { s.out.print(" Conjure has no opening book.", "") })},

	"memory": {cecpInTurn, func(s *cecpSession, text string) error { return s.setOption("Hash", text) }},
	"cores":  {cecpInTurn, func(s *cecpSession, text string) error { return s.setOption("Threads", text) }},
	"option": {cecpInTurn, (*cecpSession).option},

	"lift": {cecpInTurn, (*cecpSession).lift},
	"put":  {cecpInTurn, (*cecpSession).put},

	"xboard": cecpIgnored, "accepted": cecpIgnored, "rejected": cecpIgnored, "random": cecpIgnored, "otim": cecpIgnored,
	"draw": cecpIgnored, "hover": cecpIgnored, "name": cecpIgnored, "rating": cecpIgnored, "ics": cecpIgnored,
}

var cecpIgnored = cecpCommand{cecpAtOnce, plain(func(*cecpSession) {})}

// plain adapts a command that takes no arguments and cannot fail.
func plain(run func(*cecpSession)) func(*cecpSession, string) error {
	return func(s *cecpSession, _ string) error {
		run(s)
		return nil
	}
}

func parseCECP(line inputLine) cecpRequest {
	quoted := clip(line.text, maxQuoted)
	failing := func(err error) cecpRequest {
		return cecpRequest{command: cecpCommand{cecpInTurn, func(*cecpSession, string) error { return err }}, text: quoted}
	}
	if line.err != nil || len(line.text) > maxCECPLine {
		return failing(fmt.Errorf("the line is longer than %d bytes", maxCECPLine))
	}
	word, arguments := cutWord(line.text)
	if command, ok := cecpCommands[strings.ToLower(word)]; ok {
		return cecpRequest{command, quoted, arguments}
	}
	if _, err := xboard.ParsePly(line.text); err == nil {
		return cecpRequest{cecpCommands["usermove"], quoted, line.text}
	}
	return failing(errors.New("unknown command"))
}

func (s *cecpSession) ping(number string) error {
	if s.search == nil {
		s.engine.Prepare()
	}
	s.out.print("pong " + clip(number, maxQuoted))
	return nil
}

func (s *cecpSession) setVariant(name string) error {
	variant, err := xboard.Lookup(name)
	if err != nil {
		s.refuse("Unknown variant "+quote(name), err)
		return errors.New("unknown variant")
	}
	s.startGame(variant)
	if setup := variant.Setup(); setup != "" {
		s.out.print("setup " + setup)
	}
	return nil
}

func (s *cecpSession) setBoard(fen string) error {
	if table, err := s.table.SetBoard(fen); err != nil {
		s.refuse("Illegal position", err)
	} else {
		s.setTable(table)
	}
	return nil
}

func (s *cecpSession) refuse(subject string, err error) {
	s.forget()
	s.refused = fmt.Errorf("there is no position to play in: %w", err)
	s.tellError(subject, err)
}

func (s *cecpSession) takeBack(plies int) error {
	if s.table.Plies() < plies {
		return errors.New("no move to take back")
	}
	s.forget()
	s.held = plies%2 != 0
	for range plies {
		s.table.Undo()
	}
	return nil
}

// force also forgets who the opponent was. XBoard says "computer" anew whenever
// two engines begin to play, and never takes it back.
func (s *cecpSession) force() {
	s.setMode(cecpForced)
	s.facesEngine = false
}

func (s *cecpSession) setMode(mode cecpMode) {
	s.forget()
	s.mode = mode
}

func (s *cecpSession) setDepth(text string) error {
	depth, err := parseCount(text)
	if err == nil {
		s.depth = min(depth, search.MaxDepth)
	}
	return err
}

func (s *cecpSession) lift(square string) error {
	s.lifted = square
	s.out.print("highlight " + s.table.Highlight(square))
	return nil
}

func (s *cecpSession) put(square string) error {
	if choice := s.table.Choice(s.lifted, square); choice != "" {
		s.out.print("choice " + choice)
	}
	return nil
}
