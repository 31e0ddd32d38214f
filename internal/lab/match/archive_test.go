package match

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/base/durable"
	"conjure/internal/base/notice"
	"conjure/movegen"
)

func sampleRecord(game int) *Record {
	return &Record{
		Game: game, Round: (game + 1) / 2, Variant: "chess", White: `é "a"`, Black: "b", Result: Draw, Reason: MoveLimit, Detail: "x",
		FEN: movegen.Chess().StartFEN(), Moves: []string{"e2e4", "e7e5"}, Comments: []string{"book", "+0.10/2 0.001s"},
		Date: "2001-02-03", TimeControl: "1+0.01", Match: "m", Setup: "s",
	}
}

func encoded(tb testing.TB, f format, games ...int) (data []byte) {
	tb.Helper()
	for _, game := range games {
		text, err := f.encode(sampleRecord(game))
		require.NoError(tb, err)
		data = append(data, text...)
	}
	return data
}

func writeFile(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestALogCutAtAnyByteKeepsItsWholeGames(t *testing.T) {
	for _, f := range []format{jsonFormat, pgnFormat} {
		data, one := encoded(t, f, 1, 2), len(encoded(t, f, 1))
		for cut := range len(data) + 1 {
			for _, zeros := range []int{0, 3} {
				torn := slices.Concat(data[:cut], make([]byte, zeros))
				records, err := f.read(f.intact(torn), "log", notice.Sink{})
				require.NoError(t, err, "%q", torn)
				require.Len(t, records, (cut+len(f.ending))/one, "%q", torn)
			}
		}
	}
}

func TestResumeMendsEachFileFromTheOther(t *testing.T) {
	wholeJSON, wholePGN := encoded(t, jsonFormat, 1, 2), encoded(t, pgnFormat, 1, 2)
	for _, lost := range [][2]int{{0, 0}, {1, 1}, {0, 2}, {40, 0}, {0, 40}, {len(wholeJSON), 0}, {0, len(wholePGN)}} {
		jsonPath, pgnPath := writeFile(t, "j", wholeJSON[:len(wholeJSON)-lost[0]]), writeFile(t, "p", wholePGN[:len(wholePGN)-lost[1]])
		a, err := OpenArchive(ArchiveConfig{JSON: jsonPath, PGN: pgnPath, Settings: "m", Setup: "s", Resume: true})
		require.NoError(t, err)
		assert.Equal(t, []*Record{sampleRecord(1), sampleRecord(2)}, a.Played())
		require.NoError(t, a.Add(sampleRecord(3)))
		assert.Equal(t, string(encoded(t, jsonFormat, 1, 2, 3)), contents(t, jsonPath), lost)
		assert.Equal(t, string(encoded(t, pgnFormat, 1, 2, 3)), contents(t, pgnPath), lost)
		require.NoError(t, a.Close())
	}
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	game := string(encoded(t, jsonFormat, 1))
	for _, c := range []struct {
		text, settings string
		resume         bool
		want           string
	}{
		{game, "m", false, "add --resume"},
		{game + game[:9], "other", true, "another match\n  there: m\n  here:  other"},
		{game, "m", true, "another match\n  there: s\n  here:  t"},
		{"\xFF\xFE{\x00", "m", true, "UTF-16"},
		{"my notes", "m", true, "line 1 is not a game"},
		{`{"my": "notes"}`, "m", true, "line 1 is not a game"},
		{game[:30] + "\n" + game, "m", true, "line 1 is not a game"},
	} {
		path := writeFile(t, "log", []byte(c.text))
		_, err := OpenArchive(ArchiveConfig{JSON: path, Settings: c.settings, Setup: "t", Resume: c.resume})
		assert.ErrorContains(t, err, c.want)
		assert.Equal(t, c.text, contents(t, path))
	}
	const unfinished = "[Event \"Club night\"]\n\n1. e4"
	path := writeFile(t, "mine.pgn", []byte(unfinished))
	_, err := OpenArchive(ArchiveConfig{PGN: path, Resume: true, Notices: notice.Sink{SkipBad: true}})
	assert.ErrorContains(t, err, "cannot resume")
	assert.Equal(t, unfinished, contents(t, path))
}

func TestTwoMatchesCannotShareAFile(t *testing.T) {
	path := writeFile(t, "log", nil)
	a, err := OpenArchive(ArchiveConfig{JSON: path})
	require.NoError(t, err)
	defer a.Close()
	_, err = OpenArchive(ArchiveConfig{JSON: path, Resume: true})
	assert.ErrorIs(t, err, durable.ErrInUse)
}

func TestReadLog(t *testing.T) {
	for name, f := range map[string]format{"a.jsonl": jsonFormat, "a.pgn": pgnFormat} {
		saved := append([]byte("\uFEFF\n"), bytes.ReplaceAll(encoded(t, f, 1, 2), []byte("\n"), []byte("\r\n"))...)
		var notices strings.Builder
		records, err := ReadLog(writeFile(t, name, saved[:len(saved)-20]), notice.Sink{Out: &notices})
		require.NoError(t, err)
		assert.Contains(t, notices.String(), "cut short")
		assert.Equal(t, []*Record{sampleRecord(1)}, records)
	}
}

func TestALogThatJQHasRewritten(t *testing.T) {
	want := []*Record{sampleRecord(1), sampleRecord(2)}
	array, err := json.MarshalIndent(want, "", "  ")
	require.NoError(t, err)
	records, err := ReadLog(writeFile(t, "a.json", array), notice.Sink{})
	require.NoError(t, err)
	assert.Equal(t, want, records)

	var notices strings.Builder
	records, err = ReadLog(writeFile(t, "a.json", bytes.Replace(array, []byte(`"reason"`), []byte("?"), 1)), notice.Sink{Out: &notices, SkipBad: true})
	require.NoError(t, err)
	assert.Equal(t, want[1:], records)
	assert.Regexp(t, `^Skipped: .*line 2 is not a game.*\n$`, notices.String())
}

func TestAnyNameReadsBack(t *testing.T) {
	letters := []string{"“", "”", `"`, "]", "[", `\`, " ", "x", "1-0", "*", "?", "{", "\n", "\uFEFF", "\u200B", "\xFF", "\u00A0", "%"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		engines := []Engine{{}}
		for range 1 + random.IntN(6) {
			engines[0].Name += letters[random.IntN(len(letters))]
		}
		require.NoError(t, Complete(engines, Limits{}))
		want := sampleRecord(1)
		want.White, want.Match = engines[0].Name, "m "+engines[0].Name
		for _, f := range []format{jsonFormat, pgnFormat} {
			text, err := f.encode(want)
			require.NoError(t, err)
			got, err := f.read(f.intact(text), "log", notice.Sink{})
			require.NoError(t, err, "%s", text)
			require.Equal(t, []*Record{want}, got)
		}
	}
}

func FuzzReadLog(f *testing.F) {
	f.Add(encoded(f, jsonFormat, 1, 2))
	f.Add(encoded(f, pgnFormat, 1, 2))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, format := range []format{jsonFormat, pgnFormat} {
			records, _ := format.read(format.intact(data), "log", notice.Sink{SkipBad: true})
			tally, repeats := Merge(records, nil)
			assert.Len(t, records, tally.Games()+repeats)
			assert.NotEmpty(t, tally.Report().String())
		}
	})
}
