package match

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"conjure/internal/base/memory"
)

// checkMemory refuses to play so many games at once if the two largest engines would not fit in memory that many times.
func checkMemory(engines []Engine, concurrency int) error {
	var sizes []memory.Bytes
	for i := range engines {
		sizes = append(sizes, engines[i].size())
	}
	slices.Sort(sizes)
	var need memory.Bytes
	for _, size := range sizes[max(len(sizes)-2, 0):] {
		need += size * memory.Bytes(concurrency)
	}
	if err := memory.CheckMachine(need); err != nil {
		return fmt.Errorf("the engines, at a concurrency of %d: %w", concurrency, err)
	}
	// Each engine has one of our threads waiting on it.
	if err := memory.CheckThreads(concurrency * min(len(engines), 2)); err != nil {
		return fmt.Errorf("a concurrency of %d: %w", concurrency, err)
	}
	return nil
}

// size estimates the least memory that an engine takes: its hash table and a small program.
func (e *Engine) size() memory.Bytes {
	const program, usualHash = 8, 16 // MiB
	hash := uint64(usualHash)
	for _, option := range e.Options {
		if n, err := strconv.ParseUint(option.Value, 10, 28); err == nil && strings.EqualFold(option.Name, "Hash") {
			hash = n
		}
	}
	return memory.Bytes(program+hash) * memory.MiB
}
