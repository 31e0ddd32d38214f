package conformance

// slowHeaven is a position of Heaven.
type slowHeaven struct {
	slowBoard
	hands       string
	enemiesLend bool
}

func slowGoalfield(white bool) spot { return spot{3, bySide(white, 0, 8)} }

func (p slowHeaven) fen() string { return p.fenWith("["+inOrder(p.hands, "KRBNPkrbnp")+"]", "-", "-") }

// beaten returns why a side has lost, whoever is to move, or "".
func (p *slowHeaven) beaten(white bool) string {
	switch _, hasKing := p.grid.king(white); {
	case p.grid.at(slowGoalfield(white)).ownedBy(!white):
		return "goal"
	case !hasKing && p.keys["kingCapture"] == "win":
		return "king-capture"
	default:
		return ""
	}
}

func (p slowHeaven) moves() map[string]slowPosition {
	if p.beaten(p.white) != "" {
		return nil
	}
	found := p.boardMoves()
	for _, piece := range []glyph(p.hands) {
		for _, to := range p.grid.holding(blank) {
			if piece.ownedBy(p.white) && to != slowGoalfield(!p.white) && (to != slowGoalfield(p.white) || p.keys["ownGoalDrops"] == "true") {
				found[string(piece.kind())+"@"+to.String()] = p.drop(piece, to)
			}
		}
	}
	if len(found) == 0 && p.keys["stuck"] == "" {
		p.endTurn(false)
		found["0000"] = p
	}
	return found
}

func (p slowHeaven) boardMoves() map[string]slowPosition {
	found := map[string]slowPosition{}
	for _, from := range p.grid.army(p.white) {
		lenders := p.grid.attackers(from, p.white)
		if p.enemiesLend {
			lenders = append(lenders, p.grid.attackers(from, !p.white)...)
		}
		for _, lender := range lenders {
			heading := bySide(p.keys["pawnDirection"] == "lender", p.grid.heading(lender), p.grid.heading(from))
			for _, to := range p.grid.destinations(p.grid.at(lender).kind(), from, p.white, heading) {
				if to != slowGoalfield(p.white) || p.keys["ownGoalMoves"] != "false" {
					found[from.String()+to.String()] = p.move(from, to)
				}
			}
		}
	}
	return found
}

func (p slowHeaven) move(from, to spot) slowHeaven {
	victim := p.grid.at(to)
	if victim != blank && (victim.kind() != 'K' || p.keys["kingCapture"] != "gone") {
		p.hands += string(victim.givenTo(p.white))
	}
	p.grid.put(to, p.grid.at(from))
	p.grid.put(from, blank)
	p.endTurn(victim != blank)
	return p
}

func (p slowHeaven) drop(piece glyph, to spot) slowHeaven {
	p.hands = without(p.hands, piece)
	p.grid.put(to, piece)
	p.endTurn(true)
	return p
}

func (p slowHeaven) verdict() slowVerdict {
	v := slowVerdict{impossible: p.beaten(!p.white) != "", loss: p.beaten(p.white)}
	if v.loss == "" && p.keys["stuck"] == "loss" && len(p.moves()) == 0 {
		v.loss = "stalemate"
	}
	if p.keys.reaches("nMoveRule", p.clock/2, 0) {
		v.draw = "fifty-move"
	}
	return v
}
