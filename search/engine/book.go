package engine

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"conjure/board"
	"conjure/eval"
	"conjure/movegen"
	"conjure/search"
	"conjure/search/proof"
)

const bookOption = "OwnBook"

// proofs has a folder for each variant of which something is proved.
//
//go:embed proofs
var proofs embed.FS

// HasBook reports whether the option OwnBook has any proof of the variant to play from.
func (v Variant) HasBook() bool {
	_, err := fs.Stat(proofs, "proofs/"+movegen.Definition(v.rules))
	return err == nil
}

// book is a variant's built-in proofs, ready to play from.
type book struct {
	rules   movegen.Rules
	players []*proof.Player
}

func openBook(rules movegen.Rules) *book {
	b, folder := &book{rules: rules}, "proofs/"+movegen.Definition(rules)
	entries, _ := fs.ReadDir(proofs, folder) // most variants have none
	for _, entry := range entries {
		file, err := proofs.Open(folder + "/" + entry.Name())
		var p *proof.Proof
		if err == nil {
			p, err = proof.Read(file)
		}
		if err != nil {
			panic(fmt.Sprintf("the built-in proof %s: %v", entry.Name(), err)) // a fault of the build
		}
		b.players = append(b.players, p.NewPlayer())
	}
	return b
}

// line returns the quickest proved win in a game, or nil. The game's past must not spoil it with a repetition.
func (b *book) line(game *movegen.Game) (shortest []board.Move) {
	for _, player := range b.players {
		if line := player.Line(game.Position()); line != nil && (shortest == nil || len(line) < len(shortest)) {
			shortest = line
		}
	}
	replay := game.Clone()
	for i, m := range shortest {
		if i > 0 && replay.Result().Over() || replay.Play(m) != nil {
			return nil
		}
	}
	return shortest
}

// currentBook returns the variant's book if the option is on, and otherwise nil. It is read when it is first needed.
func (e *Engine) currentBook() *book {
	if !e.isOn(bookOption) {
		return nil
	}
	if e.book == nil || e.book.rules != e.rules {
		e.book = openBook(e.rules)
	}
	return e.book
}

// SetOpenings gives the option OwnBook a book of openings, or with nil takes it away. advise returns
// legal play from a game's position and its score for the mover, or no moves if the book has none.
func (e *Engine) SetOpenings(advise func(*movegen.Game) ([]board.Move, eval.Score)) {
	e.openings = advise
}

// bookLine prefers a proof. An opening is for play, and is no analysis.
func (e *Engine) bookLine(b *book, analysing bool) ([]board.Move, eval.Score) {
	line := b.line(e.Game())
	if line == nil && e.openings != nil && !analysing {
		return e.openings(e.Game())
	}
	return line, eval.WinIn(len(line))
}

// playFromBook answers in place of a search, unless no book has the position or more is asked than one good move.
func (e *Engine) playFromBook(ctx context.Context, limits search.Limits, report func(search.Info)) (result search.Result, found bool) {
	start, b := time.Now(), e.currentBook()
	if b == nil || limits.Mate > 0 || e.number(multiPVOption) > 1 {
		return result, false
	}
	line, score := e.bookLine(b, limits.Infinite || e.isOn(analysisOption))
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
	switch {
	case limits.Infinite:
		<-ctx.Done()
	case limits.PonderHit != nil:
		select {
		case <-ctx.Done():
		case <-limits.PonderHit:
		}
	}
	return result, true
}
