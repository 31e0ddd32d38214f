package selfplay

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/board"
	"conjure/eval"
	"conjure/internal/base/notice"
	"conjure/internal/lab/openings"
	"conjure/internal/learn/traindata"
	"conjure/movegen"
	"conjure/search/engine"
)

func smallJob(t *testing.T, variant string) Job {
	t.Helper()
	return Job{
		Header: traindata.Header{Variant: variant, Seed: 5, Depth: 2, Nodes: 500},
		Games:  12,
		Path:   filepath.Join(t.TempDir(), "games.data"), Threads: 1, Progress: func(Totals) {},
	}
}

// play runs a job and returns the games of its file by index.
func play(t *testing.T, job Job) map[uint64]traindata.Game {
	t.Helper()
	totals, err := Run(t.Context(), job)
	require.NoError(t, err)
	file, err := os.Open(job.Path)
	require.NoError(t, err)
	defer file.Close()
	r, err := traindata.NewReader(file)
	require.NoError(t, err)
	games := map[uint64]traindata.Game{}
	for g, err := r.Next(); !errors.Is(err, io.EOF); g, err = r.Next() {
		require.NoError(t, err)
		require.NotContains(t, games, g.Index)
		games[g.Index] = g
	}
	require.Len(t, games, totals.Games)
	return games
}

func TestGamesAreLegalVariedAndQuiet(t *testing.T) {
	for _, v := range engine.Variants() {
		rules, seen, total := v.Rules(), map[board.Key]bool{}, 0
		for _, g := range play(t, smallJob(t, v.Name())) {
			require.NoError(t, g.Replay(rules, movegen.NewGame(rules).Start(), func(p *board.Position, ply int) {
				require.False(t, rules.Assess(p).Has(movegen.Threatened))
				require.Equal(t, board.NoKind, p.Captured(g.Turns[ply].Move))
				seen[p.Key()] = true
				total++
			}))
		}
		assert.Greater(t, total, 30, v.Name())
		assert.Greater(t, len(seen), total*3/4, v.Name())
	}
}

func TestThreadsShardsAndInterruptionsChangeNoGame(t *testing.T) {
	want := play(t, smallJob(t, "heaven"))

	merged := map[uint64]traindata.Game{}
	for _, part := range []string{"1/2", "2/2"} {
		job := smallJob(t, "heaven")
		job.Threads = 3
		require.NoError(t, job.Shard.UnmarshalText([]byte(part)))
		games := play(t, job)
		assert.Len(t, games, len(want)/2)
		maps.Copy(merged, games)
	}
	assert.Equal(t, want, merged)

	job := smallJob(t, "heaven")
	ctx, interrupt := context.WithCancel(t.Context())
	job.Progress = func(totals Totals) {
		if totals.Games == 5 {
			interrupt()
		}
	}
	_, err := Run(ctx, job)
	require.ErrorIs(t, err, context.Canceled)
	_, err = Run(t.Context(), job)
	require.ErrorIs(t, err, fs.ErrExist)
	info, err := os.Stat(job.Path)
	require.NoError(t, err)
	require.NoError(t, os.Truncate(job.Path, info.Size()-3)) // as a kill leaves it
	job.Resume = true
	assert.Equal(t, want, play(t, job))

	job.Header.Seed++
	_, err = Run(t.Context(), job)
	assert.ErrorContains(t, err, "other settings\n  there: seed 5\n  here:  seed 6")
}

func TestAnotherNetworkIsRefused(t *testing.T) {
	job := smallJob(t, "heaven")
	job.Network = traindata.NoNetwork
	games := play(t, job)

	job.Resume = true
	assert.Equal(t, games, play(t, job))
	job.Network = ""
	_, err := Run(t.Context(), job)
	assert.ErrorContains(t, err, "there: network none\n  here:  network "+eval.BuiltInNetwork(movegen.Heaven()).Digest())
}

func TestOnlyTheBuiltInNetworkGoesOnFromThatOfARelease(t *testing.T) {
	const released = "7d4b43326234"
	job := smallJob(t, "heaven")
	header := job.Header
	header.Network = released
	out, err := traindata.Create(job.Path, header)
	require.NoError(t, err)
	require.NoError(t, out.Close())

	job.Resume, job.Network = true, traindata.NoNetwork
	_, err = Run(t.Context(), job)
	require.ErrorContains(t, err, "there: network "+released)
	job.Network = ""
	assert.Len(t, play(t, job), job.Games)
}

func TestGamesBeginFromABook(t *testing.T) {
	fens := []string{"4k3/pppp4/8/8/8/8/4PPPP/4K3 b - - 3 40", "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1"}
	job, path := smallJob(t, "chess"), filepath.Join(t.TempDir(), "book.epd")
	require.NoError(t, os.WriteFile(path, []byte(strings.Join(fens, "\n")), 0o600))
	var err error
	job.Book, err = openings.ReadBook(path, movegen.Chess(), openings.Uncut, notice.Sink{})
	require.NoError(t, err)
	for index, g := range play(t, job) {
		assert.Equal(t, fens[index%2], g.FEN)
		assert.NotEmpty(t, g.Turns)
		require.NoError(t, g.Replay(movegen.Chess(), new(board.Position), func(*board.Position, int) {}))
	}
	job.Resume, job.Games = true, 14
	assert.Len(t, play(t, job), 14)
	job.Book = nil
	_, err = Run(t.Context(), job)
	assert.ErrorContains(t, err, "there: openings")
}

func TestSomeGamesBeginFromEndingsAndWithUnequalArmies(t *testing.T) {
	job := smallJob(t, "chess")
	job.Games, job.Header.Depth = 60, 1
	var endings, unequal, orthodox int
	for _, g := range play(t, job) {
		if g.FEN == "" {
			orthodox++
			continue
		}
		p, err := movegen.ParseFEN(movegen.Chess(), g.FEN)
		require.NoError(t, err)
		if p.Occupied().Count() <= maxEndingMen {
			endings++
		} else if p.ByColor(board.White).Count() != p.ByColor(board.Black).Count() {
			unequal++
		}
	}
	assert.Positive(t, endings)
	assert.Positive(t, unequal)
	assert.Greater(t, orthodox, job.Games/2)
}

func TestAFileOfVersion1GetsNoThinnedGame(t *testing.T) {
	job := smallJob(t, "chessfree60")
	w, err := traindata.Create(job.Path, job.Header)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	job.Resume, job.Games = true, 40
	for _, g := range play(t, job) {
		assert.Empty(t, g.FEN)
	}
}

func TestMostGamesBeginNearToLevel(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs hundreds of games")
	}
	job := smallJob(t, "heaven")
	job.Games = 300
	var games, positions [2]int // of the others, and of the wild ones
	for index, g := range play(t, job) {
		sort := 1 - min(index%unfilteredEvery, 1)
		games[sort], positions[sort] = games[sort]+1, positions[sort]+g.Positions()
	}
	assert.Greater(t, float64(positions[0])/float64(games[0]), 1.3*float64(positions[1])/float64(games[1]), "they last longer")
}
