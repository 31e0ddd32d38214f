package fit

import (
	"math/rand/v2"
	"slices"

	"conjure/board"
	"conjure/eval/internal/nnue"
	"conjure/internal/base/memory"
)

// place is the number of an example's shelf, and then its offset there.
type place uint32

const (
	// A shelf is what one thread unpacks at a time. Its positions have fewer than 256 features each.
	offsetBits     = 27
	shelfPositions = 1 << 18
	// windowShelves bounds a window to about 8 million positions, of 90 to 160 bytes.
	windowShelves = 1 << (32 - offsetBits)
)

type shelf struct {
	words  []nnue.Feature
	places []place // of each example, as often as it is learnt
}

// window holds as many unpacked positions as memory should. If that is all of them, they
// are unpacked once. If not, each epoch deals the runs out among windows anew.
type window struct {
	data     *Data
	runs     []run
	repeats  bool // common positions count more than once
	shelfCap int  // in positions
	shelves  []shelf
	whole    bool // it holds all the runs
	order    []place
}

func (w *window) at(p place) example { return w.shelves[p>>offsetBits].words[p&(1<<offsetBits-1):] }

// pass calls learn with the places of every window in turn, until that returns an
// error. They are in random order, unless random is nil.
func (w *window) pass(threads int, random *rand.Rand, learn func([]place) error) error {
	runs := w.runs
	_, over := w.cut(runs)
	fits := len(over) == 0 // in their own order; shuffled, they may fill the shelves otherwise
	if !fits && random != nil {
		runs = slices.Clone(runs)
		shuffle(random, runs)
	}
	for len(runs) > 0 {
		parts, rest := w.cut(runs)
		if !w.whole {
			w.unpack(threads, parts)
			w.whole = fits
		}
		runs, w.order = rest, w.order[:0]
		for _, s := range w.shelves[:len(parts)] {
			w.order = append(w.order, s.places...)
		}
		if random != nil {
			shuffle(random, w.order)
		}
		if err := learn(w.order); err != nil {
			return err
		}
	}
	return nil
}

// cut returns the runs for each shelf of a window, and those that are left over.
func (w *window) cut(runs []run) (parts [][]run, rest []run) {
	for len(runs) > 0 && len(parts) < windowShelves {
		n := 0
		for positions := 0; n < len(runs) && positions < w.shelfCap; n++ {
			positions += int(runs[n].length)
		}
		parts, runs = append(parts, runs[:n]), runs[n:]
	}
	return parts, runs
}

func (w *window) unpack(threads int, parts [][]run) {
	w.shelves = append(w.shelves, make([]shelf, max(len(parts)-len(w.shelves), 0))...)
	inParallel(threads, len(parts), func(_, first, end int) {
		for i := first; i < end; i++ {
			w.fill(i, parts[i])
		}
	})
}

func (w *window) fill(number int, runs []run) {
	words, places := w.shelves[number].words[:0], w.shelves[number].places[:0]
	if words == nil {
		words = make([]nnue.Feature, 0, w.data.wordsFor(positionsIn(runs)))
	}
	var p board.Position
	for s, begins := range w.data.samplesOf(runs) {
		if begins {
			p = board.Position{}
		}
		s.apply(&p)
		first := len(words)
		words = appendExample(words, w.data.inputs, &p, s.share())
		for n := 0; n == 0 || w.repeats && n < s.copies(); n++ {
			places = append(places, place(number)<<offsetBits|place(first))
		}
	}
	w.shelves[number] = shelf{words, places}
}

// size returns about how much memory the window will take.
func (w *window) size() memory.Bytes {
	const bytesPerWord, bytesPerPlace = 2, 4
	positions := min(positionsIn(w.runs), windowShelves*w.shelfCap)
	return memory.Bytes(w.data.wordsFor(positions))*bytesPerWord + memory.Bytes(positions)*3*bytesPerPlace
}

func shuffle[T any](random *rand.Rand, list []T) {
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}
