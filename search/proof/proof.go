// Package proof checks proofs of forced wins, and plays from them. It knows the rules of the games, and nothing of searching
// or evaluating. Package solve makes proofs.
//
// A proof is a certificate made of advice: for a position with the winner to move, a move and the number of moves in which
// it is said to win. None of that is trusted. To trust a verification, one need read only check.go, which checks the advice
// against the rules.
package proof

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"conjure/board"
	"conjure/internal/base/phrase"
	"conjure/movegen"
	"conjure/search/proof/internal/forcing"
	"conjure/search/proof/internal/movetable"
)

// Proof claims that some positions are won for the side to move. It is immutable and safe for concurrent use.
type Proof struct{ file *movetable.File }

// Read reads a proof, as "conjure solve" writes it. It refuses a damaged file, but
// only [Proof.Verify] shows that the claim is true.
func Read(in io.Reader) (*Proof, error) {
	file, err := movetable.Proof.Read(in)
	if err != nil {
		return nil, err
	}
	return &Proof{file}, nil
}

// Rules returns the variant that the proof is about.
func (p *Proof) Rules() movegen.Rules { return p.file.Rules }

// Roots returns the positions that it claims to be won.
func (p *Proof) Roots() []board.Position { return slices.Clone(p.file.Roots) }

// Positions returns the number of positions that it has a move for. The wins that follow them are left out.
func (p *Proof) Positions() int { return p.file.Tables[0].Len() }

// advice is a move, which is said to win in at most length of the winner's moves, itself included.
type advice struct {
	move   board.Move
	length int
	stored bool // read from the file, and not found by the search for short wins
}

// adviser looks up a proof's advice. Each goroutine needs its own.
type adviser struct {
	*Proof
	finder *forcing.Finder
}

func (p *Proof) newAdviser() adviser { return adviser{p, forcing.New(p.file.Rules, p.file.Reach)} }

// advise returns the shortest win by threats that is within the proof's reach, or else the file's move.
func (a adviser) advise(at *board.Position) (advice, error) {
	if m, length := a.finder.Shortest(at); length > 0 {
		return advice{m, length, false}, nil
	}
	entry, found := a.file.Tables[0].Find(movetable.KeyOf(a.Rules(), at))
	if !found {
		return advice{}, errors.New("the proof has no move")
	}
	m, err := movegen.ParseMove(a.Rules(), at, entry.Move)
	if err != nil {
		return advice{}, fmt.Errorf("the proof has the illegal move %s", phrase.Quote(entry.Move))
	}
	return advice{m, int(entry.Number), true}, nil
}
