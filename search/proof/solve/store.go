package solve

import (
	"math/bits"
	"strings"
	"sync"
	"sync/atomic"

	"conjure/eval"
	"conjure/internal/base/memory"
	"conjure/search/proof/internal/movetable"
)

// moveText is a move in protocol text, padded with zeros. It holds no pointer, so the garbage collector need not scan the
// wins.
type moveText [12]byte

func textOf(move string) (t moveText) {
	copy(t[:], move)
	return t
}

func (t moveText) String() string { return strings.TrimRight(string(t[:]), "\x00") }

// win is a proved position. It has a move if the winner is to move, and none if the defender is. It depends only on wins
// that were recorded before it, so there is no cycle among them.
type win struct {
	move   moveText
	length uint16 // in the winner's moves, counting the one that has just been made if it is the defender's turn
	clock  uint16 // the highest halfmove clock that it was proved with
}

func (w win) isDefenders() bool { return w.move == moveText{} }

// store holds the proved and the open positions, which all threads share.
type store struct {
	nodes       atomic.Uint64
	memoryLimit memory.Bytes

	lock sync.RWMutex
	wins map[movetable.Key]win
	open map[movetable.Key]*openNode
}

func newStore(memoryLimit memory.Bytes) *store {
	return &store{memoryLimit: memoryLimit, wins: map[movetable.Key]win{}, open: map[movetable.Key]*openNode{}}
}

func (s *store) win(key movetable.Key) (win, bool) {
	s.lock.RLock()
	defer s.lock.RUnlock()
	w, found := s.wins[key]
	return w, found
}

// record stores a win, and returns the one that now stands for the position. An earlier move is never replaced, since other
// wins may depend on it.
func (s *store) record(key movetable.Key, w win) win {
	s.lock.Lock()
	defer s.lock.Unlock()
	if earlier, found := s.wins[key]; found && (earlier.move != w.move || earlier.clock >= w.clock) {
		return earlier
	}
	s.wins[key] = w
	delete(s.open, key)
	return w
}

// openNode returns the open node of a position, and creates it if there is none.
func (s *store) openNode(key movetable.Key) *openNode {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.open[key] == nil {
		s.open[key] = new(openNode)
	}
	return s.open[key]
}

func (s *store) peek(key movetable.Key) *openNode {
	s.lock.RLock()
	defer s.lock.RUnlock()
	return s.open[key]
}

func (s *store) isBusy(key movetable.Key) bool {
	p := s.peek(key)
	return p != nil && p.visitors.Load() > 0
}

// fits reports whether the store is within its memory limit. If it is not, it first drops the open nodes that are cheap to
// recreate.
func (s *store) fits() bool {
	const bytesPerWin, bytesPerOpenNode = 100, 400 // allowing for garbage, and for a checkpoint being written
	size := func() memory.Bytes { return memory.Bytes(len(s.wins)*bytesPerWin + len(s.open)*bytesPerOpenNode) }
	s.lock.Lock()
	defer s.lock.Unlock()
	if size() <= s.memoryLimit {
		return true
	}
	for key, p := range s.open {
		if c := p.choice.Load(); p.visitors.Load() == 0 && (c == nil || c.budget <= baseBudget) {
			delete(s.open, key)
		}
	}
	return size() <= s.memoryLimit/10*9
}

// adopt imports wins from a file. Of two for a position it keeps the shorter, so lengths still fall along every line.
func (s *store) adopt(t *movetable.Table) {
	s.lock.Lock()
	defer s.lock.Unlock()
	for e := range t.All() {
		if own, found := s.wins[e.Key]; !found || e.Number < own.length {
			s.wins[e.Key] = win{move: textOf(e.Move), length: e.Number}
			delete(s.open, e.Key)
		}
	}
}

// In a checkpoint, a choice's 16-bit number holds, from the lowest bit: the binary logarithm of its budget, its score
// divided by scoreStep, and whether it is provisional.
const budgetBits, scoreStep, provisionalBit = 6, 32, 1 << 15

// tables returns the wins and the choices.
func (s *store) tables() []*movetable.Table {
	s.lock.RLock()
	wins, choices, texts := make([]movetable.Entry, 0, len(s.wins)), []movetable.Entry(nil), map[moveText]string{}
	for key, w := range s.wins {
		if _, known := texts[w.move]; !known {
			texts[w.move] = w.move.String()
		}
		wins = append(wins, movetable.Entry{Key: key, Move: texts[w.move], Number: w.length})
	}
	for key, p := range s.open {
		if c := p.choice.Load(); c != nil {
			number := uint16(c.score/scoreStep)<<budgetBits | uint16(bits.Len64(c.budget)-1)
			if c.provisional {
				number |= provisionalBit
			}
			choices = append(choices, movetable.Entry{Key: key, Move: c.text, Number: number})
		}
	}
	s.lock.RUnlock()
	return []*movetable.Table{movetable.New(wins), movetable.New(choices)}
}

// reopen imports the choices from a checkpoint.
func (s *store) reopen(t *movetable.Table) {
	for e := range t.All() {
		if _, won := s.win(e.Key); !won {
			budget, score := uint64(1)<<(e.Number%(1<<budgetBits)), eval.Score(e.Number&^provisionalBit>>budgetBits)*scoreStep
			s.openNode(e.Key).adopt(&choice{text: e.Move, budget: min(budget, maxBudget), score: score, provisional: e.Number&provisionalBit != 0})
		}
	}
}
