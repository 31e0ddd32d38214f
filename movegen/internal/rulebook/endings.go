package rulebook

import (
	"fmt"

	"conjure/board"
	"conjure/movegen/internal/design"
	"conjure/movegen/internal/movelist"
)

// Reason is the rule by which a game ends.
type Reason string

// The reasons, in the order in which they count.
const (
	Checkmate    Reason = "checkmate"
	NoKingSquare Reason = "no-king-square"
	Forfeit      Reason = "forfeit"
	Goal         Reason = "goal"
	KingCapture  Reason = "king-capture"
	Stalemate    Reason = "stalemate"
	Repetition   Reason = "repetition"
	FiftyMove    Reason = "fifty-move"
	Material     Reason = "material"
)

// Ending returns why the game is over in p, which has occurred so many times, or "" if it
// goes on. lost says that the mover has lost. docs/rules.md has this as "How a game ends".
func (b *Book) Ending(p *board.Position, occurrences int) (reason Reason, lost bool) {
	stuck := !b.passesWhenStuck(p) && b.isStuck(p)
	switch defeat := b.defeat(p); {
	case stuck && b.isInCheck(p, p.SideToMove()):
		return Checkmate, true
	case defeat != "":
		return defeat, true
	case stuck:
		return Stalemate, b.Endings.Stalemate == design.StalemateLoses
	case b.awaitsKing(p):
		return "", false
	case occurrences >= b.Draws.Occurrences:
		return Repetition, false
	case b.isOutOfMoves(p):
		return FiftyMove, false
	case b.lacksMaterial(p):
		return Material, false
	default:
		return "", false
	}
}

// defeat returns the rule by which the mover has lost whatever moves it might have, or "".
func (b *Book) defeat(p *board.Position) Reason {
	switch us := p.SideToMove(); {
	case b.hasNoKingSquare(p):
		return NoKingSquare
	case b.forfeits(p):
		return Forfeit
	case b.goalIsTaken(p, us):
		return Goal
	case b.hasLostKing(p, us):
		return KingCapture
	default:
		return ""
	}
}

func (b *Book) hasLostKing(p *board.Position, c board.Color) bool {
	return b.Kings.Capture == design.KingCaptureWins && p.Pieces(c, board.King) == 0
}

// isStuck reports whether the mover has no move other than a pass.
func (b *Book) isStuck(p *board.Position) bool {
	out := movelist.Counting()
	t := b.newTurn(p, &out)
	t.anyWillDo = true
	t.generate()
	return out.Count == 0
}

// passesWhenStuck reports whether a mover with no move must pass (Heaven, rule 7; Creation Chess, rule 10). Passing is never a choice.
func (b *Book) passesWhenStuck(p *board.Position) bool {
	return b.Endings.Stalemate == design.StalematePasses || b.awaitsKing(p)
}

// forfeits reports whether the mover loses for having a bare king (ChessFree60, rule 8).
func (b *Book) forfeits(p *board.Position) bool {
	us, when := p.SideToMove(), b.Endings.BareKing
	if when == design.ForfeitsNever || p.ByColor(us).Count() != 1 {
		return false
	}
	return when == design.ForfeitsAlways || p.HandSize(us) == 0 || when == design.ForfeitsWalledIn && b.isWalledIn(p)
}

// isWalledIn lifts the mover's king off the board, and looks for a walk of one or more steps
// over unattacked squares that takes it to its goal row or onto an enemy piece.
func (b *Book) isWalledIn(p *board.Position) bool {
	them, king, frozen := p.SideToMove().Other(), ownWay(p, kingSquare(p, p.SideToMove())), *p
	frozen.Remove(king.from)
	unvisited, exits := ^b.Attacks(&frozen, them), b.goalRow(king)|p.ByColor(them)
	for ahead := b.pattern(king) & unvisited; ahead != 0; {
		if ahead&exits != 0 {
			return false
		}
		unvisited &^= ahead
		ahead = ahead.Rest() | b.pattern(way{king.piece, ahead.First()})&unvisited
	}
	return true
}

// describeEnd says why the mover has no legal move.
func (b *Book) describeEnd(p *board.Position) string {
	us := p.SideToMove()
	switch reason, _ := b.Ending(p, 1); {
	case reason == Checkmate:
		return fmt.Sprintf("%s is checkmated", us)
	case reason == NoKingSquare:
		return fmt.Sprintf("%s has lost, with no square left to create its king on", us)
	case reason == Forfeit && p.HandSize(us) == 0:
		return fmt.Sprintf("%s has forfeited, with a bare king and an empty lineup", us)
	case reason == Forfeit && b.Endings.BareKing == design.ForfeitsAlways:
		return fmt.Sprintf("%s has forfeited, with a bare king", us)
	case reason == Forfeit:
		return fmt.Sprintf("%s has forfeited, with a bare king that is walled in", us)
	case reason == Goal:
		return fmt.Sprintf("%s has reached the goalfield %s", us.Other(), b.g.Name((b.Goals.Fields[us] & p.ByColor(us.Other())).First()))
	case reason == KingCapture:
		return fmt.Sprintf("%s has lost its king", us)
	default:
		return fmt.Sprintf("%s is stalemated", us)
	}
}
