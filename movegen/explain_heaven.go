package movegen

import (
	"cmp"
	"errors"
	"fmt"

	"conjure/board"
)

// heavenAttempt tests a request against the rules of Heaven.
type heavenAttempt struct {
	*attempt
	lending *heavenRules
}

func (r *heavenRules) explain(request *attempt) error {
	a := heavenAttempt{request, r}
	switch {
	case a.pass:
		return cmp.Or(a.forbids(stalemateLoses, true), a.forbids(stalemateDraws, true), a.passIsForced())
	case a.enters:
		return firstBroken(a.summonsNothing, a.namesNoHome, a.dropsProperly)
	default:
		return firstBroken(a.summonsNothing, a.movesOwnPiece, a.isCovered, a.sparesFriends, a.borrowsItsMove, a.sparesOwnGoal, a.staysItsKind)
	}
}

func (a heavenAttempt) dropsProperly() error {
	switch {
	case a.kind == board.Queen:
		return errors.New("there is no queen in Heaven")
	case a.p.InHand(a.us, a.kind) == 0:
		return fmt.Errorf("%s has no %s in hand; only captured pieces can be dropped", a.us, a.kind)
	case a.amends(ownGoalDrops) && a.to == Goalfield(a.us.Other()):
		return fmt.Errorf("%s is the opponent's goalfield, and no piece may be dropped on it", a.g.Name(a.to))
	case !a.amends(ownGoalDrops) && goalfields.Has(a.to):
		return fmt.Errorf("%s is a goalfield, and no piece may be dropped on one", a.g.Name(a.to))
	default:
		return a.vacant(a.to)
	}
}

// powers returns the kinds of those among some pieces that cover the mover.
func (a heavenAttempt) powers(lenders board.Bitboard) (kinds board.KindSet) {
	var cover Cover
	cover.Compute(a.p, lenders)
	for kind := board.Pawn; kind <= board.King; kind++ {
		if cover.By(kind).Has(a.from) {
			kinds |= kind.Set()
		}
	}
	return kinds
}

func (a heavenAttempt) lent() board.KindSet { return a.powers(Lenders(a.rules, a.p, a.us)) }

func (a heavenAttempt) isCovered() error {
	switch {
	case a.lent() != 0:
		return nil
	case a.powers(a.p.Occupied()) != 0:
		return fmt.Errorf("no friendly piece covers %s, so it cannot move; enemies lend their moves only in heaven-b", a.pieceOn(a.from))
	default:
		return fmt.Errorf("no piece covers %s, so it cannot move", a.pieceOn(a.from))
	}
}

// borrowsItsMove gives the reason of every lent move that has the right shape.
func (a heavenAttempt) borrowsItsMove() error {
	reasons := []string{fmt.Sprintf("%s moves only as what covers it, %s", a.pieceOn(a.from), anyOf(a.lent()))}
	backward := a.lending.backwardLenders(a.p, a.us)
	forwards, backwards := a.powers(Lenders(a.rules, a.p, a.us)&^backward), a.powers(backward)
	for kind := board.Pawn; kind <= board.King; kind++ {
		if forwards.Has(kind) && a.pattern(board.NewPiece(a.us, kind), a.from).Has(a.to) ||
			backwards.Has(kind) && a.pattern(board.NewPiece(a.us.Other(), kind), a.from).Has(a.to) {
			err := a.unhindered(kind, a.from)
			if err == nil {
				return nil
			}
			reasons = append(reasons, err.Error())
		}
	}
	if len(reasons) == 1 {
		reasons = append(reasons, "no such move leads to "+a.g.Name(a.to))
	}
	return joinReasons(reasons)
}

func (a heavenAttempt) sparesOwnGoal() error {
	return a.forbids(noOwnGoalMoves, a.to == Goalfield(a.us))
}

func (a heavenAttempt) staysItsKind() error {
	if a.kind != board.NoKind {
		return errors.New("there is no promotion in Heaven")
	}
	return nil
}
