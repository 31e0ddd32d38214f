// Package release_test holds the program to its two promises: what was written
// against a release keeps working, and what was stored with one still opens.
package release_test

import (
	"bytes"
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

	"conjure/internal/base/notice"
	"conjure/internal/lab/match"
	"conjure/internal/learn/traindata"
	"conjure/internal/testing/inprocess"
	"conjure/internal/testing/testenv"
	"conjure/movegen"
	"conjure/movegen/epd"
)

func TestMain(m *testing.M) { testenv.Main(m) }

var releasedGames = []string{"chess", "creation", "chessfree60", "chessfree60-6x6", "heaven", "heaven-b"}

func releasedRules(t *testing.T) (all []movegen.Rules) {
	t.Helper()
	for _, name := range releasedGames {
		rules, err := movegen.Lookup(name)
		require.NoError(t, err)
		all = append(all, rules)
	}
	return all
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return content
}

// release is a released commit, and the folder of what it wrote.
type release string

const first, second release = "634a19e", "ea3221a"

func (r release) path(name string) string { return filepath.Join("testdata", string(r), name) }

func (r release) stored(t *testing.T, name string) []byte {
	t.Helper()
	return read(t, r.path(name))
}

// copyOf returns the path of a stored file's copy, which the program may change.
func (r release) copyOf(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, r.stored(t, name), 0o600))
	return path
}

// listData returns training data as the files *.data.txt have it.
func listData(t *testing.T, rules movegen.Rules, data []byte) string {
	t.Helper()
	reader, err := traindata.NewReader(bytes.NewReader(data))
	require.NoError(t, err)
	var text strings.Builder
	fmt.Fprintln(&text, reader.Header.Variant, reader.Header.Seed, reader.Header.Depth, reader.Header.Nodes)
	for {
		game, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return text.String()
		}
		require.NoError(t, err)
		if fmt.Fprint(&text, game.Index, game.Outcome); game.FEN != "" {
			fmt.Fprintf(&text, " %q", game.FEN)
		}
		for _, turn := range game.Turns {
			text.WriteString(" " + movegen.FormatMove(rules, turn.Move))
			if turn.Quiet {
				fmt.Fprintf(&text, "=%d", turn.Score)
			} else if turn.Searched {
				fmt.Fprintf(&text, "~%d", turn.Score)
			}
		}
		text.WriteString("\n")
	}
}

func TestTrainingDataOpensAndGrows(t *testing.T) {
	for _, rules := range releasedRules(t) {
		t.Run(rules.Name(), func(t *testing.T) {
			path, want := first.copyOf(t, rules.Name()+".data"), string(first.stored(t, rules.Name()+".data.txt"))
			assert.Equal(t, want, listData(t, rules, read(t, path)))

			inprocess.Conjure(t, "", "selfplay", "--variant", rules.Name(), "--games", "4", "--depth", "2", "--resume", path)
			added, kept := strings.CutPrefix(listData(t, rules, read(t, path)), want)
			assert.True(t, kept)
			assert.Regexp(t, `^3 [^\n]*\n$`, added)
		})
	}
}

func TestDataFromABookOrOfADerivedGameOpensAndGrows(t *testing.T) {
	for name, flags := range map[string][]string{
		"openings.data": {"--variant", "heaven", "--openings", second.path("book.epd")}, "five.data": {"--variant", five},
	} {
		rules, err := movegen.Lookup(flags[1])
		require.NoError(t, err)
		path, want := second.copyOf(t, name), string(second.stored(t, name+".txt"))
		assert.Equal(t, want, listData(t, rules, read(t, path)))

		inprocess.Conjure(t, "", append([]string{"selfplay", "--games", "4", "--depth", "2", "--resume", path}, flags...)...)
		assert.Regexp(t, `^3 [^\n]*\n$`, strings.TrimPrefix(listData(t, rules, read(t, path)), want))
	}
}

func TestBothLogsHoldTheirGames(t *testing.T) {
	logs := map[string]release{"five": second}
	for _, name := range releasedGames {
		logs[name] = first
	}
	for name, r := range logs {
		t.Run(name, func(t *testing.T) {
			lines := strings.Split(strings.TrimSpace(string(r.stored(t, name+".jsonl"))), "\n")
			for _, kind := range []string{".jsonl", ".pgn"} {
				var notices strings.Builder
				records, err := match.ReadLog(r.path(name+kind), notice.Sink{Out: &notices})
				require.NoError(t, err)
				assert.Empty(t, notices.String())
				require.Len(t, records, len(lines))
				for i, record := range records {
					got, err := json.Marshal(record)
					require.NoError(t, err)
					assert.JSONEq(t, lines[i], string(got), kind)
				}
			}
		})
	}
}

func TestAMatchGoesOnFromItsLogs(t *testing.T) {
	for _, rules := range releasedRules(t) {
		t.Run(rules.Name(), func(t *testing.T) {
			pgnLog, jsonLog := first.copyOf(t, rules.Name()+".pgn"), first.copyOf(t, rules.Name()+".jsonl")
			output, err := exec.CommandContext(t.Context(), testenv.Conjure(t), "match", "--variant", rules.Name(), "--max-plies", "60",
				"--engine", "name=Réti nodes=2000", "--engine", `name='the "other"' nodes=50`,
				"--games", "4", "--resume", "--pgn", pgnLog, "--json", jsonLog).CombinedOutput()
			require.NoError(t, err, string(output))
			for _, path := range []string{pgnLog, jsonLog} {
				assert.True(t, bytes.HasPrefix(read(t, path), first.stored(t, filepath.Base(path))), "%s was changed", path)
				records, err := match.ReadLog(path, notice.Sink{})
				require.NoError(t, err)
				assert.Len(t, records, 4)
			}
		})
	}
}

func TestOpeningBooksOpen(t *testing.T) {
	for _, rules := range releasedRules(t) {
		t.Run(rules.Name(), func(t *testing.T) {
			book := first.stored(t, rules.Name()+".epd")
			records, err := epd.Read(bytes.NewReader(book))
			require.NoError(t, err)
			var fens strings.Builder
			for _, record := range records {
				game, err := record.Game(rules)
				require.NoError(t, err)
				fmt.Fprintln(&fens, game.FEN())
			}
			assert.Equal(t, string(book), fens.String())
		})
	}
}
