package engine

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/proof"
)

const bookOption = "OwnBook"

// proofFiles names the proofs of the games that are solved, in whole or in part.
var proofFiles = map[string]string{"heaven": "heaven.proof", "heaven-b": "heaven-b.proof"}

// BuiltInProofFile returns the name of the file in search/engine/proofs that holds a game's built-in proof,
// or "" if there is none. A derived game has none, since a proof holds only for the rules and start it was made for.
func BuiltInProofFile(rules movegen.Rules) string { return proofFiles[movegen.Definition(rules)] }

// HasBook reports whether the option OwnBook has a proof of the variant to play from.
func (v Variant) HasBook() bool { return BuiltInProofFile(v.rules) != "" }

// readProof sets e.book if the option OwnBook is on and the variant has a built-in proof that is not yet read.
func (e *Engine) readProof() {
	name := BuiltInProofFile(e.rules)
	if !e.isOn(bookOption) || name == "" || e.book != nil {
		return
	}
	file, err := proofFile(name)
	var p *proof.Proof
	if err == nil {
		p, err = proof.Read(bytes.NewReader(file))
	}
	if err != nil {
		panic(fmt.Sprintf("the built-in proof %s: %v", name, err)) // a fault of the build
	}
	e.book = p.NewPlayer()
}

// SetOpenings gives the option OwnBook a book of openings, or with nil takes it away. advise returns
// legal play from a game's position and its score for the mover, or no moves if the book has none.
func (e *Engine) SetOpenings(advise func(*movegen.Game) ([]board.Move, eval.Score)) {
	e.openings = advise
}

// bookLine returns the proof's line if there is one, and otherwise the opening book's. The opening book is not used in analysis.
func (e *Engine) bookLine(analysing bool) (line []board.Move, score eval.Score) {
	// No game with a built-in proof has a move-count rule, so only a repetition could spoil the win.
	if e.book != nil && !e.book.MayRepeat(e.Game()) {
		line = e.book.Line(e.Game().Position())
	}
	if line == nil && e.openings != nil && !analysing {
		return e.openings(e.Game())
	}
	return line, eval.WinIn(len(line))
}

// playFromBook takes the move from a book instead of searching. It declines if no book has the position, and for a mate search or MultiPV.
func (e *Engine) playFromBook(ctx context.Context, limits search.Limits, report func(search.Info)) (result search.Result, found bool) {
	start := time.Now()
	e.readProof()
	if !e.isOn(bookOption) || limits.Mate > 0 || e.number(multiPVOption) > 1 {
		return result, false
	}
	line, score := e.bookLine(limits.Infinite || e.isOn(analysisOption))
	if len(line) == 0 || len(limits.Moves) > 0 && !slices.Contains(limits.Moves, line[0]) {
		return result, false
	}
	result.Info = search.Info{Depth: 1, SelDepth: len(line), Line: 1, Score: score, Time: time.Since(start), PV: line}
	if result.Best = line[0]; len(line) > 1 {
		result.Ponder = line[1]
	}
	if report != nil {
		sent := result.Info
		sent.PV = slices.Clone(line)
		report(sent)
	}
	if limits.Infinite { // like a search, it may not answer before it is asked to
		<-ctx.Done()
	} else if limits.PonderHit != nil {
		select {
		case <-ctx.Done():
		case <-limits.PonderHit:
		}
	}
	return result, true
}
