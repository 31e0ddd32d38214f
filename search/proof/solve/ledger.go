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

// moveText is a move in protocol text, padded with zeros. It holds no pointer, which spares the collector.
type moveText [12]byte

func textOf(move string) (t moveText) {
	copy(t[:], move)
	return t
}

func (t moveText) String() string { return strings.TrimRight(string(t[:]), "\x00") }

// win is a proved position: one with the winner to move, or, without a move, one with the defender to move.
// It rests only on wins that were recorded before it, so there is no cycle among them.
type win struct {
	move   moveText
	length uint16 // in the winner's moves, counting the one that has just been made if it is the defender's turn
	clock  uint16 // the highest halfmove clock that it was proved with
}

func (w win) isDefenders() bool { return w.move == moveText{} }

// ledger is what all the threads know.
type ledger struct {
	nodes atomic.Uint64
	room  memory.Bytes

	lock sync.RWMutex
	wins map[movetable.Key]win
	open map[movetable.Key]*problem
}

func newLedger(room memory.Bytes) *ledger {
	return &ledger{room: room, wins: map[movetable.Key]win{}, open: map[movetable.Key]*problem{}}
}

func (l *ledger) win(key movetable.Key) (win, bool) {
	l.lock.RLock()
	defer l.lock.RUnlock()
	w, found := l.wins[key]
	return w, found
}

// record returns the position's win. An earlier one stays, since others may rest on it.
func (l *ledger) record(key movetable.Key, w win) win {
	l.lock.Lock()
	defer l.lock.Unlock()
	if earlier, found := l.wins[key]; found && (earlier.move != w.move || earlier.clock >= w.clock) {
		return earlier
	}
	l.wins[key] = w
	delete(l.open, key)
	return w
}

// problem returns the open problem of a position, which is new if need be.
func (l *ledger) problem(key movetable.Key) *problem {
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.open[key] == nil {
		l.open[key] = new(problem)
	}
	return l.open[key]
}

func (l *ledger) peek(key movetable.Key) *problem {
	l.lock.RLock()
	defer l.lock.RUnlock()
	return l.open[key]
}

func (l *ledger) isBusy(key movetable.Key) bool {
	p := l.peek(key)
	return p != nil && p.visitors.Load() > 0
}

// fits reports whether the ledger is within its room, if need be without the problems that are cheap to take up again.
func (l *ledger) fits() bool {
	const bytesPerWin, bytesPerProblem = 100, 400 // with garbage, and a checkpoint
	size := func() memory.Bytes { return memory.Bytes(len(l.wins)*bytesPerWin + len(l.open)*bytesPerProblem) }
	l.lock.Lock()
	defer l.lock.Unlock()
	if size() <= l.room {
		return true
	}
	for key, p := range l.open {
		if c := p.choice.Load(); p.visitors.Load() == 0 && (c == nil || c.thought <= firstThought) {
			delete(l.open, key)
		}
	}
	return size() <= l.room/10*9
}

// adopt takes in wins from a file. Of two for a position it keeps the shorter, so lengths still fall along every line.
func (l *ledger) adopt(t *movetable.Table) {
	l.lock.Lock()
	defer l.lock.Unlock()
	for e := range t.All() {
		if own, found := l.wins[e.Key]; !found || e.Number < own.length {
			l.wins[e.Key] = win{move: textOf(e.Move), length: e.Number}
			delete(l.open, e.Key)
		}
	}
}

// In a file, a choice's number holds the binary logarithm of its thought, above that its score in coarse steps, and at the top its haste.
const thoughtBits, scoreStep, hastyBit = 6, 32, 1 << 15

// tables returns the wins and the choices.
func (l *ledger) tables() []*movetable.Table {
	l.lock.RLock()
	wins, choices, texts := make([]movetable.Entry, 0, len(l.wins)), []movetable.Entry(nil), map[moveText]string{}
	for key, w := range l.wins {
		if _, known := texts[w.move]; !known {
			texts[w.move] = w.move.String()
		}
		wins = append(wins, movetable.Entry{Key: key, Move: texts[w.move], Number: w.length})
	}
	for key, p := range l.open {
		if c := p.choice.Load(); c != nil {
			number := uint16(c.score/scoreStep)<<thoughtBits | uint16(bits.Len64(c.thought)-1)
			if c.hasty {
				number |= hastyBit
			}
			choices = append(choices, movetable.Entry{Key: key, Move: c.text, Number: number})
		}
	}
	l.lock.RUnlock()
	return []*movetable.Table{movetable.New(wins), movetable.New(choices)}
}

// reopen takes in the choices from a file.
func (l *ledger) reopen(t *movetable.Table) {
	for e := range t.All() {
		if _, won := l.win(e.Key); !won {
			thought, score := uint64(1)<<(e.Number%(1<<thoughtBits)), eval.Score(e.Number&^hastyBit>>thoughtBits)*scoreStep
			l.problem(e.Key).adopt(&choice{text: e.Move, thought: min(thought, mostThought), score: score, hasty: e.Number&hastyBit != 0})
		}
	}
}
