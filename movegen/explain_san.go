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

// explainCastling explains castling as the move of a king from its home.
func explainCastling(err error, r Rules, p *board.Position, wing string) error {
	if !r.Has(castling) {
		return err
	}
	file, rank := "c", [...]string{board.White: "1", board.Black: "8"}[p.SideToMove()]
	if wing == kingsideText {
		file = "g"
	}
	return explainSAN(err, r, p, board.King, "e", rank, file+rank)
}
