package syzygy

import (
	"errors"
	"slices"

	"conjure/board"
)

var magics = [metrics]string{wdl: "\x71\xe8\x23\x5d", dtz: "\xd7\x66\x0c\xa5"}

var (
	errHeader = errors.New("its header makes no sense")
	errData   = errors.New("its data make no sense")
)

// table is the contents of a file. With pawns it has parts for each file of the leading pawn, from a to d. A WDL table has
// them for either side to move, unless its material is symmetric. A DTZ table has only the side that packs better.
type table struct {
	metric   metric
	material material // with the colours that the file gives the men
	parts    [4][2]part
}

// part is one array of values, with the way from a position to its index.
type part struct {
	flags    partFlags
	encoding encoding
	values   packedValues
	// distances translate the values of a DTZ table, if it has the flag for that. They are indexed by distanceList.
	distances [4][]byte
}

type partFlags uint8

// All but the last are for DTZ tables.
const (
	blackToMove partFlags = 1 << iota
	translated
	winsInPlies // and not in moves
	lossesInPlies
	wideDistances           // of 16 bits, and not 8
	constant      partFlags = 128
)

// parseTable reads the header of a file, whose name has given the material and the metric. The table refers to data.
func parseTable(data []byte, m material, kind metric) (*table, error) {
	c := &cursor{data: data[:max(len(data)-checksumSize, 0)]}
	if string(c.take(4)) != magics[kind] {
		return nil, errors.New("it does not begin as such a table does")
	}
	c.take(1) // flags, which follow from the material
	t := &table{metric: kind}
	parts, err := t.readEncodings(c, m)
	if err != nil {
		return nil, err
	}
	c.align(2)
	for _, p := range parts {
		p.flags = partFlags(c.number(1))
		if err := p.values.readCode(c, p.encoding.size, p.flags&constant != 0); err != nil {
			return nil, err
		}
	}
	if kind == dtz {
		for _, p := range parts {
			p.readDistances(c)
		}
		c.align(2)
	}
	for _, read := range [...]func(*packedValues, *cursor){(*packedValues).readMarks, (*packedValues).readCounts, (*packedValues).readBlocks} {
		for _, p := range parts {
			read(&p.values, c)
		}
	}
	if c.overrun {
		return nil, errShort
	}
	return t, nil
}

// readEncodings returns the parts that the table has, in the order of the file.
func (t *table) readEncodings(c *cursor, named material) (parts []*part, err error) {
	files, sides := 1, 1
	if named.sidesWithPawns() > 0 {
		files = len(t.parts)
	}
	if t.metric == wdl && !named.isSymmetric() {
		sides = 2
	}
	for file := range files {
		// Each byte has a nibble for either side to move.
		places, men := c.take(uint64(max(named.sidesWithPawns(), 1))), c.take(uint64(named.men()))
		if c.overrun {
			return nil, errShort
		}
		for side := range sides {
			p := &t.parts[file][side]
			m, ok := p.encoding.read(nibbles(places, side), nibbles(men, side), file)
			if parts == nil {
				t.material = m
			}
			if !ok || m != t.material || m != named && m != named.swapped() || p.encoding.men[0] != t.leader() && files > 1 {
				return nil, errHeader
			}
			parts = append(parts, p)
		}
	}
	return parts, nil
}

// leader returns the first man of the first part. With pawns it is a leading pawn.
func (t *table) leader() board.Piece { return t.parts[0][0].encoding.men[0] }

func nibbles(data []byte, which int) []int {
	list := make([]int, len(data))
	for i, b := range data {
		list[i] = int(b >> (4 * which) & 15)
	}
	return list
}

func (p *part) distanceSize() uint64 {
	if p.flags&wideDistances != 0 {
		return 2
	}
	return 1
}

func (p *part) readDistances(c *cursor) {
	if p.flags&translated == 0 {
		return
	}
	size := p.distanceSize()
	c.align(size)
	for i := range p.distances {
		p.distances[i] = c.take(c.number(size) * size)
	}
}

// lookUp returns the table's value for p, whose material is m: an [Outcome], or the plies to zeroing given p's outcome. stored is
// false if a DTZ table has only the other side to move.
func (t *table) lookUp(p *board.Position, m material, outcome Outcome) (value int, stored bool, err error) {
	v := view{p: p, swapsColors: m != t.material || m.isSymmetric() && p.SideToMove() == board.Black}
	file, side := 0, v.color(p.SideToMove())
	if m.sidesWithPawns() > 0 {
		file = v.leadingFile(t.leader())
	}
	part := &t.parts[file][side]
	if t.metric == dtz {
		part = &t.parts[file][0]
		if servesBoth := m.isSymmetric() && m.sidesWithPawns() == 0; !servesBoth && board.Color(part.flags&blackToMove) != side {
			return 0, false, nil
		}
	}
	value, ok := part.values.at(part.encoding.index(v))
	if t.metric == wdl {
		value += int(Loss)
		ok = ok && value <= int(Win)
	} else if ok {
		value, ok = part.plies(value, outcome)
	}
	if !ok {
		return 0, false, errData
	}
	return value, true, nil
}

// distanceList returns which of a part's lists of distances serves an outcome other than a draw.
func distanceList(outcome Outcome) int {
	return slices.Index([]Outcome{Win, Loss, CursedWin, BlessedLoss}, outcome)
}

// plies turns a value of a DTZ table into plies to zeroing.
func (p *part) plies(value int, outcome Outcome) (plies int, ok bool) {
	if p.flags&translated != 0 {
		c := cursor{data: p.distances[distanceList(outcome)]}
		c.take(uint64(value) * p.distanceSize())
		if value = int(c.number(p.distanceSize())); c.overrun {
			return 0, false
		}
	}
	switch {
	case outcome == Win && p.flags&winsInPlies != 0, outcome == Loss && p.flags&lossesInPlies != 0:
		return value + 1, true
	case outcome == Win, outcome == Loss:
		return 2*value + 1, true
	default:
		return 2*value + 1 + drawClock, true
	}
}
