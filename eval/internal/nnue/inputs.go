// Package nnue is the efficiently updatable neural network (NNUE): its inputs, its file format and its quantised arithmetic.
// Package eval plays with it, and package fit trains it.
//
// The inputs are binary features, grouped into planes of 64 so that each plane is a bitboard. The feature transformer adds a
// row of weights to an accumulator for each active feature, once from White's perspective and once from Black's. Both halves
// go through a squared clipped ReLU (SCReLU) and then, the mover's first, through a linear output layer.
package nnue

import (
	"conjure/board"
	"conjure/eval/internal/insight"
	"conjure/eval/internal/sweep"
	"conjure/internal/base/spec"
	"conjure/movegen"
	"conjure/movegen/offboard"
)

// Feature is the index of an input: 64 times its plane, plus its bit.
type Feature uint16

// The planes of one side. Plane n of colour c is Planes[2*n+c]. What they hold
// is part of the file format.
const (
	// statePlane holds the features that belong to no square.
	statePlane = 0
	// Planes 1 to 6 hold the pieces of that board.Kind.

	// controlPlane holds the empty squares that the side attacks, and victimPlane
	// the enemy pieces.
	controlPlane = 7
	victimPlane  = 8
	// From extraPlane on come Creation's reserve, or one plane for each kind: the
	// turned pieces of ChessFree60, or the pieces with that power in Heaven.
	extraPlane = 9
	// Package insight computes the added planes. In Creation Chess they begin at insightPlane; the other families have only
	// lastPlane.
	insightPlane = extraPlane + 1
	lastPlane    = insightPlane + insight.PerSide - 1

	maxPlanes   = 2 * (lastPlane + 1)
	maxFeatures = maxPlanes * 64
)

// Planes is a position as the network sees it. The kernels take it in whole vectors, 32 planes at most, so those that a
// network lacks must stay empty.
type Planes [maxPlanes]board.Bitboard

func (planes *Planes) of(c board.Color, plane int) *board.Bitboard { return &planes[2*plane+int(c&1)] }

// family is a group of games whose networks have the same planes.
type family uint8

const (
	creationFamily family = iota // with orthodox chess
	chessFree60Family
	heavenFamily
	generalFamily // designed games that are like none of those
)

// Inputs turns the positions of one variant into planes.
type Inputs struct {
	rules    movegen.Rules
	geometry *board.Geometry
	frame    board.Shape // the board with the squares that it lacks
	family   family
	planes   int
	lean     bool // the controlPlane and insight.LoosePlane stay empty

	// homes are those of Creation Chess as its inventor has it. The networks of all its variants see the reserves so.
	homes     *board.Homes
	tray      offboard.Tray
	handKinds board.KindSet
	goals     [2]board.Square
}

// NewInputs returns the inputs of a variant.
func NewInputs(rules movegen.Rules) Inputs {
	in := Inputs{rules: rules, geometry: rules.Geometry(), frame: rules.Geometry().Shape().Frame(), planes: maxPlanes}
	switch {
	case spec.Of(rules).General:
		in.family, in.tray, in.handKinds = generalFamily, offboard.Of(rules), offboard.Of(rules).HandKinds()
	case rules.Has(movegen.Lineups):
		in.family, in.tray = chessFree60Family, offboard.Of(rules)
	case rules.Has(movegen.Lending):
		in.family, in.goals = heavenFamily, [2]board.Square{rules.Goalfield(board.White), rules.Goalfield(board.Black)}
	default:
		in.homes = movegen.Creation().Homes()
	}
	return in
}

// Rules returns the variant.
func (in Inputs) Rules() movegen.Rules { return in.rules }

// Basic returns the inputs without the added planes, which are the last.
func (in Inputs) Basic() Inputs {
	in.planes = 2 * [...]int{creationFamily: insightPlane, chessFree60Family: lastPlane, heavenFamily: lastPlane, generalFamily: lastPlane + 1}[in.family]
	in.lean = false
	return in
}

// Worthwhile returns the inputs that a new network should have. It leaves out the planes that cost the search as much as they
// gain: Heaven's added one and, on 8x8, the attacked empty squares and the undefended pieces.
func (in Inputs) Worthwhile() Inputs {
	if in.family == heavenFamily {
		return in.Basic()
	}
	in.lean = in.family == creationFamily
	return in
}

// Includes reports whether every feature of other, which is of the same family or zero, is one of these inputs too.
func (in Inputs) Includes(other Inputs) bool {
	return other.planes == 0 || other.planes <= in.planes && (other.lean || !in.lean)
}

// Features returns the number of features. Some never occur: see [Inputs.Occurs].
func (in Inputs) Features() int { return in.planes * 64 }

