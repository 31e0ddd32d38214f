package tune

import (
	"context"
	"fmt"
	"slices"

	"conjure/internal/lab/match"
	"conjure/internal/lab/openings"
	"conjure/movegen"
)

// trial is a pair of games between two settings of the tunables.
type trial struct {
	number  int
	sides   [2][]int
	opening *movegen.Game

	halfPoints int // of the first side
	err        error
}

// Opening implements [match.Openings].
func (t trial) Opening(int) *movegen.Game { return t.opening }

// String implements [match.Openings].
func (t trial) String() string { return fmt.Sprint("trial ", t.number) }

func (job *Job) openings() match.Openings {
	return openings.NewGenerator(job.Rules, job.Seed, openings.DefaultPlies)
}

var sideNames = [2]string{"first", "second"}

func (job *Job) newMatch(t trial) *match.Match {
	m := &match.Match{Conditions: job.Conditions, Games: 2, Openings: t, Adjudications: job.Adjudications}
	m.Concurrency = 1
	for side, values := range t.sides {
		e, tunables := job.Engine, slices.Clone(job.Tunables)
		for i, value := range values {
			tunables[i].Value = value
		}
		// Of two values for a parameter, the later counts.
		e.Name, e.Options = sideNames[side], append(slices.Clip(e.Options), match.Setting{Name: match.TuningOption, Value: ownTuning(&e) + " " + optionFor(tunables)})
		m.Engines = append(m.Engines, e)
	}
	return m
}

// play returns the trial with its result. A crash says nothing of strength, and ends the run.
func (job *Job) play(ctx context.Context, t trial) trial {
	t.err = job.newMatch(t).Play(ctx, nil, func(r *match.Record) (stop bool, err error) {
		switch {
		case r.Reason == match.Crash || r.Reason == match.IllegalMove:
			return true, fmt.Errorf("pair %d: %s", t.number+1, r)
		case r.Result == match.Draw:
			t.halfPoints++
		case (r.Result == match.WhiteWins) == (r.White == sideNames[0]):
			t.halfPoints += 2
		}
		return false, nil
	})
	return t
}
