package rulebook

import (
	"fmt"

	"conjure/board"
	"conjure/movegen/internal/design"
)

// capture takes the piece on s off the board. Where pieces are dropped, it joins the mover's hand (Heaven, rule 5).
func (b *Book) capture(p *board.Position, s board.Square) {
	if kind := p.Remove(s).Kind(); b.Dropping.Enabled && (kind != board.King || b.Kings.Capture != design.KingLeaves) {
		p.AddToHand(board.NewPiece(p.SideToMove(), kind), 1)
	}
}

// dropAny adds the drops of every kind.
func (t *turn) dropAny() {
	for rest := board.Bitboard(t.p.KindsInHand(t.us)); rest != 0 && t.Dropping.Enabled; rest = rest.Rest() {
		t.drop(board.Kind(rest.First()), t.out.From&t.plain&t.threat.answers)
	}
}

// drop adds the drops of a kind from the hand, on any empty square but a goalfield (Heaven, rule 5).
func (t *turn) drop(kind board.Kind, to board.Bitboard) {
	to = t.refuseIf(to&t.g.Squares(), t.p.InHand(t.us, kind) == 0, func(a *attempt) error {
		if a.Army.Pieces[a.Kind] == nil {
			return a.lacksKind(a.Kind)
		}
		return fmt.Errorf("%s has no %s in hand; only captured pieces can be dropped", a.us, a.Kind)
	})
	if to == 0 {
		return
	}
	first := board.NewMove(board.Drop, 0, 0, kind)
	t.out.AddSteps(first, t.keepKingSafe(first, t.vacant(t.dropOffGoals(to))), 0)
}
