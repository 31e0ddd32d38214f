package conformance

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// slowFree60 is a position of ChessFree60.
type slowFree60 struct {
	slowBoard
	lineups  string
	runs     [2]int
	promoted string
}

// slowLineup holds the choices at each place of the lineup. The first is only in a game with five pawns.
var slowLineup = []string{"P", "P", "BN", "P", "RBN", "P", "RBN", "P", "Q"}

func readSlowFree60(fen string, keys slowKeys) slowFree60 {
	b, holdings, fields := readSlowBoard(fen, keys)
	p := slowFree60{slowBoard: b, lineups: holdings}
	if extras := fields[6:]; len(extras) > 0 {
		p.runs = [2]int{int(extras[0][0] - '0'), int(extras[0][2] - '0')}
		p.promoted = inOrder(extras[1], "RBNrbn")
	}
	for _, s := range p.grid.where(func(c glyph) bool { return c != blank }) {
		if s.rank == 0 || s.rank == p.grid.ranks-1 {
			p.place(p.grid.at(s), s, p.fartherRow(s))
		}
	}
	return p
}

func (p slowFree60) fen() string {
	for side, white := range []bool{true, false} {
		if p.lineup(white) != "" {
			continue
		}
		p.runs[side] = 0
		for _, s := range p.grid.army(white) {
			if p.grid.at(s).kind() != 'P' {
				p.grid.marks[s.file][s.rank] = false
			}
		}
	}
	text := p.fenWith("["+inOrder(p.lineups, "KQRBNPkqrbnp")+"]", "-", "-")
	if p.runs != [2]int{} || p.promoted != "" {
		text += fmt.Sprintf(" %d/%d %s", p.runs[0], p.runs[1], cmp.Or(inOrder(p.promoted, "RBNrbn"), "-"))
	}
	return text
}

func (p *slowFree60) lineup(white bool) string {
	return inOrder(p.lineups, bySide(white, "KQRBNP", "kqrbnp"))
}

func (p *slowFree60) fartherRow(s spot) int { return bySide(2*s.rank < p.grid.ranks, 1, -1) }

func (p *slowFree60) goalRank(s spot) int { return bySide(p.grid.heading(s) > 0, p.grid.ranks-1, 0) }

func (p *slowFree60) place(piece glyph, s spot, heading int) {
	p.grid.put(s, piece)
	p.grid.marks[s.file][s.rank] = p.grid.heading(s) != heading
}

func (p *slowFree60) enter(piece glyph, s spot) {
	p.lineups = without(p.lineups, piece)
	heading := p.fartherRow(s)
	if 2*s.rank+1 == p.grid.ranks {
		heading = bySide(piece.ownedBy(true), 1, -1)
	}
	p.place(piece, s, heading)
	p.clock = 0
}

func (p *slowFree60) inCheck(white bool) bool {
	king, placed := p.grid.king(white)
	return placed && len(p.grid.attackers(king, !white)) > 0
}

// forfeits applies rule 8.
func (p slowFree60) forfeits() bool {
	army := p.grid.army(p.white)
	switch rule := p.keys["bareKing"]; {
	case len(army) != 1 || rule == "never":
		return false
	case p.lineup(p.white) == "" || rule == "always":
		return true
	case rule == "emptyLineup":
		return false
	}
	goal, seen := p.goalRank(army[0]), map[spot]bool{}
	p.grid.put(army[0], blank)
	for queue := army; len(queue) > 0; queue = queue[1:] {
		for _, to := range p.grid.attacks('K', queue[0], 0) {
			if seen[to] || len(p.grid.attackers(to, !p.white)) > 0 {
				continue
			}
			if to.rank == goal || p.grid.at(to) != blank {
				return false
			}
			seen[to], queue = true, append(queue, to)
		}
	}
	return true
}

func (p slowFree60) moves() map[string]slowPosition {
	if p.forfeits() {
		return nil
	}
	return p.movesWithoutForfeit()
}

