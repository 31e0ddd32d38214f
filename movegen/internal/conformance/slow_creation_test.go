package conformance

import (
	"cmp"
	"slices"
	"strings"
)

// slowCreation is a position of Creation Chess or of chess.
type slowCreation struct {
	slowBoard
	orthodox  bool
	reserve   letterGrid
	rights    string
	enPassant string // the square that a pawn has just passed, capturable or not
}

var slowCastlings = []struct {
	right      glyph
	king, rook spot
	direction  int
}{
	{'K', spot{4, 0}, spot{7, 0}, 1}, {'Q', spot{4, 0}, spot{0, 0}, -1},
	{'k', spot{4, 7}, spot{7, 7}, 1}, {'q', spot{4, 7}, spot{0, 7}, -1},
}

func readSlowCreation(fen string, keys slowKeys) slowCreation {
	b, holdings, fields := readSlowBoard(fen, keys)
	rights, enPassant := fields[2], fields[3]
	rows := strings.Split(cmp.Or(holdings, "8/8/8/8"), "/")
	p := slowCreation{b, holdings == "", readGrid(strings.Join(slices.Insert(rows, 2, "8/8/8/8"), "/")), "", ""}
	for _, c := range slowCastlings {
		unmoved := func(kind glyph, home spot) bool {
			return p.reserve.at(home) != blank || p.grid.at(home) == kind.givenTo(c.right.ownedBy(true))
		}
		if keys["castling"] != "false" && includes(rights, c.right) && unmoved('K', c.king) && unmoved('R', c.rook) {
			p.rights += string(c.right)
		}
	}
	for _, pawn := range p.grid.holding(glyph('P').givenTo(!p.white)) {
		passed := pawn.plus(spot{0, p.up()})
		if pawn.rank == bySide(p.white, 4, 3) && passed.String() == enPassant &&
			p.grid.at(passed) == blank && (p.grid.at(passed.plus(spot{0, p.up()})) == blank || keys["enPassantOnCreation"] == "true") {
			p.enPassant = enPassant
		}
	}
	return p
}

func (p *slowCreation) up() int { return bySide(p.white, 1, -1) }

func (p *slowCreation) holdings() string {
	if p.orthodox {
		return ""
	}
	return "[" + strings.Join(slices.Delete(strings.Split(p.reserve.String(), "/"), 2, 6), "/") + "]"
}

func (p slowCreation) fen() string {
	enPassant := "-"
	if p.enPassant != "" {
		legal := p.moves()
		for _, pawn := range p.grid.holding(glyph('P').givenTo(p.white)) {
			if legal[pawn.String()+p.enPassant] != nil {
				enPassant = p.enPassant
			}
		}
	}
	return p.fenWith(p.holdings(), cmp.Or(p.rights, "-"), enPassant)
}

// creationSquares applies rules 1 to 3, but lets a king be captured.
func (p *slowCreation) creationSquares(home spot) []spot {
	piece := p.reserve.at(home)
	white := piece.ownedBy(true)
	return slices.DeleteFunc(append(p.ordinaryMoves(piece, home), home), func(to spot) bool {
		switch taken := p.grid.at(home) != blank; {
		case taken && to == home && p.keys["homeCaptures"] == "false", taken && to != home && p.keys["homeBlocks"] == "true",
			piece.kind() == 'N' && (to.rank == 1 || to.rank == 6) && p.keys["secondRankKnights"] == "false":
			return true
		default:
			return p.grid.at(to).ownedBy(white) || white != (to.rank < 4) || home.distance(to) > 3 && p.keys["sidewaysLimit"] != "false"
		}
	})
}

func (p *slowCreation) ordinaryMoves(piece glyph, from spot) []spot {
	white := piece.ownedBy(true)
	up := spot{0, bySide(white, 1, -1)}
	found := p.grid.destinations(piece.kind(), from, white, up.rank)
	if one, two := from.plus(up), from.plus(up).plus(up); piece.kind() == 'P' && from.rank == bySide(white, 1, 6) &&
		p.grid.at(one) == blank && p.grid.at(two) == blank && p.keys["doubleStep"] != "false" {
		found = append(found, two)
	}
	return found
}

// inReserve reports whether a side's king or queen is uncreated.
func (p *slowCreation) inReserve(kind glyph, white bool) bool {
	return p.reserve.at(spot{strings.IndexByte("RNBQK", byte(kind)), bySide(white, 0, 7)}) != blank
}

func (p *slowCreation) royal() bool { return !p.inReserve('K', true) && !p.inReserve('K', false) }

// inCheck applies rules 6, 8 and 9.
func (p *slowCreation) inCheck(white bool) bool {
	king, _ := p.grid.king(white)
	return p.royal() && (len(p.grid.attackers(king, !white)) > 0 || p.keys["reserveChecks"] != "false" &&
		slices.ContainsFunc(p.reserve.army(!white), func(home spot) bool { return slices.Contains(p.creationSquares(home), king) }))
}

// forbidden reports whether a side may not end its turn in p.
func (p *slowCreation) forbidden(white bool) bool {
	return p.inCheck(white) || !p.royal() && p.keys["loneKingAttacks"] == "forbidden" && slices.ContainsFunc([]bool{true, false}, func(owner bool) bool {
		king, placed := p.grid.king(owner)
		return placed && len(p.grid.attackers(king, !owner)) > 0
	})
}

