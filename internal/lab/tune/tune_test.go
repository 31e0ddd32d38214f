package tune

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/lab/match"
	"conjure/movegen"
	"conjure/search/engine"
)

// releasedRun returns a run that release ea3221a has left unfinished, and the job that resumes it.
func releasedRun(t *testing.T) (*state, *Job) {
	t.Helper()
	text, err := os.ReadFile("../../testing/release/testdata/ea3221a/heaven.tune")
	require.NoError(t, err)
	var file struct{ State state }
	require.NoError(t, json.Unmarshal(text, &file))
	job := &Job{
		Conditions: match.Conditions{Rules: movegen.Heaven()}, Engine: match.Engine{Name: "conjure", Limits: match.Limits{Nodes: 100}},
		Adjudications: match.Adjudications{MaxPlies: 40}, Pairs: 20, Seed: 1, Rate: 0.005, Resume: true,
	}
	job.Tunables, err = Select(job.Rules, &job.Engine, nil)
	require.NoError(t, err)
	return &file.State, job
}

func TestAReleasedRunResumesToItsValuesWhateverTheDefaults(t *testing.T) {
	saved, job := releasedRun(t)
	for i := range job.Tunables {
		job.Tunables[i].Value++
		job.Tunables[i].Step++
	}
	job.Tunables = append(job.Tunables, engine.Tunable{Name: "Novelty", Max: 9, Step: 1})
	slices.Reverse(job.Tunables)

	require.NoError(t, job.adopt(saved))
	r := &run{Job: job, spsa: newSPSA(job.Tunables, job.Seed, job.Rate, job.Pairs)}
	require.NoError(t, r.replay(saved.Results))
	want, got := map[string]int{}, map[string]int{}
	for name, value := range saved.Values {
		want[match.WithPresentNames(name+"=")] = value
	}
	for _, tuned := range r.result() {
		got[tuned.Name+"="] = tuned.Value
	}
	assert.Equal(t, want, got)
}

func TestARunWithAnUnknownTunableIsRefused(t *testing.T) {
	saved, job := releasedRun(t)
	saved.Settings = strings.Replace(saved.Settings, "RazorMargin", "Luck", 1)
	assert.ErrorContains(t, job.adopt(saved), "there: Luck from 760 by 80")
}
