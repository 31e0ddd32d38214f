package board

// Put places a piece on the empty square s.
func (p *Position) Put(piece Piece, s Square) {
	p.toggle(piece, s)
	p.mailbox[s&63] = piece
}

// Remove empties the occupied square s and returns what stood there.
func (p *Position) Remove(s Square) Piece {
	piece := p.mailbox[s&63]
	p.toggle(piece, s)
	p.mailbox[s&63] = NoPiece
	return piece
}

func (p *Position) toggle(piece Piece, s Square) {
	bit := Bitboard(1) << (s & 63)
	p.byKind[piece&7] ^= bit
	p.byColor[piece>>3&1] ^= bit
	p.toggleKey(keys.piece[piece&15][s&63], keys.partMask[piece&15])
}

func (p *Position) toggleKey(key, partMask Key) {
	p.key ^= key
	p.partKeys ^= key & partMask
}

// EndTurn hands the move to the other side, clears the en-passant square and
// advances the counters. A turn that made progress resets the halfmove clock.
func (p *Position) EndTurn(progress bool) {
	p.key ^= keys.blackToMove ^ keys.enPassant[p.enPassant&63]
	p.enPassant = 0
	p.movesPlayed += int32(p.side)
	p.side ^= 1
	p.halfmoveClock++
	if progress {
		p.halfmoveClock = 0
	}
}

// SetSideToMove gives the turn to c and changes nothing else.
func (p *Position) SetSideToMove(c Color) {
	if c != p.side {
		p.side ^= 1
		p.key ^= keys.blackToMove
	}
}

// SetCounters sets the halfmove clock and the move number. Each is held to 2^30,
// which leaves it room to grow within 32 bits.
func (p *Position) SetCounters(halfmoveClock, moveNumber int) {
	const most = 1 << 30
	p.halfmoveClock, p.movesPlayed = int32(min(max(halfmoveClock, 0), most)), int32(min(max(moveNumber, 1), most)-1)
}

// SetCastling replaces the castling rights.
func (p *Position) SetCastling(rights CastlingRights) {
	p.key ^= keys.castling[p.castling&15] ^ keys.castling[rights&15]
	p.castling = rights
}

// SetEnPassant replaces the en-passant square, which may be [NoSquare].
func (p *Position) SetEnPassant(s Square) {
	p.key ^= keys.enPassant[p.enPassant&63] ^ keys.enPassant[s&63]
	p.enPassant = s & 63
}

// SetReserve replaces the homes of the uncreated pieces.
func (p *Position) SetReserve(homes Bitboard) {
	for changed := p.reserve ^ homes; changed != 0; changed &= changed - 1 {
		p.toggleKey(keys.reserve[changed.First()&63], offboardMask)
	}
	p.reserve = homes
}

// SetTurned replaces the set of pieces that face their own back row.
func (p *Position) SetTurned(turned Bitboard) {
	for changed := p.turned ^ turned; changed != 0; changed &= changed - 1 {
		p.key ^= keys.turned[changed.First()&63]
	}
	p.turned = turned
}

// AddToHand changes by delta the number of such pieces in their owner's hand,
// which must keep between 0 and 15 pieces in all.
func (p *Position) AddToHand(piece Piece, delta int) {
	hand, shift := &p.hands[piece>>3&1], piece&7*4
	before := keys.hand[piece&15][*hand>>shift&15]
	*hand += uint32(delta) << shift
	p.toggleKey(before^keys.hand[piece&15][*hand>>shift&15], offboardMask)
}

// SetRookRun sets c's run of rook summons, 0 to 2.
func (p *Position) SetRookRun(c Color, run int) {
	p.key ^= keys.rookRun[c&1][p.rookRuns[c&1]&3] ^ keys.rookRun[c&1][run&3]
	p.rookRuns[c&1] = uint8(run)
}

// SetPromotions replaces c's present set of promotions, a subset of knight,
// bishop and rook.
func (p *Position) SetPromotions(c Color, chosen KindSet) {
	p.key ^= keys.promotions[c&1][p.promotions[c&1]>>Knight&15] ^ keys.promotions[c&1][chosen>>Knight&15]
	p.promotions[c&1] = chosen
}
