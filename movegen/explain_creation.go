package movegen

import (
	"cmp"
	"errors"
	"fmt"

	"conjure/board"
)

// creationAttempt tests a request against the rules of Creation Chess or chess.
type creationAttempt struct{ *attempt }

func (r *creationRules) explain(request *attempt) error {
	a := creationAttempt{request}
	switch {
	case !r.Has(Reserves) && a.pass:
		return fmt.Errorf("there is no passing in %s", r.Name())
	case !r.Has(Reserves) && a.enters:
		return fmt.Errorf("no piece enters the board in %s; is UCI_Variant set?", r.Name())
	case kingIsDue(a.p, a.us) && (!a.enters || a.kind != board.King):
		return a.errKingIsDue()
	case a.pass && bothKingsInPlay(a.p):
		return errors.New("there is no passing once both kings are on the board")
	case a.pass:
		return a.passIsForced()
	case a.enters:
		return firstBroken(a.summonsNothing, a.hasInReserve, a.staysInOwnHalf, a.sparesFriends, a.sparesKing, a.comesFromHome, a.createsSafely)
	default:
		return firstBroken(a.summonsNothing, a.hasBeenCreated, a.movesOwnPiece, a.movesLegally, a.promotesProperly)
	}
}

func (a creationAttempt) errKingIsDue() error {
	if a.p.Pieces(a.us, board.Queen) == 0 {
		return errors.New("the queen has left the reserve, so the king must be created now")
	}
	return errors.New("the queen is in play, so the king must be created now")
}

func (a creationAttempt) sparesKing() error {
	if a.p.At(a.to).Kind() == board.King {
		return errors.New("a king is never captured")
	}
	return nil
}

// homes returns the homes of the pieces that the creation could mean.
func (a creationAttempt) homes() (homes board.Bitboard) {
	for s := range board.NoSquare {
		if Native(s) == board.NewPiece(a.us, a.kind) && (a.homeFile == anyFile || a.homeFile == a.g.File(s)) {
			homes |= s.Bitboard()
		}
	}
	return homes
}

func (a creationAttempt) hasInReserve() error {
	switch homes := a.homes(); {
	case homes == 0:
		return fmt.Errorf("no %s has its home on the %c-file", a.kind, 'a'+a.homeFile)
	case homes&a.p.Reserve() != 0:
		return nil
	case homes.Count() == 1:
		return a.reachesFrom(homes.First())
	default:
		return fmt.Errorf("%s has no %s left in reserve", a.us, a.kind)
	}
}

func (a creationAttempt) staysInOwnHalf() error {
	const halfRanks = 4
	if a.g.Rank(ownSquare(a.us, a.to)) >= halfRanks {
		first := 1 + halfRanks*int(a.us)
		return fmt.Errorf("%s creates pieces only in its own half, on ranks %d to %d", a.us, first, first+halfRanks-1)
	}
	return nil
}

// comesFromHome gives the reason of every home that is in line with the target.
func (a creationAttempt) comesFromHome() error {
	var reasons []string
	for rest := a.homes(); rest != 0; rest = rest.Rest() {
		if home := rest.First(); a.inLine(home) {
			err := a.reachesFrom(home)
			if err == nil {
				return nil
			}
			reasons = append(reasons, err.Error())
		}
	}
	if reasons == nil {
		return fmt.Errorf("a piece is created on its home or one move from it, and %s is out of reach for %s",
			a.g.Name(a.to), a.reservePieces())
	}
	return joinReasons(reasons)
}

func (a creationAttempt) reservePieces() string {
	homes := a.homes() & a.p.Reserve()
	if homes.Count() > 2 {
		return "every reserve " + a.kind.String()
	}
	return a.piecesOn(0, homes)
}

// inLine reports whether the request may be meant for the piece of a home.
func (a creationAttempt) inLine(home board.Square) bool {
	if a.kind == board.Pawn && a.g.File(home) != a.g.File(a.to) && a.homeFile == anyFile && a.p.At(a.to) == board.NoPiece {
		return false // nobody means a diagonal step onto an empty square without naming the file
	}
	return home == a.to || a.pattern(Native(home), home).Has(a.to) || a.kind == board.Pawn && a.ahead(a.us, home, 2) == a.to
}

func (a creationAttempt) reachesFrom(home board.Square) error {
	if !a.p.Reserve().Has(home) {
		return fmt.Errorf("the %s of %s has already left the reserve", a.kind, a.g.Name(home))
	}
	unlimited := a.amends(farSideways) && a.g.Rank(home) == a.g.Rank(a.to)
	if steps := a.g.Between(home, a.to).Count() + 1; steps > creationSteps && !unlimited {
		return fmt.Errorf("a piece is created at most %d steps from its home, and %s is %d from %s",
			creationSteps, a.g.Name(a.to), steps, a.g.Name(home))
	}
	taken := a.p.At(home) != board.NoPiece
	return cmp.Or(a.forbids(noHomeCaptures, taken && a.to == home), a.forbids(homeBlocks, taken && a.to != home),
		a.forbids(noKnightsOnSecondRank, a.kind == board.Knight && ownRank(a.us, 2).Has(a.to)),
		a.forbids(noDoubleStep, a.kind == board.Pawn && a.to == a.ahead(a.us, home, 2)), a.unhindered(a.kind, home))
}

