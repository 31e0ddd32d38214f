package board

// Northbound returns the pieces that face Black's back row. The others face White's.
func (p *Position) Northbound() Bitboard { return p.byColor[White] ^ p.turned }

// Heading returns the side whose forward direction the piece on s follows: its owner, unless it is turned.
func (p *Position) Heading(s Square) Color { return Color(^p.Northbound()>>(s&63)) & 1 }
