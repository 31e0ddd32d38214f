package endgame

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"sync/atomic"

	"conjure/board"
)

//go:generate go test -run TestBitbasesAreWhatRetrogradeAnalysisFinds -timeout 30m -update

// BitbaseFile has the result of every position of three or four men, but for en passant and castling. It is a zip archive with a
// page for each ending and each square of the anchor. A page has two bits for each setting, by its index.
const BitbaseFile = "bitbases.zip"

// result is that of perfect play, for the mover. No win with so few men is too long for the fifty-move rule.
type result uint8

const (
	draw result = iota
	win
	loss
)

type page []byte

func (p page) at(index int) result { return result(p[index/4] >> (index % 4 * 2) & 3) }

// pages holds those that have been unpacked, by the kind of the first man, the second man, and the anchor. Each has 128 KiB at
// most, and unpacks in well under a millisecond.
var pages [8][16][64]atomic.Pointer[page]

var archive = sync.OnceValues(func() (*zip.Reader, error) {
	file, err := shippedBitbases()
	if err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(file), int64(len(file)))
})

// pageName returns a name such as "Rn-d1".
func (s *setting) pageName() string {
	return strings.TrimSuffix(string([]byte{s.men[0].Letter(), s.men[1].Letter()}), ".") + "-" + board.Orthodox().Name(s.anchor())
}

// result looks s up.
func (s setting) result() result {
	if s.standardize(); s.men[0] == board.NoPiece {
		return draw
	}
	slot := &pages[s.men[0].Kind()][s.men[1]][s.anchor()]
	if slot.Load() == nil {
		slot.Store(unpack(s.pageName()))
	}
	return slot.Load().at(s.index())
}

func unpack(name string) *page {
	var unpacked page
	files, err := archive()
	if err == nil {
		unpacked, err = fs.ReadFile(files, name)
	}
	if err != nil {
		panic(fmt.Sprintf("the built-in bitbase %s: %v", name, err)) // a fault of the build
	}
	return &unpacked
}
