package cecp

import (
	"errors"
	"fmt"
	"strings"

	"conjure/internal/base/phrase"
	"conjure/protocol/internal/wire"
	"conjure/protocol/internal/xboard"
	"conjure/search"
)

// maxLineLength bounds a command, in bytes. The longest holds one FEN.
const maxLineLength = 8192

// urgency tells what becomes of a command that arrives while the engine
// thinks about its move.
type urgency uint8

const (
	inTurn     urgency = iota // it waits for the move
	atOnce                    // it is obeyed, and the thinking goes on
	interrupts                // the thinking ends without a move
)

type command struct {
	urgency urgency
	run     func(s *session, arguments string) error
}

// request is a line of input with the command that it names.
type request struct {
	command   command
	text      string // the line, shortened for an error message
	arguments string
}

var commands = map[string]command{
	"protover": {inTurn, plain((*session).announce)},
	"ping":     {inTurn, (*session).ping},
	"quit":     {interrupts, plain(func(s *session) { s.quitting = true })},

	"new":      {interrupts, plain((*session).reset)},
	"variant":  {interrupts, (*session).setVariant},
	"setboard": {interrupts, (*session).setBoard},
	"usermove": {inTurn, (*session).userMove},
	"undo":     {interrupts, func(s *session, _ string) error { return s.takeBack(1) }},
	"remove":   {interrupts, func(s *session, _ string) error { return s.takeBack(2) }},

	"force":     {interrupts, plain((*session).force)},
	"result":    {interrupts, plain((*session).force)},
	"exit":      {interrupts, plain((*session).force)},
	"analyze":   {interrupts, plain(func(s *session) { s.setMode(analysing) })},
	"go":        {inTurn, (*session).playOn},
	"playother": {interrupts, func(s *session, _ string) error { return s.playAs(s.table.SideToMove().Other()) }},
	"computer":  {inTurn, plain(func(s *session) { s.facesEngine = true })},
	"?":         {atOnce, plain((*session).moveNow)},

	"level": {inTurn, func(s *session, text string) error { return s.clock.setLevel(text, s.table.Plies()) }},
	"st":    {inTurn, func(s *session, text string) error { return s.clock.setMoveTime(text) }},
	"time":  {inTurn, func(s *session, text string) error { return s.clock.setRemaining(text) }},
	"sd":    {inTurn, (*session).setDepth},
	"nps":   {inTurn, func(s *session, text string) error { return s.clock.setNodeRate(text) }},

	"exclude": {inTurn, func(s *session, text string) error { return s.setExcluded(text, true) }},
	"include": {inTurn, func(s *session, text string) error { return s.setExcluded(text, false) }},
	"draw":    {inTurn, plain((*session).considerDraw)},

	"post":   {atOnce, plain(func(s *session) { s.posts = true })},
	"nopost": {atOnce, plain(func(s *session) { s.posts = false })},
	"hard":   {atOnce, plain(func(s *session) { s.ponders = true })},
	"easy":   {atOnce, plain((*session).stopPondering)},
	".":      {atOnce, plain((*session).reportStatus)},
	"hint":   {inTurn, plain((*session).hint)},
	"bk":     {inTurn, plain((*session).showBook)},

	"memory":  {inTurn, func(s *session, text string) error { return s.setOption("Hash", text) }},
	"cores":   {inTurn, func(s *session, text string) error { return s.setOption("Threads", text) }},
	"egtpath": {inTurn, (*session).setTablePath},
	"option":  {inTurn, (*session).option},

	"lift": {inTurn, (*session).lift},
	"put":  {inTurn, (*session).put},

	"xboard": ignored, "accepted": ignored, "rejected": ignored, "random": ignored, "otim": ignored,
	"hover": ignored, "name": ignored, "rating": ignored, "ics": ignored,
}

var ignored = command{atOnce, plain(func(*session) {})}

// plain adapts a command that takes no arguments and cannot fail.
func plain(run func(*session)) func(*session, string) error {
	return func(s *session, _ string) error {
		run(s)
		return nil
	}
}

func parseRequest(line wire.Line) request {
	quoted := phrase.Excerpt(line.Text)
	failing := func(err error) request {
		return request{command: command{inTurn, func(*session, string) error { return err }}, text: quoted}
	}
	if line.Err != nil || len(line.Text) > maxLineLength {
		return failing(fmt.Errorf("the line is longer than %d bytes", maxLineLength))
	}
	word, arguments := wire.CutWord(line.Text)
	if named, ok := commands[strings.ToLower(word)]; ok {
		return request{named, quoted, arguments}
	}
	if _, err := xboard.ParsePly(line.Text); err == nil || looksLikeSAN(line.Text) {
		return request{commands["usermove"], quoted, line.Text}
	}
	return failing(errors.New("unknown command"))
}

func (s *session) ping(number string) error {
	if s.search == nil {
		s.engine.Prepare()
	}
	s.out.Print("pong " + phrase.Excerpt(number))
	return nil
}

func (s *session) setVariant(name string) error {
	variant, err := xboard.Lookup(name)
	if err != nil {
		s.refuse("Unknown variant "+phrase.Quote(name), err)
		return errors.New("unknown variant")
	}
	s.startGame(variant)
	if setup := variant.Setup(); setup != "" {
		s.out.Print("setup " + setup)
	}
	return nil
}

func (s *session) setBoard(fen string) error {
	if table, err := s.table.SetBoard(fen); err != nil {
		s.refuse("Illegal position", err)
	} else {
		s.setTable(table)
	}
	return nil
}

func (s *session) refuse(subject string, err error) {
	s.forget()
	s.refused = fmt.Errorf("there is no position to play in: %w", err)
	s.tellError(subject, err)
}

func (s *session) takeBack(plies int) error {
	if s.table.Plies() < plies {
		return errors.New("no move to take back")
	}
	s.forget()
	s.held, s.excluded, s.drawOffered = plies%2 != 0, nil, false
	for range plies {
		s.table.Undo()
	}
	return nil
}

// force enters force mode, and also forgets whether the opponent is an engine. XBoard sends "computer" whenever two engines
// begin to play, but has no command that cancels it.
func (s *session) force() {
	s.setMode(forced)
	s.facesEngine = false
}

func (s *session) setMode(next mode) {
	s.forget()
	s.mode = next
}

func (s *session) setDepth(text string) error {
	depth, err := parseCount(text)
	if err == nil {
		s.depth = min(depth, search.MaxDepth)
	}
	return err
}

func (s *session) lift(square string) error {
	s.lifted = square
	s.out.Print("highlight " + s.table.Highlight(square))
	return nil
}

func (s *session) put(square string) error {
	if choice := s.table.Choice(s.lifted, square); choice != "" {
		s.out.Print("choice " + choice)
	}
	return nil
}
