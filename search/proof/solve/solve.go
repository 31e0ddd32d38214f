// Package solve proves forced wins, and writes the proofs that package proof checks.
//
// It works depth first through an AND/OR tree. Where the winner moves, the engine chooses one move, aiming for a small
// proof. Where the defender moves, every legal reply must be answered. The search that chooses a move has a budget of nodes
// in proportion to the expected size of the proof. Whenever proving the move has cost many times that budget, the move is
// chosen again with four times the budget. So effort goes where a better move would save the most.
package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/base/memory"
	"conjure/internal/base/phrase"
	"conjure/movegen"
	"conjure/search/proof/internal/movetable"
)

// The ways in which solving fails, beside the end of its context.
var (
	ErrNoWin       = errors.New("there is no forced win")
	ErrMemoryLimit = errors.New("the memory limit is reached")
	ErrNodeLimit   = errors.New("the node limit is reached")
	// ErrStalled says that the longest search finds no move worth proving, and that retrograde analysis cannot settle the
	// position.
	ErrStalled = errors.New("the engine sees no way to win, and cannot show that there is none")
)

// Settings say how to solve.
type Settings struct {
	// Threads is at least 1. With one, the same calls give the same proof.
	Threads int
	// Memory is about the most that the solver takes, in MiB, and at least 16 for each thread.
	Memory int
	// Reach is from 1 to 8. Wins by threats in so many moves are left out of the proof,
	// which makes it smaller and slower to check.
	Reach int
	// Nodes, unless it is 0, bounds the work of one [Solver.Solve].
	Nodes uint64
	// Network guides the solver. If it is nil, the variant's own evaluation does.
	Network *eval.Network
}

// Solver proves that positions are won for the side to move. [Solver.Status] and
// [Solver.Checkpoint] may be called at any time; its other methods are not safe for concurrent use.
type Solver struct {
	rules    movegen.Rules
	settings Settings
	roots    []board.Position
	parts    []board.Position // the positions that Plan has left to be proved
	*store
	censusLock sync.Mutex // held during a census, since there is memory for only one at a time
}

// New returns a solver of one position or more, which share a proof. The game's earlier positions play no part.
func New(rules movegen.Rules, roots []board.Position, settings Settings) (*Solver, error) {
	const leastMemory = 16
	settings.Threads = max(settings.Threads, 1)
	switch {
	case len(roots) == 0:
		return nil, errors.New("there is no position to solve")
	case settings.Reach < 1 || settings.Reach > movetable.MaxReach:
		return nil, fmt.Errorf("the reach is %d; expected 1 to %d", settings.Reach, movetable.MaxReach)
	case settings.Memory/settings.Threads < leastMemory:
		return nil, fmt.Errorf("%d threads need at least %d MiB", settings.Threads, settings.Threads*leastMemory)
	case settings.Network != nil && settings.Network.Evaluator(rules) == nil:
		return nil, fmt.Errorf("the network is not for %s", rules.Name())
	}
	memoryLimit := memory.Bytes(settings.Memory) * memory.MiB
	return &Solver{rules: rules, settings: settings, roots: slices.Clone(roots), store: newStore(memoryLimit / 2)}, memory.Check(memoryLimit)
}

func (s *Solver) newEvaluator() eval.Evaluator {
	if s.settings.Network != nil {
		return s.settings.Network.Evaluator(s.rules)
	}
	if network := eval.BuiltInNetwork(s.rules); network != nil {
		return network.Evaluator(s.rules)
	}
	return eval.Handcrafted(s.rules)
}

// Solve works until it has a proof, and returns its file. After an error other than [ErrNoWin] it can go on.
func (s *Solver) Solve(ctx context.Context) ([]byte, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	finished := errors.New("finished")
	workers := make([]*worker, s.settings.Threads)
	var threads sync.WaitGroup
	for i := range workers {
		workers[i] = s.newWorker(ctx, stop)
	}
	for _, w := range workers {
		threads.Go(func() { stop(cmp.Or(w.proveRoots(), finished)) })
	}
	threads.Wait()
	if err := context.Cause(ctx); !errors.Is(err, finished) {
		return nil, err
	}
	return workers[0].extract(), nil
}

// Merge imports the results in a proof or a checkpoint of the same game. The file may be about another position, as a
// shard's is.
func (s *Solver) Merge(in io.Reader) error {
	file, err := movetable.ReadEither(in)
	if err != nil {
		return err
	}
	return s.merge(file)
}

// Resume is [Solver.Merge] for a checkpoint that this solver's own is to replace. It refuses the
// work on any other position, after which the solver must not be used.
func (s *Solver) Resume(in io.Reader) error {
	file, err := movetable.Checkpoint.Read(in)
	if err == nil {
		err = s.merge(file)
	}
	if err != nil {
		return err
	}
	for _, saved := range file.Roots {
		if !slices.ContainsFunc(s.roots, func(root board.Position) bool { return root.Key() == saved.Key() }) {
			difference := phrase.Difference(movegen.FormatFEN(s.rules, &saved), movegen.FormatFEN(s.rules, &s.roots[0]))
			return fmt.Errorf("it is the work on another position%s", difference)
		}
	}
	return nil
}

func (s *Solver) merge(file *movetable.File) error {
	switch {
	case movegen.Definition(file.Rules) != movegen.Definition(s.rules):
		return fmt.Errorf("it is of %s, not of %s", movegen.Definition(file.Rules), movegen.Definition(s.rules))
	case file.Reach > s.settings.Reach:
		return fmt.Errorf("it needs a reach of at least %d, not %d", file.Reach, s.settings.Reach)
	}
	s.adopt(file.Tables[0])
	for _, choices := range file.Tables[1:] {
		s.reopen(choices)
	}
	return nil
}

// Checkpoint returns what has been proved and chosen so far.
func (s *Solver) Checkpoint() []byte {
	return movetable.Checkpoint.Encode(&movetable.File{Rules: s.rules, Reach: s.settings.Reach, Roots: s.roots, Tables: s.tables()})
}
