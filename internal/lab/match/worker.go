package match

import "slices"

// worker plays one game or searches one position at a time. It has its own process of each engine.
type worker struct{ players []*player }

// newWorkers returns as many workers as may be busy at once. They start no process until it is needed.
func newWorkers(conditions *Conditions, engines []Engine) (workers []*worker) {
	for number := range conditions.Concurrency {
		w := new(worker)
		for i := range engines {
			w.players = append(w.players, &player{Engine: &engines[i], conditions: conditions, worker: number + 1})
		}
		workers = append(workers, w)
	}
	return workers
}

// keepOnly stops all but the given engines, so that idle ones hold no memory.
func (w *worker) keepOnly(engines ...int) {
	for i, p := range w.players {
		if !slices.Contains(engines, i) {
			p.stop()
		}
	}
}

func (w *worker) stop() { w.keepOnly() }
