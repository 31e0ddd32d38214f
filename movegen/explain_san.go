package movegen

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"conjure/board"
)

// explainSAN adds to errNoMove why each piece that the text could mean may not
// make the move. The file and rank of origin may be empty.
func explainSAN(err error, r Rules, p *board.Position, kind board.Kind, file, rank, ending string) error {
	if !errors.Is(err, errNoMove) {
		return err
	}
	var reasons []string
	for rest := p.Pieces(p.SideToMove(), kind); rest != 0; rest = rest.Rest() {
		from := r.Geometry().Name(rest.First())
		if !strings.HasPrefix(from, file) || !strings.HasSuffix(from, rank) {
			continue
		}
		_, broken := parseMove(r, p, from+ending, new(MoveBuffer))
		if broken == nil {
			return err // the rules allow it, but SAN spells it otherwise
		}
		if !slices.Contains(reasons, broken.Error()) {
			reasons = append(reasons, broken.Error())
		}
	}
	if reasons == nil {
		return fmt.Errorf("%w: %s has no such %s on the board", err, p.SideToMove(), kind)
	}
	return fmt.Errorf("%w: %s", err, strings.Join(reasons, "; "))
}

// explainCastling adds to errNoMove why the mover may not castle on a wing.
func explainCastling(err error, r Rules, p *board.Position, wing string) error {
	if !errors.Is(err, errNoMove) {
		return err
	}
	if !r.Has(castling) || r.described().amends(noCastling) {
		return fmt.Errorf("%w: there is no castling in %s", err, r.Name())
	}
	index := 2 * int(p.SideToMove())
	if wing == queensideText {
		index++
	}
	c, g := castlings[index], r.Geometry()
	switch {
	case p.At(c.king) == Native(c.king):
		from := g.Name(c.king)
		return explainSAN(err, r, p, board.King, from[:1], from[1:], g.Name(c.kingTo))
	case p.Castling()&(1<<index) != 0:
		return fmt.Errorf("%w: the king is still in reserve; castling needs it on the board", err)
	default:
		return fmt.Errorf("%w: %w", err, errCastlingRightLost(p.SideToMove(), g.Name(c.rook)))
	}
}
