package perft

import (
	"conjure/board"
	"conjure/movegen"
)

// Stats classifies the last moves of the counted sequences. A move may be in several classes. The set-up turn of
// ChessFree60 is neither a drop nor a summon.
type Stats struct {
	Captures   uint64 // en passant and by creation too
	EnPassant  uint64
	Castlings  uint64
	Promotions uint64
	Creations  uint64
	Summons    uint64
	Drops      uint64
	Checks     uint64 // checkmates too
	Wins       uint64 // by checkmate or by any rule of the variant
}

// The columns of a tally.
const (
	nodes = iota
	captures
	enPassant
	castlings
	promotions
	creations
	summons
	drops
	checks
	wins
	columns
)

// tally is a count with its statistics, in a form that can be summed and hashed.
type tally [columns]uint64

// add adds other to t, and reports whether the sum fits.
func (t *tally) add(other *tally) (fits bool) {
	for i := range t {
		t[i] += other[i]
	}
	return t[nodes] >= other[nodes] // no column exceeds this one
}

// note counts a last move m, which leads from p to next.
func (t *tally) note(rules movegen.Rules, p, next *board.Position, m board.Move) {
	status := rules.Assess(next)
	inCheck := status.Has(movegen.InCheck)
	for column, applies := range [columns]bool{
		nodes:      true,
		captures:   p.Captured(m) != board.NoKind,
		enPassant:  m.Type() == board.EnPassant,
		castlings:  m.Type() == board.Castling,
		promotions: m.Promotion() != board.NoKind,
		creations:  m.Type() == board.Creation,
		summons:    m.Type() != board.Drop && m.Summon() != board.NoKind,
		drops:      m.Type() == board.Drop && m.Summon() == board.NoKind,
		checks:     inCheck,
		wins:       status.Has(movegen.Lost) || inCheck && rules.Count(next) == 0,
	} {
		if applies {
			t[column]++
		}
	}
}

func (t *tally) stats() Stats {
	return Stats{
		Captures: t[captures], EnPassant: t[enPassant], Castlings: t[castlings], Promotions: t[promotions],
		Creations: t[creations], Summons: t[summons], Drops: t[drops], Checks: t[checks], Wins: t[wins],
	}
}
