package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"conjure/board"
	"conjure/internal/base/spec"
	"conjure/movegen"
)

// What the editor may offer in a game follows from its usual start position.

func startOf(rules movegen.Rules) *board.Position {
	p, _ := movegen.ParseFEN(rules, cmp.Or(spec.Of(rules).Origin.UsualStart, rules.StartFEN())) // every ruling allows it
	return &p
}

// lineupSlots counts the king, which is number 0.
func lineupSlots(rules movegen.Rules) int { return startOf(rules).HandSize(board.White) }

// nextToEnter returns the kinds that may be first of c's lineup.
func nextToEnter(p *board.Position, c board.Color) board.KindSet {
	switch summons := movegen.NextSummons(p, c); {
	case p.InHand(c, board.King) > 0:
		return board.King.Set()
	case summons == 0 && p.HandSize(c) > 0: // a pawn that only sets up
		return board.Pawn.Set()
	default:
		return summons
	}
}

func canCastle(rules movegen.Rules) bool { return startOf(rules).Castling() != 0 }

// kindsOf returns the kinds that a game has.
func kindsOf(rules movegen.Rules) (kinds board.KindSet) {
	start := startOf(rules)
	for kind := board.Pawn; kind <= board.King; kind++ {
		if start.ByKind(kind) != 0 || start.InHand(board.White, kind) > 0 || rules.Has(movegen.Reserves) {
			kinds |= kind.Set()
		}
	}
	return kinds
}

// lineup counts the pieces that have yet to enter, by kind.
type lineup [board.King + 1]int

func lineupIn(p *board.Position, c board.Color) (l lineup) {
	for kind := board.Pawn; kind <= board.King; kind++ {
		l[kind] = p.InHand(c, kind)
	}
	return l
}

// lineupsOf returns every lineup that can arise, the longest first, or nil in a game without them.
func lineupsOf(rules movegen.Rules) (all []lineup) {
	if !rules.Has(movegen.Lineups) {
		return nil
	}
	for queue := []board.Position{*startOf(rules)}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if slices.Contains(all, lineupIn(&p, board.White)) {
			continue
		}
		all = append(all, lineupIn(&p, board.White))
		for _, kind := range kindsIn(nextToEnter(&p, board.White)) {
			after := p
			after.AddToHand(board.NewPiece(board.White, kind), -1)
			queue = append(queue, after)
		}
	}
	return all
}

// String lists the pieces, as in "4: queen, rook, 2 pawns".
func (l lineup) String() string {
	var parts []string
	total := 0
	for kind := board.King; kind >= board.Pawn; kind-- {
		if total += l[kind]; l[kind] == 1 {
			parts = append(parts, kind.String())
		} else if l[kind] > 1 {
			parts = append(parts, fmt.Sprintf("%d %ss", l[kind], kind))
		}
	}
	if total == 0 {
		return "empty"
	}
	return fmt.Sprint(total, ": ", strings.Join(parts, ", "))
}
