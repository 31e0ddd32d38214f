package movegen

import (
	"cmp"
	"errors"
	"fmt"

	"conjure/board"
)

// free60Attempt tests a request against the rules of ChessFree60.
type free60Attempt struct {
	*attempt
	layout *free60Rules
}

func (r *free60Rules) explain(request *attempt) error {
	a := free60Attempt{request, r}
	switch {
	case a.p.Pieces(a.us, board.King) == 0:
		return firstBroken(a.setsUp, a.namesNoHome, a.placesKing, a.kingEntersSafely, a.entersBesideKing)
	case a.pass:
		return errors.New("there is no passing in ChessFree60")
	case a.enters:
		return errors.New("after the first turn a piece enters only when a crossing move summons it, as in b4b5,N@c2")
	default:
		return firstBroken(a.movesOwnPiece, a.sparesFriends, a.followsItsWay, a.isSafeWithoutSummon, a.promotesProperly, a.summonsProperly)
	}
}

func (a free60Attempt) setsUp() error {
	if !a.enters || a.kind != board.King || a.summon != board.Pawn {
		example := a.rules.Generate(a.p, All, new(MoveBuffer))[0]
		return fmt.Errorf("%s's first turn places its king and, next to it, a pawn, as in %s", a.us, FormatMove(a.rules, example))
	}
	return nil
}

func (a free60Attempt) placesKing() error {
	if row := a.layout.backRows[a.us]; !row.Has(a.to) {
		return fmt.Errorf("%s's king starts on its own back row, rank %d", a.us, a.rankOf(row))
	}
	return a.vacant(a.to)
}

// rankOf returns the number by which players know a row.
func (a free60Attempt) rankOf(row board.Bitboard) int { return a.g.Rank(row.First()) + 1 }

func (a free60Attempt) goal() board.Bitboard { return a.layout.goalRow(Northbound(a.p), a.from) }

func (a free60Attempt) followsItsWay() error {
	kind, direction := a.p.At(a.from).Kind(), heading(a.p, a.from)
	switch {
	case kind == board.Pawn && a.to == a.ahead(direction, a.from, 2):
		if a.layout.hasDoubleStep(a.p, a.from) {
			return a.unhindered(kind, a.from)
		}
		return errors.New(a.layout.either(doubleStep, "only a pawn with just one row behind it has the double step", "there is no double step in ChessFree60"))
	case kind == board.Pawn && a.pattern(board.NewPiece(direction.Other(), kind), a.from).Has(a.to):
		return fmt.Errorf("%s faces rank %d, and moves and captures only in that direction", a.pieceOn(a.from), a.rankOf(a.goal()))
	default:
		return a.movesAs(board.NewPiece(direction, kind), a.from)
	}
}

func (a free60Attempt) isSafeWithoutSummon() error {
	next := a.after()
	if a.summon != board.NoKind && a.amends(summonsParry) {
		if next.At(a.summonSquare) == board.NoPiece {
			next.Put(board.NewPiece(a.us, a.summon), a.summonSquare)
		}
		return a.kingIsSafeIn(next)
	}
	err := a.kingIsSafeIn(next)
	if err != nil && a.summon != board.NoKind {
		return fmt.Errorf("%w; a move must be legal without its summon", err)
	}
	return err
}

func (a free60Attempt) promotesProperly() error {
	crossingPawn := a.p.At(a.from).Kind() == board.Pawn && a.goal().Has(a.to)
	offered := powerKinds &^ a.p.Promotions(a.us)
	switch promotes := crossingPawn && a.layout.promotes(a.p, a.from); {
	case promotes && a.p.Promotions(a.us).Has(a.kind):
		return fmt.Errorf("%s has already promoted to a %s, which is not offered again until rook, bishop and knight have all been chosen; take %s",
			a.us, a.kind, anyOf(offered))
	case promotes:
		return a.promotesTo(offered)
	case a.kind == board.NoKind:
		return nil
	case crossingPawn && a.p.HandSize(a.us) == 0:
		return a.forbids(noHomewardPromotion, true)
	case crossingPawn:
		return fmt.Errorf("a pawn promotes only once %s's lineup is empty; until then its crossing earns a summon", a.us)
	default:
		return errors.New("only a pawn that reaches its goal row promotes")
	}
}

func (a free60Attempt) summonsProperly() error {
	switch offered := NextSummons(a.p, a.us); {
	case a.summon == board.NoKind:
		m, uncounted := board.NewMove(board.Normal, a.from, a.to, board.NoKind), counting()
		return a.forbids(mustSummon, offered != 0 && a.goal().Has(a.to) && !a.layout.generateRewards(a.p, &uncounted, m, true))
	case offered == 0:
		return fmt.Errorf("%s's lineup is empty, so there is nothing to summon", a.us)
	case !a.goal().Has(a.to):
		return fmt.Errorf("only a crossing earns a summon, and %s crosses on rank %d", a.pieceOn(a.from), a.rankOf(a.goal()))
	case a.p.At(a.from).Kind() == board.Rook && a.p.RookRun(a.us) == maxRookRun:
		return errors.New("the rook has earned two summons in a row, and earns no more until another piece has earned one")
	case !offered.Has(a.summon):
		return fmt.Errorf("the next piece of %s's lineup is %s, not a %s", a.us, anyOf(offered), a.summon)
	default:
		return cmp.Or(a.forbids(noHomewardSummons, a.p.Turned().Has(a.from)), a.entersBesideKing())
	}
}

func (a free60Attempt) entersBesideKing() error {
	moved := *a.attempt
	moved.p = a.after()
	if king := kingSquare(moved.p, a.us); !a.g.KingAttacks(king).Has(a.summonSquare) {
		return fmt.Errorf("the %s must enter next to the king on %s", a.summon, a.g.Name(king))
	}
	if !a.layout.gates.Has(a.summonSquare) {
		return fmt.Errorf("no piece may enter in the middle of the board, on rank %d", a.rankOf(a.summonSquare.Bitboard()))
	}
	return moved.vacant(a.summonSquare)
}
