package movegen

import (
	"errors"
	"fmt"
	"strings"

	"conjure/board"
	"conjure/internal/base/phrase"
)

// errUnexplained would mean that a generator and its explanations disagree.
var errUnexplained = errors.New("that move is not legal here")

// refusal says why a request matches no legal move.
func refusal(r Rules, p *board.Position, want request) error {
	if r.Count(p) == 0 {
		return fmt.Errorf("the game is over: %s", describeEnd(r, p))
	}
	if err := r.explain(&attempt{want, r, r.Geometry(), p, p.SideToMove()}); err != nil {
		return err
	}
	return errUnexplained
}

// describeEnd says why the mover has no legal move.
func describeEnd(r Rules, p *board.Position) string {
	us := p.SideToMove()
	switch reason := judge(r, p, 1).Reason(); {
	case reason == Checkmate:
		return fmt.Sprintf("%s is checkmated", us)
	case reason == NoKingSquare:
		return fmt.Sprintf("%s has lost, with no square left to create its king on", us)
	case reason == Forfeit && p.HandSize(us) == 0:
		return fmt.Sprintf("%s has forfeited, with a bare king and an empty lineup", us)
	case reason == Forfeit && r.described().amends(bareKingForfeits):
		return fmt.Sprintf("%s has forfeited, with a bare king", us)
	case reason == KingCapture:
		return fmt.Sprintf("%s has lost its king", us)
	case reason == Forfeit:
		return fmt.Sprintf("%s has forfeited, with a bare king that is walled in", us)
	case reason == Goal:
		return fmt.Sprintf("%s has reached the goalfield %s", us.Other(), r.Geometry().Name(r.Goalfield(us)))
	default:
		return fmt.Sprintf("%s is stalemated", us)
	}
}

// attempt is a request in a position that has legal moves. Its methods that
// return an error each test one rule, and return nil if the request keeps it.
type attempt struct {
	request
	rules Rules
	g     *board.Geometry
	p     *board.Position
	us    board.Color
}

// firstBroken tests rules in order, so each may rely on those before it.
func firstBroken(rules ...func() error) error {
	for _, rule := range rules {
		if err := rule(); err != nil {
			return err
		}
	}
	return nil
}

func (a *attempt) amends(rules amendment) bool { return a.rules.described().amends(rules) }

// forbids returns an error that quotes an amendment, if the game has it and the attempt breaks it.
func (a *attempt) forbids(rule amendment, broken bool) error {
	for _, r := range rulings {
		for _, other := range r.others {
			if broken && other.amendment == rule && a.amends(rule) && a.rules.Has(r.trait) {
				return fmt.Errorf("in %s, %s%s", a.rules.Name(), strings.ToLower(other.sentence[:1]), strings.TrimSuffix(other.sentence[1:], "."))
			}
		}
	}
	return nil
}

func (a *attempt) passIsForced() error {
	if !a.rules.IsLegal(a.p, board.Pass) {
		return fmt.Errorf("a side may pass only when it has no other move, and %s has one", a.us)
	}
	return nil
}

func (a *attempt) summonsNothing() error {
	if a.summon != board.NoKind {
		return fmt.Errorf("there are no summons in %s; only ChessFree60 has them", a.rules.Name())
	}
	return nil
}

func (a *attempt) namesNoHome() error {
	if a.homeFile != anyFile {
		return errors.New("a file follows the square only in Creation Chess, where pieces have homes")
	}
	return nil
}

func (a *attempt) movesOwnPiece() error {
	switch piece := a.p.At(a.from); {
	case piece == board.NoPiece:
		return fmt.Errorf("there is no piece on %s", a.g.Name(a.from))
	case piece.Color() != a.us:
		return fmt.Errorf("%s is %s's, and it is %s's turn", a.pieceOn(a.from), piece.Color(), a.us)
	case a.from == a.to:
		return fmt.Errorf("%s must leave its square to move", a.pieceOn(a.from))
	default:
		return nil
	}
}

func (a *attempt) sparesFriends() error {
	if a.p.ByColor(a.us).Has(a.to) {
		return fmt.Errorf("%s's own %s stands on %s", a.us, a.p.At(a.to).Kind(), a.g.Name(a.to))
	}
	return nil
}

func (a *attempt) vacant(s board.Square) error {
	if a.p.At(s) != board.NoPiece {
		return fmt.Errorf("a piece enters only on an empty square, and a %s stands on %s", describe(a.p.At(s)), a.g.Name(s))
	}
	return nil
}

// gaits says how each kind of piece moves.
var gaits = [...]string{
	board.Pawn:   "one square straight ahead, or captures one square diagonally ahead",
	board.Knight: "two squares along a rank or file and one to the side",
	board.Bishop: "along diagonals",
	board.Rook:   "along ranks and files",
	board.Queen:  "along ranks, files and diagonals",
	board.King:   "one square in any direction",
}

// pattern returns the squares that a piece could move or capture on from s, in
// one step if it is a pawn, were nothing in its way.
func (a *attempt) pattern(piece board.Piece, s board.Square) board.Bitboard {
	squares := a.g.Attacks(piece, s, 0)
	if ahead := a.ahead(piece.Color(), s, 1); piece.Kind() == board.Pawn && ahead != board.NoSquare {
		squares |= ahead.Bitboard()
	}
	return squares
}

