package release_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/eval"
	"conjure/internal/testing/inprocess"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/movegen/epd"
)

// trainedNetwork is one that a release has left, in files whose names begin with a prefix.
type trainedNetwork struct {
	release
	prefix, variant string
	// flags are those of its training, if it has a checkpoint.
	flags string
}

var trainedNetworks = []trainedNetwork{
	{first, "", "chessfree60", "--hidden 64 --epochs 20"},
	{first, "creation-", "creation", "--hidden 64 --epochs 20"},
	{second, "", "chessfree60", "--hidden 64 --king-buckets 2 --output-buckets 2 --epochs 20"},
	{second, "creation-", "creation", ""},
	{second, "heaven-", "heaven-b", ""},
}

// assertJudgesAsReleased compares a network with the scores that the release found with its own.
func (n trainedNetwork) assertJudgesAsReleased(t *testing.T, file []byte) {
	t.Helper()
	rules, err := movegen.Lookup(n.variant)
	require.NoError(t, err)
	network, err := eval.ReadNetwork(rules, bytes.NewReader(file))
	require.NoError(t, err)
	records, err := epd.Read(bytes.NewReader(n.stored(t, n.prefix+"trained.epd")))
	require.NoError(t, err)
	require.NotEmpty(t, records)
	for _, record := range records {
		game, err := record.Game(rules)
		require.NoError(t, err)
		want, _ := record.Operands("ce")
		assert.Equal(t, want, []string{fmt.Sprintf("%d", network.Evaluator(rules).Evaluate(game.Position(), 0))}, record.FEN)
	}
}

func TestANetworkJudgesAsItDid(t *testing.T) {
	for _, n := range trainedNetworks {
		n.assertJudgesAsReleased(t, n.stored(t, n.prefix+"trained.nnue"))
	}
}

func TestACheckpointGivesItsNetwork(t *testing.T) {
	for _, n := range trainedNetworks {
		if n.flags == "" {
			continue
		}
		packed, err := gzip.NewReader(bytes.NewReader(n.stored(t, n.prefix+"trained.nnue.checkpoint.gz")))
		require.NoError(t, err)
		checkpoint, err := io.ReadAll(packed)
		require.NoError(t, err)
		output := filepath.Join(t.TempDir(), "trained.nnue")
		require.NoError(t, os.WriteFile(output+".checkpoint", checkpoint, 0o600))

		report := inprocess.Conjure(t, "", append(strings.Fields("train --resume "+n.flags), "--output", output, n.path(n.prefix+"training.data"))...)
		assert.NotContains(t, report, "loss", "no epoch is repeated")
		n.assertJudgesAsReleased(t, read(t, output))
	}
}

// program returns the executable with a command line, for the commands that start it again as their engines.
func program(t *testing.T, line, path string) *exec.Cmd {
	t.Helper()
	return exec.CommandContext(t.Context(), testenv.Conjure(t), append(strings.Fields(line), path)...)
}

func TestLearningGoesOnInItsFolder(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, errors.Join(os.CopyFS(folder, os.DirFS(second.path("learn"))), os.Mkdir(filepath.Join(folder, "shards"), 0o777)))
	output, err := program(t, "learn --variant chessfree60 --hidden 64 --games 300 --nodes 40 --epochs 3 --gate-games 12 --gate-nodes 60",
		folder).Output()
	require.NoError(t, err)
	assert.Regexp(t, `^generation 1: 300 games, 4044 positions; -154 Elo \(-392 to -8\) in 12 games against generation 0: dropped.*\ngeneration 2: `,
		string(output))
	assert.Contains(t, string(read(t, filepath.Join(folder, "learn.json"))), "generation-001.data 43658; generation-002.data")
}

func TestTuningGoesOnFromItsResults(t *testing.T) {
	results := func(file []byte) string {
		var saved struct{ State struct{ Results string } }
		require.NoError(t, json.Unmarshal(file, &saved))
		return saved.State.Results
	}
	path, before := second.copyOf(t, "heaven.tune"), results(second.stored(t, "heaven.tune"))
	output, err := program(t, "tune --variant heaven --nodes 100 --games 40 --max-plies 40 --resume", path).CombinedOutput()
	require.NoError(t, err, string(output))
	after := results(read(t, path))
	assert.Len(t, after, 20)
	assert.True(t, len(before) > 0 && len(before) < len(after) && strings.HasPrefix(after, before), "%s became %s", before, after)
}
