package uci

import "fmt"

// inspection is the answers to d and eval.
type inspection struct{ diagram, evaluation []string }

func (s *session) showDiagram(command) { s.out.Print(s.inspect().diagram...) }

func (s *session) showEvaluation(command) { s.out.Print(s.inspect().evaluation...) }

func (s *session) inspect() inspection {
	switch {
	case s.job != nil:
		return s.job.inspection
	case s.refusal != nil:
		complaint := []string{errorLine(s.refusal)}
		return inspection{complaint, complaint}
	default:
		return inspection{describeGame(s.engine.Game()), s.describeEvaluation()}
	}
}

func (s *session) describeEvaluation() []string {
	score, terms := s.engine.Evaluate()
	lines := []string{"Terms, in centipawns for White:"}
	for _, term := range terms {
		lines = append(lines, fmt.Sprintf("  %-24s %+6d", term.Name, term.Score))
	}
	mover := s.engine.Game().Position().SideToMove()
	return append(lines, fmt.Sprintf("Evaluation: %s for %s, the side to move", formatScore(score), mover))
}

func (s *session) showHelp(command) { s.out.Print(help) }

const help = `Conjure speaks UCI. Type one command a line:

  uci                             list the options and the variants
  setoption name NAME value V     for instance: setoption name UCI_Variant value heaven
  ucinewgame                      return to the start and forget earlier searches
  position startpos [moves M...]  for instance: position startpos moves e2e4 e7e5
  position fen FEN [moves M...]   start from any position
  flip                            swap the colours, and the top with the bottom
  d                               show the board, the legal moves and the result
  eval                            show the static evaluation and its terms
  go [LIMIT...]                   search, and answer with bestmove; the limits are
      movetime MS, depth N, nodes N, mate N, infinite, ponder, searchmoves M...,
      wtime MS, btime MS, winc MS, binc MS, movestogo N
  go perft N                      count the sequences of N moves
  bench [variant V] [depth N]     search fixed positions and report the speed
  stop                            end the search, perft or bench
  ponderhit                       the expected move was played: the clock now runs
  isready                         answer with readyok
  help                            show this text
  quit                            leave

For the other tools, such as a board in the browser, run conjure --help.`