// ahead returns the square some steps in front of s for c, or [board.NoSquare].
func (a *attempt) ahead(c board.Color, s board.Square, steps int) board.Square {
	if c == board.Black {
		steps = -steps
	}
	return a.g.At(a.g.File(s), a.g.Rank(s)+steps)
}

// movesAs tests the way from a square to the target for a kind of piece, whose
// colour gives a pawn's direction.
func (a *attempt) movesAs(piece board.Piece, from board.Square) error {
	if kind := piece.Kind(); !a.pattern(piece, from).Has(a.to) {
		return fmt.Errorf("a %s cannot go from %s to %s: it moves %s", kind, a.g.Name(from), a.g.Name(a.to), gaits[kind])
	}
	return a.unhindered(piece.Kind(), from)
}

// unhindered tests what stands on the way of a move that has the right shape.
func (a *attempt) unhindered(kind board.Kind, from board.Square) error {
	if blockers := a.g.Between(from, a.to) & a.p.Occupied(); blockers != 0 {
		return fmt.Errorf("the way from %s to %s is blocked by %s", a.g.Name(from), a.g.Name(a.to), a.piecesOn(blockers, 0))
	}
	switch straight, captures := a.g.File(from) == a.g.File(a.to), a.p.At(a.to) != board.NoPiece; {
	case kind != board.Pawn || from == a.to:
		return nil
	case straight && captures:
		return fmt.Errorf("a pawn cannot capture straight ahead, so %s blocks it", a.pieceOn(a.to))
	case !straight && !captures:
		return fmt.Errorf("a pawn goes diagonally only to capture, and %s is empty", a.g.Name(a.to))
	default:
		return nil
	}
}

// after returns the board as the request would leave it, without any summon or
// promotion and with the same side to move.
func (a *attempt) after() *board.Position {
	next, piece := *a.p, board.NewPiece(a.us, a.kind)
	if !a.enters {
		piece = next.Remove(a.from)
	}
	if next.At(a.to) != board.NoPiece {
		next.Remove(a.to)
	}
	next.Put(piece, a.to)
	return &next
}

func (a *attempt) keepsKingSafe() error { return a.kingIsSafeIn(a.after()) }

// kingIsSafeIn names the sources of any check on the mover in next.
func (a *attempt) kingIsSafeIn(next *board.Position) error {
	pieces, homes := Checkers(a.rules, next)
	oldPieces, oldHomes := Checkers(a.rules, a.p)
	switch {
	case pieces|homes == 0:
		return a.sparesLoneKing(next)
	case next.At(a.to).Kind() == board.King:
		return fmt.Errorf("on %s the king would be in check from %s", a.g.Name(a.to), a.piecesOn(pieces, homes))
	case pieces&oldPieces|homes&oldHomes != 0:
		return fmt.Errorf("the king is in check from %s, and would stay in check", a.piecesOn(oldPieces, oldHomes))
	default:
		return fmt.Errorf("%s is pinned to its king by %s", a.pieceOn(a.from), a.piecesOn(pieces, homes))
	}
}

func (a *attempt) sparesLoneKing(next *board.Position) error {
	lone := next.ByKind(board.King)
	return a.forbids(loneKingImmune, lone.Count() == 1 && a.rules.Attacks(next, next.At(lone.First()).Color().Other())&lone != 0)
}

// kingEntersSafely tests the square on which a king is created or set up.
func (a *attempt) kingEntersSafely() error {
	if attackers := enemiesAttacking(a.g, a.p, a.to); attackers != 0 {
		return fmt.Errorf("a king may not enter on an attacked square, and %s is attacked by %s", a.g.Name(a.to), a.piecesOn(attackers, 0))
	}
	return nil
}

// promotesTo tests the choice of a pawn that must promote to one of some kinds.
func (a *attempt) promotesTo(offered board.KindSet) error {
	switch {
	case offered.Has(a.kind):
		return nil
	case a.kind != board.NoKind:
		return fmt.Errorf("the pawn may become %s, but not a %s", anyOf(offered), a.kind)
	}
	best := board.Queen
	for !offered.Has(best) {
		best--
	}
	example := FormatMove(a.rules, board.NewMove(board.Normal, a.from, a.to, best))
	return fmt.Errorf("the pawn must promote to %s, as in %s", anyOf(offered), example)
}

// pieceOn names the piece on s, as in "the knight on a4".
func (a *attempt) pieceOn(s board.Square) string {
	return "the " + a.p.At(s).Kind().String() + " on " + a.g.Name(s)
}

// piecesOn names the pieces on some squares and the reserve pieces of some homes.
func (a *attempt) piecesOn(squares, homes board.Bitboard) string {
	var names []string
	for ; squares != 0; squares = squares.Rest() {
		names = append(names, a.pieceOn(squares.First()))
	}
	for ; homes != 0; homes = homes.Rest() {
		names = append(names, "the reserve "+Native(homes.First()).Kind().String()+" of "+a.g.Name(homes.First()))
	}
	return phrase.Series(names, "and")
}

// anyOf names a set of kinds, as in "a rook, a bishop or a knight".
func anyOf(kinds board.KindSet) string {
	var names []string
	for kind := board.King; kind >= board.Pawn; kind-- {
		if kinds.Has(kind) {
			names = append(names, "a "+kind.String())
		}
	}
	return phrase.Series(names, "or")
}

// joinReasons makes one line of the reasons why each of several ways fails.
func joinReasons(reasons []string) error { return errors.New(strings.Join(reasons, "; ")) }