func (a creationAttempt) createsSafely() error {
	if a.kind == board.King {
		return a.kingEntersSafely()
	}
	return a.keepsKingSafe()
}

func (a creationAttempt) hasBeenCreated() error {
	if native := Native(a.from); a.p.At(a.from) == board.NoPiece && reserveOf(a.p, a.us).Has(a.from) {
		return fmt.Errorf("the %s of %s is still in reserve and must be created, as in %c@%[2]s",
			native.Kind(), a.g.Name(a.from), native.Kind().Letter())
	}
	return nil
}

func (a creationAttempt) movesLegally() error {
	piece := a.p.At(a.from)
	for i, c := range castlings {
		switch {
		case piece != Native(c.king) || a.from != c.king:
		case a.to == c.kingTo:
			return a.mayCastle(i)
		case a.to == c.rook && a.p.At(c.rook) == Native(c.rook):
			return fmt.Errorf("castling is written as the king's two steps, %s%s", a.g.Name(c.king), a.g.Name(c.kingTo))
		}
	}
	if a.looksEnPassant() {
		return a.capturesEnPassant()
	}
	return firstBroken(a.sparesFriends, a.followsItsWay, a.sparesKing, a.keepsKingSafe)
}

func (a creationAttempt) followsItsWay() error {
	switch piece := a.p.At(a.from); {
	case piece.Kind() != board.Pawn || a.to != a.ahead(a.us, a.from, 2):
		return a.movesAs(piece, a.from)
	case !ownRank(a.us, 2).Has(a.from):
		return errors.New("a pawn has the double step only from its second rank")
	default:
		return cmp.Or(a.forbids(noDoubleStep, true), a.unhindered(board.Pawn, a.from))
	}
}

func errCastlingRightLost(c board.Color, rookHome string) error {
	return fmt.Errorf("%s has lost this castling right: the king and the rook of %s must have been on their homes ever since they entered play", c, rookHome)
}

// mayCastle tests the castling with an index into castlings.
func (a creationAttempt) mayCastle(index int) error {
	if err := a.forbids(noCastling, true); err != nil {
		return err
	}
	c := castlings[index]
	if a.p.Castling()&(1<<index) == 0 {
		return errCastlingRightLost(a.us, a.g.Name(c.rook))
	}
	if a.p.Reserve().Has(c.rook) {
		return fmt.Errorf("the rook of %s is still in reserve; castling needs it on the board", a.g.Name(c.rook))
	}
	if blockers := a.g.Between(c.king, c.rook) & a.p.Occupied(); blockers != 0 {
		return fmt.Errorf("castling is blocked by %s", a.piecesOn(blockers, 0))
	}
	if pieces, homes := Checkers(a.rules, a.p); pieces|homes != 0 {
		return fmt.Errorf("the king is in check from %s, so it cannot castle", a.piecesOn(pieces, homes))
	}
	halfway := *a.attempt
	halfway.to = c.rookTo
	if err := halfway.keepsKingSafe(); err != nil {
		return fmt.Errorf("a king cannot castle through check: %w", err)
	}
	castled := a.after()
	castled.Put(castled.Remove(c.rook), c.rookTo)
	return a.kingIsSafeIn(castled)
}

// looksEnPassant reports whether a pawn on its fifth rank steps behind an enemy pawn.
func (a creationAttempt) looksEnPassant() bool {
	return a.p.At(a.from).Kind() == board.Pawn && ownRank(a.us, 5).Has(a.from) &&
		a.g.PawnAttacks(a.us, a.from).Has(a.to) && a.p.At(a.to) == board.NoPiece &&
		a.p.Pieces(a.us.Other(), board.Pawn).Has(a.ahead(a.us, a.to, -1))
}

// capturesEnPassant tests the king's safety first, since a position has no
// en-passant square when that alone forbids the capture.
func (a creationAttempt) capturesEnPassant() error {
	next, victim := a.after(), a.ahead(a.us, a.to, -1)
	next.Remove(victim)
	if pieces, homes := Checkers(a.rules, next); pieces|homes != 0 {
		return fmt.Errorf("capturing en passant would leave the king in check from %s", a.piecesOn(pieces, homes))
	}
	if err := cmp.Or(a.forbids(noEnPassant, true), a.sparesLoneKing(next)); err != nil {
		return err
	}
	if a.p.EnPassant() != a.to {
		return fmt.Errorf("%s has not just made a double step on the board, so it cannot be captured en passant", a.pieceOn(victim))
	}
	return nil
}

func (a creationAttempt) promotesProperly() error {
	if a.p.At(a.from).Kind() == board.Pawn && backRanks.Has(a.to) {
		return a.promotesTo(powerKinds | board.Queen.Set())
	}
	if a.kind != board.NoKind {
		return errors.New("only a pawn that reaches the last rank promotes")
	}
	return nil
}
