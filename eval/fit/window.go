package fit

import (
	"math/rand/v2"
	"slices"

	"conjure/board"
	"conjure/eval/internal/nnue"
	"conjure/internal/base/memory"
)

// exampleRef locates an example: the number of its chunk in the high bits, and its offset there in the low ones.
type exampleRef uint32

const (
	// A chunk is what one thread unpacks at a time. Its positions have fewer than 256 features each, so an offset fits
	// offsetBits.
	offsetBits     = 27
	chunkPositions = 1 << 18
	// windowChunks bounds a window to about 8 million positions, of 90 to 160 bytes each.
	windowChunks = 1 << (32 - offsetBits)
)

type chunk struct {
	words []nnue.Feature
	refs  []exampleRef // each example, as many times as it is trained on
}

// window is a shuffle buffer of unpacked positions. If all the data fits, it is unpacked once. If not, each epoch shuffles
// the runs, and unpacks one window of them at a time.
type window struct {
	data     *Data
	inputs   nnue.Inputs // those of the model, which may be fewer than the data's
	runs     []run
	repeats  bool // common positions count more than once
	chunkCap int  // in positions
	chunks   []chunk
	whole    bool // it holds all the runs
	order    []exampleRef
}

func (w *window) at(p exampleRef) example { return w.chunks[p>>offsetBits].words[p&(1<<offsetBits-1):] }

// pass calls visit with the examples of each window in turn, until that returns an error. They are in random order, unless
// random is nil.
func (w *window) pass(threads int, random *rand.Rand, visit func([]exampleRef) error) error {
	runs := w.runs
	_, over := w.cut(runs)
	fits := len(over) == 0 // in the runs' own order; another order may pack the chunks differently
	if !fits && random != nil {
		runs = slices.Clone(runs)
		shuffle(random, runs)
	}
	for len(runs) > 0 {
		parts, rest := w.cut(runs)
		if !w.whole {
			if w.unpack(threads, parts); w.data.failure() != nil {
				return w.data.failure()
			}
			w.whole = fits
		}
		runs, w.order = rest, w.order[:0]
		for _, s := range w.chunks[:len(parts)] {
			w.order = append(w.order, s.refs...)
		}
		if random != nil {
			shuffle(random, w.order)
		}
		if err := visit(w.order); err != nil {
			return err
		}
	}
	return nil
}

// cut returns the runs for each chunk of one window, and those that are left over.
func (w *window) cut(runs []run) (parts [][]run, rest []run) {
	for len(runs) > 0 && len(parts) < windowChunks {
		n := 0
		for positions := 0; n < len(runs) && positions < w.chunkCap; n++ {
			positions += int(runs[n].length)
		}
		parts, runs = append(parts, runs[:n]), runs[n:]
	}
	return parts, runs
}

func (w *window) unpack(threads int, parts [][]run) {
	w.chunks = append(w.chunks, make([]chunk, max(len(parts)-len(w.chunks), 0))...)
	inParallel(threads, len(parts), func(_, first, end int) {
		for i := first; i < end; i++ {
			w.fill(i, parts[i])
		}
	})
}

func (w *window) fill(number int, runs []run) {
	words, refs := w.chunks[number].words[:0], w.chunks[number].refs[:0]
	if words == nil {
		words = memory.OnHugePages[nnue.Feature](w.data.wordsFor(positionsIn(runs)))[:0]
	}
	var p board.Position
	for s, begins := range w.data.samplesOf(runs) {
		if begins {
			p = board.Position{}
		}
		s.apply(&p)
		first := len(words)
		words = appendExample(words, w.inputs, &p, s.target())
		for n := 0; n == 0 || w.repeats && n < s.copies(); n++ {
			refs = append(refs, exampleRef(number)<<offsetBits|exampleRef(first))
		}
	}
	w.chunks[number] = chunk{words, refs}
}

// size returns about how much memory the window will take.
func (w *window) size() memory.Bytes {
	const bytesPerWord, bytesPerRef = 2, 4
	positions := min(positionsIn(w.runs), windowChunks*w.chunkCap)
	return memory.Bytes(w.data.wordsFor(positions))*bytesPerWord + memory.Bytes(positions)*3*bytesPerRef
}

func shuffle[T any](random *rand.Rand, list []T) {
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}
