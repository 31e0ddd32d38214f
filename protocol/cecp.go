package protocol

import (
	"conjure/board"
	"conjure/internal/xboard"
	"conjure/movegen"
	"conjure/search/engine"
)

// cecpMode tells what the engine does of its own accord.
type cecpMode uint8

const (
	cecpPlaying cecpMode = iota
	cecpForced
	cecpAnalysing
)

// cecpSession speaks the Chess Engine Communication Protocol, XBoard's. One
// goroutine owns it; a search runs on another and has the engine meanwhile.
type cecpSession struct {
	out    *lineWriter
	engine *engine.Engine
	search *cecpSearch // nil while none runs

	// waiting holds the commands that arrived while the engine was thinking;
	// interruptions counts those of them that call the thinking off.
	waiting       []cecpRequest
	interruptions int
	quitting      bool

	table *xboard.Table
	// refused is why the table is not what the GUI shows, after a bad position
	// or variant. Nothing is played until a good one arrives.
	refused error
	plan    board.Move // the engine's move, while plies of it remain to be sent
	guess   board.Move // the reply that the engine expects
	held    bool       // after setboard or undo, play resumes only with a move or go

	mode           cecpMode
	side           board.Color // the engine's, while it plays
	facesEngine    bool
	ponders, posts bool
	clock          cecpClock
	depth          int

	lifted  string          // the square from which a person last lifted a piece
	slipped bool            // whether the last command was an illegal move by mouse
	advised map[string]bool // what the person has been told in this game
}

// serveCECP is the [frontEnd] for XBoard.
func serveCECP(lines <-chan inputLine, out *lineWriter) {
	s := &cecpSession{out: out, engine: engine.New(), clock: defaultCECPClock()}
	defer s.abandonSearch()
	s.reset()
	for s.catchUp(); !s.quitting && (lines != nil || s.isThinking()); s.catchUp() {
		select {
		case line, ok := <-lines:
			if ok {
				s.receive(line)
			} else {
				lines = nil
			}
		case info, ok := <-s.search.progress():
			if ok {
				s.report(info)
			} else {
				s.finishSearch()
			}
		case <-out.broken:
			return
		}
	}
}

func (s *cecpSession) receive(line inputLine) {
	request := parseCECP(line)
	switch request.command.urgency {
	case cecpAtOnce:
		s.obey(request)
		return
	case cecpInterrupts:
		s.interruptions++
	case cecpInTurn:
	}
	s.waiting = append(s.waiting, request)
}

// catchUp obeys the waiting commands in order, as far as thinking allows.
func (s *cecpSession) catchUp() {
	for len(s.waiting) > 0 && !s.quitting {
		if s.isThinking() {
			if s.interruptions == 0 {
				return
			}
			s.abandonSearch()
		}
		request := s.waiting[0]
		s.waiting = s.waiting[1:]
		if request.command.urgency == cecpInterrupts {
			s.interruptions--
		}
		s.obey(request)
	}
}

func (s *cecpSession) obey(request cecpRequest) {
	slipped := s.slipped
	if err := request.command.run(s, request.arguments); err != nil {
		s.out.printf("Error (%s): %s", oneLine(err.Error()), request.text)
	}
	s.slipped = s.slipped && !slipped
	if !s.quitting {
		s.proceed()
	}
}

// reset starts a game of orthodox chess.
func (s *cecpSession) reset() {
	s.startGame(xboard.For(movegen.Chess()))
	s.side, s.facesEngine, s.depth = board.Black, false, 0
	if s.mode != cecpAnalysing {
		s.mode = cecpPlaying
	}
}

func (s *cecpSession) startGame(variant *xboard.Variant) {
	s.setTable(xboard.NewTable(variant))
	s.engine.SetGame(s.table.Game())
	s.engine.NewGame()
	s.clock.restart(0)
	s.advised = map[string]bool{}
}

func (s *cecpSession) setTable(table *xboard.Table) {
	s.forget()
	s.table, s.refused, s.held = table, nil, true
}

// forget drops whatever the engine had in mind for the present position.
func (s *cecpSession) forget() {
	s.abandonSearch()
	s.plan, s.guess = board.NoMove, board.NoMove
}

// tellError shows a person an error. XBoard keeps the reasons in "Error" and
// "Illegal move" lines to itself.
func (s *cecpSession) tellError(subject string, err error) {
	s.out.print("tellusererror " + oneLine(subject+": "+err.Error()))
}
