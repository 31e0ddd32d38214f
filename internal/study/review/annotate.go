package review

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"conjure/board"
	"conjure/internal/base/version"
	"conjure/internal/study/batch"
	"conjure/movegen/pgn"
	"conjure/search"
	"conjure/search/engine"
)

// halvingLoss is the loss at which a move's accuracy is 50%. It is the smallest loss that counts as a blunder.
const halvingLoss = 0.15

// asMarked is added to a remark if the move had the fault's glyph already, so that a later review knows not to remove that glyph.
const asMarked = ", as marked"

// remark matches what is said of a fault, here or by the board's review.
var remark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(` ?(Inaccuracy|Mistake|Blunder)(` + asMarked + `)?\. \S+ was better\.`)
})

// Annotate writes each game of a file with its annotations as soon as it is done, and returns the number of finished games. If
// ctx ends, the game in progress is written with the annotations that it has so far. progress gets the number of positions done.
func Annotate(ctx context.Context, engines batch.Pool, file *batch.GameFile, limits search.Limits, out io.Writer, progress func(int)) (whole int, err error) {
	type finding struct {
		batch.Segment
		verdicts []Verdict
	}
	var current finding
	write := func() error {
		mark(current.Game, current.verdicts, current.Ends)
		current.verdicts = nil
		_, err := io.WriteString(out, current.Game.Readable())
		return err
	}
	positions := 0
	err = batch.Run(ctx, engines, file.Segments(), func(ctx context.Context, e *engine.Engine, s batch.Segment) finding {
		f := finding{s, make([]Verdict, s.Length)}
		e.SetGame(s.Play)
		for i := s.Length - 1; i >= 0; i-- {
			f.verdicts[i] = analyse(ctx, e, limits, s.Ends && i == s.Length-1)
			s.Play.Undo()
		}
		return f
	}, func(f finding) error {
		current, positions = finding{f.Segment, append(current.verdicts, f.verdicts...)}, positions+f.Length
		if progress(positions); !f.Ends {
			return nil
		}
		whole++
		return write()
	})
	if len(current.verdicts) > 0 {
		err = errors.Join(err, write())
	}
	return whole, err
}

// mark writes the verdicts on a game's first positions into it.
func mark(game *pgn.Game, verdicts []Verdict, whole bool) {
	var accuracy, moves [2]float64
	nodes := slices.AppendSeq([]*pgn.Node{game.Root()}, game.MainLine())[:len(verdicts)]
	for ply := len(nodes) - 1; ply > 0; ply-- {
		if n := nodes[ply]; !n.IsNull() {
			verdicts[ply-1].judgeMove(n.Move(), &verdicts[ply])
		}
	}
	for ply, n := range nodes {
		if v := &verdicts[ply]; v.Depth > 0 || !v.Score.IsLoss() { // PGN has no evaluation for a game that is already won
			n.SetEval(ForWhite(v.Score, v.Position.SideToMove()))
		}
		if ply > 0 && !n.IsNull() {
			before := &verdicts[ply-1]
			markMove(n, before)
			accuracy[before.Position.SideToMove()] += 100 * math.Exp2(-before.Loss/halvingLoss)
			moves[before.Position.SideToMove()]++
		}
	}
	for c := board.White; c <= board.Black; c++ {
		if whole && moves[c] > 0 {
			game.SetTag(c.String()+"Accuracy", fmt.Sprintf("%.1f", accuracy[c]/moves[c]))
		}
	}
	if game.Tag("Annotator") == "" {
		game.SetTag("Annotator", version.Name)
	}
}

// markMove replaces an earlier review's verdict. What anyone else has said of the move stays.
func markMove(n *pgn.Node, v *Verdict) {
	glyphs := n.Glyphs()
	if earlier := remark().FindStringSubmatch(n.Comment()); earlier != nil {
		fault := faults[slices.IndexFunc(faults, func(f Fault) bool { return strings.EqualFold(f.Name, earlier[1]) })]
		glyphs = slices.DeleteFunc(glyphs, func(g pgn.Glyph) bool { return g == fault.Glyph && earlier[2] == "" })
		n.SetComment(remark().ReplaceAllString(n.Comment(), ""))
	}
	if v.Fault != (Fault{}) {
		name := strings.ToUpper(v.Fault.Name[:1]) + v.Fault.Name[1:]
		if slices.Contains(glyphs, v.Fault.Glyph) {
			name += asMarked
		} else if !slices.ContainsFunc(glyphs, func(g pgn.Glyph) bool { return g >= pgn.Good && g <= pgn.Dubious }) {
			glyphs = slices.Insert(glyphs, 0, v.Fault.Glyph)
		}
		n.SetComment(fmt.Sprintf("%s %s. %s was better.", n.Comment(), name, addLine(n.Parent(), v.Better).SAN()))
	}
	n.SetGlyphs(glyphs...)
}

// addLine adds a line of legal moves below a node, reusing the nodes that exist, and returns the node of its first move.
func addLine(from *pgn.Node, line []board.Move) *pgn.Node {
	if len(line) == 0 {
		return nil
	}
	children := from.Children()
	i := slices.IndexFunc(children, func(child *pgn.Node) bool { return child.Move() == line[0] })
	if i < 0 {
		added, _ := from.Add(line[0])
		i, children = 0, []*pgn.Node{added}
	}
	addLine(children[i], line[1:])
	return children[i]
}