func (p slowCreation) moves() map[string]slowPosition {
	found := map[string]slowPosition{}
	add := func(text string, next slowCreation) {
		if !next.forbidden(p.white) {
			found[text] = next
		}
	}
	if home, uncreated := p.reserve.king(p.white); uncreated {
		p.tryCreations(home, add)
		if len(found) == 0 && p.keys["noKingSquare"] != "afterQueen" || !p.inReserve('Q', p.white) { // rules 7 and 5
			return found
		}
	}
	for _, home := range p.reserve.army(p.white) {
		p.tryCreations(home, add)
	}
	for _, from := range p.grid.army(p.white) {
		p.tryMoves(from, add)
	}
	p.tryCastlings(add)
	if len(found) == 0 && !p.royal() {
		p.enPassant = ""
		p.endTurn(false)
		found["0000"] = p
	}
	return found
}

// land puts a piece on a square and ends the turn.
func (p slowCreation) land(piece glyph, to spot, resetsClock bool) slowCreation {
	captures := p.grid.at(to) != blank
	if captures {
		p.vacate(to)
	}
	p.grid.put(to, piece)
	p.enPassant = ""
	p.endTurn(resetsClock || captures)
	return p
}

// vacate takes a piece off its square, with the rights that depended on it.
func (p *slowCreation) vacate(s spot) {
	p.grid.put(s, blank)
	if p.reserve.at(s) == blank {
		p.loseRights(s)
	}
}

func (p *slowCreation) loseRights(home spot) {
	for _, c := range slowCastlings {
		if home == c.king || home == c.rook {
			p.rights = without(p.rights, c.right)
		}
	}
}

func (p *slowCreation) tryCreations(home spot, add func(string, slowCreation)) {
	piece := p.reserve.at(home)
	for _, to := range p.creationSquares(home) {
		next := p.land(piece, to, true)
		if p.grid.at(to).kind() == 'K' || piece.kind() == 'K' && len(next.grid.attackers(to, !p.white)) > 0 {
			continue
		}
		next.reserve.put(home, blank)
		if to != home {
			next.loseRights(home)
		}
		if piece.kind() == 'P' && home.distance(to) == 2 && p.keys["enPassantOnCreation"] == "true" {
			next.enPassant = home.plus(spot{0, p.up()}).String()
		}
		text := string(piece.kind()) + "@" + to.String()
		if piece.kind() == 'P' && to.file != home.file || piece.kind() == 'R' && home.distance(to) > 3 {
			text += home.String()[:1]
		}
		add(text, next)
	}
}

func (p *slowCreation) tryMoves(from spot, add func(string, slowCreation)) {
	piece, lifted := p.grid.at(from), *p
	lifted.vacate(from)
	pawn := piece.kind() == 'P'
	for _, to := range p.ordinaryMoves(piece, from) {
		switch text := from.String() + to.String(); {
		case p.grid.at(to).kind() == 'K':
		case pawn && (to.rank == 0 || to.rank == 7):
			for _, choice := range []glyph("qrbn") {
				add(text+string(choice), lifted.land(choice.givenTo(p.white), to, true))
			}
		default:
			next := lifted.land(piece, to, pawn)
			if pawn && from.distance(to) == 2 {
				next.enPassant = from.plus(spot{0, p.up()}).String()
			}
			add(text, next)
		}
	}
	for _, to := range p.grid.attacks('P', from, p.up()) {
		if pawn && to.String() == p.enPassant && p.keys["enPassant"] != "false" && p.keys["doubleStep"] != "false" {
			next := lifted.land(piece, to, true)
			next.grid.put(spot{to.file, from.rank}, blank)
			add(from.String()+to.String(), next)
		}
	}
}

func (p *slowCreation) tryCastlings(add func(string, slowCreation)) {
	for _, c := range slowCastlings {
		if !c.right.ownedBy(p.white) || !includes(p.rights, c.right) || p.reserve.at(c.king) != blank || p.reserve.at(c.rook) != blank ||
			!slices.Contains(p.grid.attacks('R', c.king, 0), c.rook) || p.inCheck(p.white) {
			continue
		}
		step, next := spot{c.direction, 0}, *p
		halfway, king := c.king.plus(step), p.grid.at(c.king)
		next.vacate(c.king)
		next.grid.put(halfway, king)
		if !next.forbidden(p.white) {
			next.vacate(c.rook)
			next.grid.put(halfway, p.grid.at(c.rook))
			add(c.king.String()+halfway.plus(step).String(), next.land(king, halfway.plus(step), false))
		}
	}
}

func (p slowCreation) verdict() slowVerdict {
	v := slowVerdict{impossible: p.forbidden(!p.white), inCheck: p.inCheck(p.white), noDraw: !p.royal()}
	v.mated = v.inCheck && len(p.moves()) == 0
	v.owesKing = p.inReserve('K', p.white) && !p.inReserve('Q', p.white)
	others := p.grid.where(func(c glyph) bool { return c != blank && c.kind() != 'K' })
	switch {
	case p.inReserve('K', p.white) && len(p.moves()) == 0:
		v.loss = "no-king-square"
	case v.noDraw:
	case p.keys["stalemate"] == "loss" && !v.inCheck && len(p.moves()) == 0:
		v.loss = "stalemate"
	case p.keys.reaches("nMoveRule", p.clock/2, 50):
		v.draw = "fifty-move"
	case p.keys["stalemate"] == "loss" && len(others) > 0:
	case len(p.reserve.holding(blank)) == 64 && (len(others) == 1 && p.grid.at(others[0]).kind() == 'N' || p.bishopsOfOneColour(others)):
		v.draw = "material"
	}
	return v
}

func (p slowCreation) bishopsOfOneColour(pieces []spot) bool {
	for _, s := range pieces {
		if p.grid.at(s).kind() != 'B' || (s.file+s.rank+pieces[0].file+pieces[0].rank)%2 != 0 {
			return false
		}
	}
	return true
}
