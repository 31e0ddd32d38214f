package xboard

import (
	"slices"

	"conjure/board"
	"conjure/movegen"
)

// Table is a game as it stands in XBoard, which may be in the middle of a turn.
// It is not safe for concurrent use.
type Table struct {
	game   *movegen.Game // the finished turns
	scenes []scene       // the start, and one after each ply
	plies  []Ply
	// firstPly is the number of plies that the start position's FEN counted.
	firstPly int
}

// NewTable returns a table with the start position of v.
func NewTable(v *Variant) *Table { return newTable(v, movegen.NewGame(v.rules)) }

func newTable(v *Variant, game *movegen.Game) *Table {
	p := game.Position()
	return &Table{game: game, scenes: []scene{v.show(p)}, firstPly: plyNumber(p.MoveNumber(), p.SideToMove())}
}

func plyNumber(moveNumber int, toMove board.Color) int { return 2*(moveNumber-1) + int(toMove) }

func (t *Table) now() *scene { return &t.scenes[len(t.scenes)-1] }

// Clone returns an independent copy of the table.
func (t *Table) Clone() *Table {
	return &Table{t.game.Clone(), slices.Clone(t.scenes), slices.Clone(t.plies), t.firstPly}
}

// Variant returns the game that is played.
func (t *Table) Variant() *Variant { return t.now().Variant }

// Game returns a copy of the game up to the start of the present turn.
func (t *Table) Game() *movegen.Game { return t.game.Clone() }

// Result returns the game's result. In the middle of a turn, the game is never over.
func (t *Table) Result() (result movegen.Result) {
	if t.Stage() != Moving {
		return result
	}
	return t.game.Result()
}

// Stage tells which ply of the turn is due.
func (t *Table) Stage() Stage { return t.now().stage }

// SideToMove returns the side that XBoard expects the next ply from.
func (t *Table) SideToMove() board.Color { return t.now().sideToMove() }

// Plies returns the number of plies played.
func (t *Table) Plies() int { return len(t.plies) }

// Moves returns the legal moves that agree with the turn so far.
func (t *Table) Moves() []board.Move { return t.now().moves() }

// Placement returns the first field of the FEN that XBoard would write.
func (t *Table) Placement() string { return t.now().placement() }

// Play makes a ply. If that ends a turn it returns the turn's move, and
// otherwise [board.NoMove]. If the ply is not legal, the error says why and
// nothing changes.
func (t *Table) Play(ply Ply) (board.Move, error) {
	step, ok := t.now().find(func(s step) bool { return s.ply == ply })
	if !ok {
		return board.NoMove, t.now().explain(ply)
	}
	finished := board.NoMove
	if step.ends {
		if err := t.game.Play(step.move); err != nil {
			return board.NoMove, err
		}
		finished = step.move
	}
	t.scenes, t.plies = append(t.scenes, t.now().after(step)), append(t.plies, ply)
	return finished, nil
}

// Undo takes back the last ply. There must be one.
func (t *Table) Undo() {
	if t.Stage() == Moving {
		t.game.Undo()
	}
	t.scenes, t.plies = t.scenes[:len(t.scenes)-1], t.plies[:len(t.plies)-1]
}

// Line returns the plies that are still to be played of a line of moves, which
// begins with the present turn. It stops before a move that is not legal.
func (t *Table) Line(moves ...board.Move) (plies []Ply) {
	s := *t.now()
	for len(moves) > 0 {
		step, ok := s.find(func(s step) bool { return s.move == moves[0] })
		if !ok {
			break
		}
		plies, s = append(plies, step.ply), s.after(step)
		if step.ends {
			moves = moves[1:]
		}
	}
	return plies
}