// Occurs reports whether f can be active, which it cannot if its plane is left out, or if it is about a square that the board lacks.
func (in Inputs) Occurs(f Feature) bool {
	if in.lean && (f/128 == controlPlane || f/128 == insightPlane+insight.LoosePlane) {
		return false
	}
	if in.family == generalFamily { // its board need not look the same from both sides
		return !in.hasSquare(f) || in.frame.Squares().Has(board.Square(f%64))
	}
	return !in.hasSquare(f) || in.geometry.Squares().Has(board.Square(f%64))
}

func (in Inputs) hasSquare(f Feature) bool {
	return f/128 != statePlane && f/128 != lastPlane && (in.family != creationFamily || f/128 < insightPlane+insight.FirstTally) &&
		(in.family != generalFamily || f/128 != lineupPlane)
}

// Opposite returns f from the other side's perspective: colours and ranks are swapped.
func (in Inputs) Opposite(f Feature) Feature {
	return in.onSquare(f^64, func(file, rank int) board.Square { return in.frame.At(file, in.frame.Ranks-1-rank) })
}

// imageBit turns a feature that has no mirror image in any real position into a spare one that stands for that image, and back.
// Those features are the castling rights, and the king and queen in reserve, who would otherwise change places.
const imageBit = 16

// IsImage reports whether f is one of the spare features that only a mirrored view has.
func (in Inputs) IsImage(f Feature) bool {
	const rights, royalHomes board.Bitboard = 3, 0x18<<56 | 0x18
	plane, original := f/128, board.Square(f%64^imageBit)
	return in.family == creationFamily && (plane == statePlane && rights.Has(original) || plane == extraPlane && royalHomes.Has(original))
}

// Mirrored returns f with left and right swapped.
func (in Inputs) Mirrored(f Feature) Feature {
	if in.IsImage(f) || in.IsImage(f^imageBit) {
		return f ^ imageBit
	}
	return in.onSquare(f, func(file, rank int) board.Square { return in.frame.At(in.frame.Files-1-file, rank) })
}

// Seen returns a feature, as White sees it, as a side does on a board that may be mirrored.
func (in Inputs) Seen(f Feature, side board.Color, mirrored bool) Feature {
	if mirrored {
		f = in.Mirrored(f)
	}
	if side == board.Black {
		f = in.Opposite(f)
	}
	return f
}

func (in Inputs) onSquare(f Feature, move func(file, rank int) board.Square) Feature {
	if !in.hasSquare(f) || !in.Occurs(f) {
		return f
	}
	return f&^63 | Feature(move(in.frame.Place(board.Square(f%64))))
}

// Count returns how many features p has, and how many of those are [Inputs.Basic].
func (in Inputs) Count(p *board.Position) (all, basic int) {
	var planes Planes
	in.fill(&planes, p, nil)
	return countFeatures(planes[:in.planes]), countFeatures(planes[:in.Basic().planes])
}

func countFeatures(planes []board.Bitboard) (n int) {
	for _, plane := range planes {
		n += plane.Count()
	}
	return n
}

// Append adds the features of p, as White sees it, to list.
func (in Inputs) Append(list []Feature, p *board.Position) []Feature {
	var planes Planes
	in.fill(&planes, p, nil)
	for i, plane := range planes[:in.planes] {
		for ; plane != 0; plane = plane.Rest() {
			list = append(list, Feature(i*64)+Feature(plane.First()))
		}
	}
	return list
}

// fill sets the planes for p. The cache may be nil.
func (in *Inputs) fill(planes *Planes, p *board.Position, cache *insight.Cache) {
	var attacks [2]board.Bitboard // computing the added planes yields these too
	switch hasAdded := in.planes == maxPlanes; in.family {
	case generalFamily:
		in.fillGeneral(planes, p)
		return
	case heavenFamily:
		powers := in.rules.Powers(p)
		if fillHeaven(planes, p, &powers); hasAdded {
			*planes.last(), attacks = insight.Heaven(p, &powers, in.goals)
		} else {
			// Every pawn's move goes the mover's way here, whatever a variant rules, since the networks were trained so.
			attacks = [2]board.Bitboard{powers[board.White].Attacks(in.geometry, p, board.White), powers[board.Black].Attacks(in.geometry, p, board.Black)}
		}
	case chessFree60Family:
		if in.fillFree60(planes, p); hasAdded {
			*planes.last(), attacks = insight.ChessFree60(in.geometry, p)
		} else {
			attacks = in.attacks(p)
		}
	default:
		if hasAdded {
			attacks = (*insight.Planes)(planes[2*insightPlane:]).Fill(cache, in.homes, p)
		} else {
			attacks = in.attacks(p)
		}
		in.fillCreation(planes, p, &attacks)
	}
	white, black := p.ByColor(board.White), p.ByColor(board.Black)
	planes.setPieces(statePlane, p, ^p.Turned())
	planes.set(victimPlane, attacks[board.White]&black, attacks[board.Black]&white)
	if in.lean {
		planes.set(insightPlane+insight.LoosePlane, 0, 0)
	} else {
		planes.set(controlPlane, attacks[board.White]&^(white|black), attacks[board.Black]&^(white|black))
	}
}