func (p *slowFree60) movesWithoutForfeit() map[string]slowPosition {
	found := map[string]slowPosition{}
	if _, placed := p.grid.king(p.white); !placed {
		for _, s := range p.grid.holding(blank) {
			next := *p
			next.endTurn(true)
			next.enter(glyph('K').givenTo(p.white), s)
			if s.rank == bySide(p.white, 0, p.grid.ranks-1) && !next.inCheck(p.white) {
				next.addSummons(found, "K@"+s.String())
			}
		}
	}
	for _, from := range p.grid.army(p.white) {
		for _, to := range p.grid.destinations(p.grid.at(from).kind(), from, p.white, p.grid.heading(from)) {
			p.tryMove(found, from, to)
		}
		step := spot{0, p.grid.heading(from)}
		if one, two := from.plus(step), from.plus(step).plus(step); p.keys["doubleStep"] == "true" && p.grid.at(from).kind() == 'P' &&
			from.rank == bySide(step.rank > 0, 1, p.grid.ranks-2) && p.grid.at(one) == blank && p.grid.at(two) == blank {
			p.tryMove(found, from, two)
		}
	}
	return found
}

func (p *slowFree60) tryMove(found map[string]slowPosition, from, to spot) {
	piece, crosses, text := p.grid.at(from), to.rank == p.goalRank(from), from.String()+to.String()
	next := *p
	next.grid.put(from, blank)
	next.place(piece, to, p.grid.heading(from)*bySide(crosses, -1, 1))
	next.endTurn(p.grid.at(to) != blank)
	safe, homeward := !next.inCheck(p.white), to.rank == bySide(p.white, 0, p.grid.ranks-1)
	if crosses && piece.kind() == 'P' && p.lineup(p.white) == "" && (!homeward || p.keys["homewardPromotion"] != "false") {
		if safe {
			next.addPromotions(found, text, to)
		}
		return
	}
	plain, before := next, len(found)
	run := &next.runs[bySide(p.white, 0, 1)]
	if *run++; piece.kind() != 'R' {
		*run = 0
	}
	if crosses && *run <= 2 && p.lineup(p.white) != "" && (safe || p.keys["summonsParry"] == "true") && (!homeward || p.keys["homewardSummons"] != "false") {
		next.addSummons(found, text)
	}
	if safe && (len(found) == before || p.keys["mustSummon"] != "true") {
		found[text] = plain
	}
}

// addSummons completes the move that the side not to move has just made.
func (p *slowFree60) addSummons(found map[string]slowPosition, text string) {
	lineup := p.lineup(!p.white)
	king, _ := p.grid.king(!p.white)
	middle := bySide(p.grid.ranks == 5, []int{2}, []int{2, 3})
	for _, kind := range []glyph(slowLineup[len(slowLineup)-len(lineup)]) {
		for _, s := range p.grid.attacks('K', king, 0) {
			if includes(strings.ToUpper(lineup), kind) && p.grid.at(s) == blank && (!slices.Contains(middle, s.rank) || p.keys["middleSummons"] == "true") {
				next := *p
				if next.enter(kind.givenTo(!p.white), s); !next.inCheck(!p.white) {
					found[text+","+string(kind)+"@"+s.String()] = next
				}
			}
		}
	}
}

// addPromotions completes the move that the side not to move has just made.
func (p *slowFree60) addPromotions(found map[string]slowPosition, text string, s spot) {
	ours, theirs := bySide(p.white, "rbn", "RBN"), bySide(p.white, "RBN", "rbn")
	for _, choice := range []glyph(ours) {
		if includes(p.promoted, choice) {
			continue
		}
		next := *p
		next.place(choice, s, p.grid.heading(s))
		next.clock = 0
		if next.promoted += string(choice); inOrder(next.promoted, ours) == ours {
			next.promoted = inOrder(next.promoted, theirs)
		}
		found[text+string(choice.givenTo(false))] = next
	}
}

func (p slowFree60) verdict() slowVerdict {
	_, placed := p.grid.king(p.white)
	_, otherPlaced := p.grid.king(!p.white)
	v := slowVerdict{impossible: p.inCheck(!p.white) || placed && !otherPlaced, inCheck: p.inCheck(p.white), owesKing: !placed}
	v.mated = v.inCheck && len(p.movesWithoutForfeit()) == 0
	if p.forfeits() {
		v.loss = "forfeit"
	} else if p.keys["stalemate"] == "loss" && !v.inCheck && !v.impossible && len(p.moves()) == 0 {
		v.loss = "stalemate"
	}
	if p.keys.reaches("nMoveRule", p.clock/2, 50) {
		v.draw = "fifty-move"
	}
	return v
}
