package solving

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/internal/base/durable"
	"conjure/internal/base/parallel"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/search/proof/solve"
)

func TestPlanningShowsProgressAndWritesNoCheckpoint(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var half parallel.Shard
	require.NoError(t, half.UnmarshalText([]byte("1/2")))
	job := Job{
		Settings: solve.Settings{Memory: 16, Reach: 4}, Shard: half, Output: filepath.Join(t.TempDir(), "half.proof"),
		Rules: testenv.Game("heaven-b"), Roots: []board.Position{*movegen.NewGame(testenv.Game("heaven-b")).Position()},
		Progress: func(solve.Status) { interrupt() },
	}
	_, err := Run(ctx, job)
	require.ErrorIs(t, err, context.Canceled)
	assert.NoFileExists(t, durable.CheckpointPath(job.Output))
}