func (planes *Planes) set(plane int, white, black board.Bitboard) {
	planes[2*plane], planes[2*plane+1] = white, black
}

// setPieces fills the six planes that follow plane after, one for each kind, with the pieces that stand on squares. It is
// unrolled by hand, since the Go compiler unrolls no loop.
func (planes *Planes) setPieces(after int, p *board.Position, squares board.Bitboard) {
	white, black, byKind := p.ByColor(board.White)&squares, p.ByColor(board.Black)&squares, (*[14]board.Bitboard)(planes[2*after:])
	byKind[2], byKind[3] = white&p.ByKind(board.Pawn), black&p.ByKind(board.Pawn)
	byKind[4], byKind[5] = white&p.ByKind(board.Knight), black&p.ByKind(board.Knight)
	byKind[6], byKind[7] = white&p.ByKind(board.Bishop), black&p.ByKind(board.Bishop)
	byKind[8], byKind[9] = white&p.ByKind(board.Rook), black&p.ByKind(board.Rook)
	byKind[10], byKind[11] = white&p.ByKind(board.Queen), black&p.ByKind(board.Queen)
	byKind[12], byKind[13] = white&p.ByKind(board.King), black&p.ByKind(board.King)
}

func (in *Inputs) attacks(p *board.Position) [2]board.Bitboard {
	return [2]board.Bitboard{in.rules.Attacks(p, board.White), in.rules.Attacks(p, board.Black)}
}

// last returns both sides' lastPlane.
func (planes *Planes) last() *[2]board.Bitboard { return (*[2]board.Bitboard)(planes[2*lastPlane:]) }

// unary returns n as that many low bits (a thermometer code), so that adding one to n changes a single feature.
func unary(n int) board.Bitboard { return 1<<(n&63) - 1 }

// fillCreation's state is the castling rights (bits 0 and 1), an en-passant
// capture (2), and how many of its six squares an uncreated king lacks (3 to 8).
func (in *Inputs) fillCreation(planes *Planes, p *board.Position, attacks *[2]board.Bitboard) {
	const kingSquares, kingHomes = 6, 1<<4 | 1<<60
	for c := board.White; c <= board.Black; c++ {
		*planes.of(c, extraPlane) = p.Reserve() & sweep.Homes(c)
		state := board.Bitboard(p.Castling()>>(2*c)) & 3
		if c == p.SideToMove() && p.EnPassant() != board.NoSquare {
			state |= 1 << 2
		}
		if home := p.Reserve() & sweep.Homes(c) & kingHomes; home != 0 {
			free := in.homes.Guards(home.First(), 0) &^ (p.ByColor(c) | p.ByKind(board.King) | attacks[c.Other()&1])
			state |= unary(kingSquares-free.Count()) << 3
		}
		*planes.of(c, statePlane) = state
	}
}

// fillFree60's state is the lineup's length (bits 0 to 8), its knight, bishop and
// rook (9 to 11), the rook's run (12, 13), the set of promotions (14 to 16), the
// kinds that are next (from 17), and the pieces on the board (from 25).
func (in *Inputs) fillFree60(planes *Planes, p *board.Position) {
	planes.setPieces(extraPlane-1, p, p.Turned())
	for c := board.White; c <= board.Black; c++ {
		powers := p.InHand(c, board.Knight) | p.InHand(c, board.Bishop)<<1 | p.InHand(c, board.Rook)<<2
		*planes.of(c, statePlane) = unary(p.HandSize(c)) | board.Bitboard(powers)<<9 | unary(p.RookRun(c))<<12 |
			board.Bitboard(p.Promotions(c)>>board.Knight)<<14 | board.Bitboard(in.tray.NextSummons(p, c))<<17 |
			unary(p.ByColor(c).Count())<<25
	}
}

// fillHeaven's state is the hand: eight bits for each kind, from the pawn up.
func fillHeaven(planes *Planes, p *board.Position, powers *[2]board.Powers) {
	for c := board.White; c <= board.Black; c++ {
		ours, lent := p.ByColor(c), &powers[c]
		for kind := board.Pawn; kind <= board.King; kind++ {
			*planes.of(c, extraPlane+int(kind)-1) = ours & lent[kind]
		}
		var hand board.Bitboard
		for held := board.Bitboard(p.KindsInHand(c)); held != 0; held = held.Rest() {
			kind := board.Kind(held.First())
			hand |= unary(min(p.InHand(c, kind), 8)) << (8 * (kind - board.Pawn) & 63)
		}
		*planes.of(c, statePlane) = hand
	}
}
