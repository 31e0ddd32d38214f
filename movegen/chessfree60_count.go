package movegen

import "conjure/board"

// free60Replies counts the replies to the moves of one position.
type free60Replies struct {
	sketch
	north board.Bitboard // the northbound pieces, of those whose facing matters

	// No move changes the rest.
	g                                *board.Geometry
	p                                *board.Position
	king                             board.Square // the replier's
	neighbours, entries, goal        board.Bitboard
	summons, rookSummons, promotions int // how many kinds a crossing may choose from
}

// CountTwoPlies implements [Rules].
func (r *free60Rules) CountTwoPlies(p *board.Position, buffer *MoveBuffer) (leaves int) {
	var c free60Replies
	ready := c.prepare(r, p)
	for _, m := range r.Generate(p, All, buffer) {
		replies, plain := 0, false
		if ready {
			c.play(r, m)
			replies, plain = c.count(r)
		}
		if !plain {
			var next board.Position
			r.Play(&next, p, m)
			replies = r.Count(&next)
		}
		leaves += replies
	}
	return leaves
}

// prepare reports whether the replier has set up, and if so readies c for p.
func (c *free60Replies) prepare(r *free60Rules, p *board.Position) bool {
	them := p.SideToMove().Other()
	if c.king = kingSquare(p, them); c.king == board.NoSquare {
		return false
	}
	c.g, c.p = r.geometry(), p
	c.neighbours, c.entries, c.goal = c.g.KingAttacks(c.king), r.gatesBeside(c.g, c.king, 0), r.goalRow(Northbound(p), c.king)
	if c.summons = board.Bitboard(NextSummons(p, them)).Count(); c.summons == 0 {
		c.promotions = board.Bitboard(powerKinds &^ p.Promotions(them)).Count()
	} else if p.RookRun(them) < maxRookRun {
		c.rookSummons = c.summons
	}
	return true
}

func (c *free60Replies) play(r *free60Rules, m board.Move) {
	to, north := m.To().Bitboard(), Northbound(c.p)
	c.draw(c.p, m.From().Bitboard(), to, arriving(c.p, m))
	north = north&^to | north>>m.From()&1<<m.To()
	if m.Summon() != board.NoKind {
		summoned := m.SummonSquare().Bitboard()
		c.moving[m.Summon()&7] |= summoned
		c.movers |= summoned
		north = north&^summoned | summoned&r.halves[board.White]
	}
	c.north = north&^r.backRows[board.Black] | r.backRows[board.White]
}

// count returns the number of replies, unless a piece is pinned.
func (c *free60Replies) count(r *free60Rules) (n int, plain bool) {
	g, king := c.g, c.king.Bitboard()
	occupied := (c.movers | c.repliers) &^ king
	diagonal, straight := c.moving[board.Bishop]|c.moving[board.Queen], c.moving[board.Rook]|c.moving[board.Queen]
	safe := g.Squares() &^ (facingAttacks(c.moving[board.Pawn], c.north) | kingSteps(c.moving[board.King]) |
		knightAttacks(g, c.moving[board.Knight]) | bishopAttacks(g, diagonal, occupied) | rookAttacks(g, straight, occupied))
	if c.repliers == king && (c.summons == 0 || isFencedIn(c.neighbours, safe, c.goal|c.movers)) {
		return 0, true
	}
	steps := c.neighbours & safe &^ c.repliers
	n = steps.Count()
	for crossings := steps & c.goal; crossings != 0; crossings = crossings.Rest() {
		n += c.summons * r.gatesBeside(g, crossings.First(), occupied).Count()
	}

	targets := g.Squares() &^ c.repliers
	if king&^safe|g.RookRays(c.king)&straight|g.BishopRays(c.king)&diagonal != 0 {
		var safety kingSafety
		leapers := leapersAttacking(g, c.king, c.north, c.moving[board.Pawn], c.moving[board.Knight])
		if safety.examine(g, c.king, leapers, straight, diagonal, c.movers, occupied); safety.pinned() != 0 {
			return 0, false
		}
		targets &= safety.answers
	}
	for rest := c.repliers &^ king; rest != 0; rest = rest.Rest() {
		n += c.countPiece(r, rest.First(), targets)
	}
	return n, true
}

// countPiece counts the moves to targets of a piece that is neither pinned nor the king.
func (c *free60Replies) countPiece(r *free60Rules, from board.Square, targets board.Bitboard) int {
	piece, occupied, goal := from.Bitboard(), c.movers|c.repliers, r.goalRow(c.north, from)
	summons := c.summons
	switch c.p.At(from).Kind() {
	case board.Pawn:
		targets &= stepsAhead(piece, c.north)&^occupied | facingAttacks(piece, c.north)&c.movers
		if summons == 0 && targets&goal != 0 {
			return c.promotions * targets.Count()
		}
	case board.Knight:
		targets &= c.g.KnightAttacks(from)
	case board.Bishop:
		targets &= c.g.BishopAttacks(from, occupied)
	case board.Rook:
		targets, summons = targets&c.g.RookAttacks(from, occupied), c.rookSummons
	default:
		targets &= c.g.BishopAttacks(from, occupied) | c.g.RookAttacks(from, occupied)
	}
	n := targets.Count()
	for crossings := targets & goal; crossings != 0; crossings = crossings.Rest() {
		n += summons * (c.entries &^ (occupied&^piece | crossings&-crossings)).Count()
	}
	return n
}
