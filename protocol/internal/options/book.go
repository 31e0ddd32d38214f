package options

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/movegen/pgn"
	"conjure/movegen/polyglot"
	"conjure/movegen/symmetry"
	"conjure/search/engine"
)

// The limits on a book.
const (
	maxBookBytes = 64 << 20
	maxBookLine  = 24 // the longest line that is reported, in plies
)

// letDown is how many centipawns a move may score below the position that it is played in. A larger gap shows that there is
// a better move, which the book lacks.
const letDown = 200

// book holds the moves of a PGN file, by position.
type book map[place][]entry

type place struct {
	definition string
	key        board.Key
}

// entry is a move, with what the file says of it wherever it occurs.
type entry struct {
	move board.Move
	// score is from the mover's side. The rules decide it if the move ends the game. Otherwise it is the first that the file
	// gives.
	score  eval.Score
	scored bool
	// A bad move is never played, and a dubious one only if there is no other.
	bad, dubious bool
	count        int
}

func loadBook(e *engine.Engine, path string) error {
	if path == "" {
		e.SetOpenings(nil)
		return nil
	}
	if polyglot.HasItsName(path) {
		return loadPolyglot(e, path)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && (info.Size() > maxBookBytes || !info.Mode().IsRegular()) {
		return fmt.Errorf("%s is not a file of at most %d MiB", path, maxBookBytes>>20)
	}
	b := book{}
	for game, err := range pgn.Read(file, e.Variant().Rules()) {
		if err == nil {
			err = cmp.Or(game.Faults()...)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		b.add(game)
	}
	if len(b) == 0 {
		return errors.New(path + " has no moves in PGN")
	}
	e.SetOpenings(b.advise)
	return nil
}

// loadPolyglot has the engine draw its moves by the book's weights. Such a book has no scores.
func loadPolyglot(e *engine.Engine, path string) error {
	entries, err := polyglot.Open(path)
	if err == nil {
		random := rand.New(rand.NewPCG(rand.Uint64(), 0))
		e.SetOpenings(func(game *movegen.Game) ([]board.Move, eval.Score) {
			return entries.Line(game, game.Ply()+maxBookLine, random).Moves()[game.Ply():], 0
		})
	}
	return err
}

// add records the moves of a game and its variations, except null moves.
func (b book) add(game *pgn.Game) {
	rules := game.Rules()
	for queue := []*pgn.Node{game.Root()}; len(queue) > 0; queue = queue[1:] {
		p := queue[0].Position()
		at := place{movegen.Definition(rules), p.Key()}
		for _, n := range queue[0].Children() {
			if queue = append(queue, n); n.IsNull() {
				continue
			}
			i := slices.IndexFunc(b[at], func(known entry) bool { return known.move == n.Move() })
			if i < 0 {
				i, b[at] = len(b[at]), append(b[at], entry{move: n.Move()})
			}
			b[at][i].note(rules, n)
		}
	}
}

// note records one occurrence of the move.
func (e *entry) note(rules movegen.Rules, n *pgn.Node) {
	mover, glyphs := n.Parent().Position().SideToMove(), n.Glyphs()
	e.count++
	e.bad = e.bad || slices.Contains(glyphs, pgn.Mistake) || slices.Contains(glyphs, pgn.Blunder)
	e.dubious = e.dubious || slices.Contains(glyphs, pgn.Dubious)
	if e.scored {
		return
	}
	if e.score, e.scored = scoreOfMove(rules, n, mover); !e.scored {
		return
	}
	if verdict, ok := n.Parent().Eval(); ok {
		best := scoreOf(verdict, mover)
		e.bad = e.bad || unforced(e.score) < unforced(best)-letDown
	}
}

// scoreOfMove returns the mover's score after the move of a node, if the rules or the file give one.
func scoreOfMove(rules movegen.Rules, n *pgn.Node, mover board.Color) (score eval.Score, ok bool) {
	// Only the end of a line can be the end of a game, and judging every node would slow the reading.
	if len(n.Children()) == 0 {
		if result := movegen.NewGameAt(rules, n.Position()).Result(); result.Over() {
			return eval.Score(result.For(mover)) * eval.WinIn(1), true
		}
	}
	verdict, ok := n.Eval()
	return scoreOf(verdict, mover), ok
}

// scoreOf converts an evaluation to the mover's score. A shorter mate scores higher, but never as high as a move that wins
// at once.
func scoreOf(verdict pgn.Eval, mover board.Color) eval.Score {
	sign := 1 - 2*int(mover)
	switch moves := verdict.Mate * sign; {
	case moves > 0:
		return eval.WinIn(2*min(moves, eval.MaxPly) + 1)
	case moves < 0:
		return -eval.WinIn(2 * min(-moves, eval.MaxPly))
	default:
		return unforced(eval.Score(verdict.Centipawns * sign))
	}
}

func unforced(score eval.Score) eval.Score { return min(max(score, -eval.MaxStatic), eval.MaxStatic) }

// entries returns a copy of the moves of a position or, if it has none, those that its mirror image stands for.
func (b book) entries(rules movegen.Rules, p *board.Position) []entry {
	definition := movegen.Definition(rules)
	if own := b[place{definition, p.Key()}]; len(own) > 0 {
		return slices.Clone(own)
	}
	mirrored := slices.Clone(b[place{definition, symmetry.Mirror(rules, p).Key()}])
	for i := range mirrored {
		mirrored[i].move = symmetry.MirrorMove(rules, mirrored[i].move)
	}
	return mirrored
}

// advise returns the book's best line. It stops before a repetition, which only a search can judge. The score is a win only
// if the first move wins at once, since an evaluation in a file is no proof.
func (b book) advise(game *movegen.Game) (line []board.Move, score eval.Score) {
	for game = game.Clone(); len(line) < maxBookLine && !game.Result().Over(); {
		entries := slices.DeleteFunc(b.entries(game.Rules(), game.Position()), func(e entry) bool { return e.bad })
		if len(entries) == 0 {
			break
		}
		best := slices.MaxFunc(entries, func(x, y entry) int {
			return cmp.Or(cmp.Compare(x.rank(), y.rank()), cmp.Compare(x.count, y.count))
		})
		if game.Play(best.move) != nil || game.Occurrences(game.Position().Key()) > 1 {
			break
		}
		if line = append(line, best.move); len(line) == 1 {
			if score = best.score; score != eval.WinIn(1) {
				score = unforced(score)
			}
		}
	}
	return line, score
}

// rank orders the moves: first those with a score, then those without, and last the dubious ones. An annotated game gives no
// score to the better move that it suggests.
func (e entry) rank() eval.Score {
	unscored := -eval.WinIn(0) - 1
	switch {
	case e.dubious:
		return 3*unscored + e.score
	case !e.scored:
		return unscored
	default:
		return e.score
	}
}
