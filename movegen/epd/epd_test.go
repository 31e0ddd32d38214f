package epd

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/movegen"
)

const kings = "8/8/8/8/8/k7/8/K7"

func op(code string, operands ...string) Operation {
	return Operation{code, append([]string{}, operands...)}
}

var lineCases = []struct {
	line, fen  string
	operations []Operation
}{
	{kings, kings, nil},
	{kings + " w - - 0 1 ;D1 1 ;D2 5", kings + " w - - 0 1", []Operation{op("d1", "1"), op("d2", "5")}},
	{kings + "\tw - -  0 1; d1\u00a01;; ", kings + " w - - 0 1", []Operation{op("d1", "1")}},
	{kings + " w - - D1 1", kings + " w - -", []Operation{op("d1", "1")}},
	{kings + " b bm Kb3 Ra1#; noop", kings + " b", []Operation{op("bm", "Kb3", "Ra1#"), op("noop")}},
	{kings + ` w - c6 id "a; #b \"c\""; c0 “d e” ""`, kings + " w - c6", []Operation{op("id", `a; #b "c"`), op("c0", "d e", "")}},
	{kings + " w - - hmvc 7; fmvn 30;", kings + " w - - 7 30", []Operation{op("hmvc", "7"), op("fmvn", "30")}},
	{kings + ` w ;D1 1 # a "remark`, kings + " w", []Operation{op("d1", "1")}},
	{`"` + kings + ` w" ;id "x"`, kings + " w", []Operation{op("id", "x")}},
	{`"` + kings + ` w ;id ""x"""`, kings + " w", []Operation{op("id", "x")}},
	{"k4/5/5/5/K3P [] w - - 0 9 1/0 Rb dm 2", "k4/5/5/5/K3P[] w - - 0 9 1/0 Rb", []Operation{op("dm", "2")}},
	{"k4/5/5/5/K3P[] w - - 0 9 1/0 bm e1e2", "k4/5/5/5/K3P[] w - - 0 9 1/0", []Operation{op("bm", "e1e2")}},
}

func TestLines(t *testing.T) {
	for _, c := range lineCases {
		records, err := Read(strings.NewReader(c.line))
		require.NoError(t, err, c.line)
		assert.Equal(t, []Record{{1, c.fen, c.operations}}, records, c.line)
	}
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "# title\n\n" + kings + " w id \"Réti\";\n; aside\n% aside\n// aside\n" + kings + " b\n"
	want := []Record{{3, kings + " w", []Operation{op("id", "Réti")}}, {7, kings + " b", nil}}
	for name, text := range map[string]string{
		"clean":           clean,
		"no last newline": strings.TrimSpace(clean),
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"NULs":            strings.ReplaceAll(clean, "\n", "\x00\n"),
		"DOS":             clean + "\x1a",
		"marks":           "\uFEFF" + strings.ReplaceAll(clean, "\n", "\n\uFEFF"),
		"UTF-16LE":        inUTF16("\uFEFF"+clean, binary.LittleEndian),
		"UTF-16BE":        inUTF16("\uFEFF"+clean, binary.BigEndian),
	} {
		records, err := Read(strings.NewReader(text))
		require.NoError(t, err, name)
		assert.Equal(t, want, records, name)
	}
}

func TestErrorsNameCauseAndLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                    "the file has no positions",
		"# only this\n":       "the file has no positions",
		"\nMy positions\n":    `line 2: expected a FEN, found "My"; a comment begins with #`,
		kings + ` w id "open`: "line 1: a quotation is not closed",
		kings + " w ;D1 1 ;5": `line 1: expected an opcode such as D1 or bm, found "5"`,
		"PK\x03\x04\x00":      `line 1: expected a FEN, found "PK??"; a comment begins with #`,
		"\n" + strings.Repeat("8/", maxLineBytes): "line 2: it is longer than 64 KiB",
	} {
		_, err := Read(strings.NewReader(text))
		assert.EqualError(t, err, want)
	}
}

func TestBytesThatAreNotUTF8AreMarked(t *testing.T) {
	records, err := Read(strings.NewReader(kings + " w id R\xe9ti"))
	require.NoError(t, err)
	assert.Equal(t, "R\uFFFDti", records[0].ID())
}

func TestRecordGame(t *testing.T) {
	records, err := Read(strings.NewReader(kings + " b id two kings\n8/8 w\n"))
	require.NoError(t, err)
	assert.Equal(t, "two kings", records[0].ID())
	game, err := records[0].Game(movegen.Chess())
	require.NoError(t, err)
	assert.Equal(t, kings+" b - - 0 1", game.FEN())

	_, err = records[1].Game(movegen.Chess())
	require.ErrorIs(t, err, movegen.ErrBadFEN)
	var fault *Error
	require.ErrorAs(t, err, &fault)
	assert.Equal(t, 2, fault.Line)
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "suite.epd"))
	require.NoError(t, err)
	defer file.Close()
	require.NoError(t, file.Truncate(maxFileBytes+1))
	_, err = Read(file)
	require.EqualError(t, err, "the file is larger than 256 MiB")
	offset, err := file.Seek(0, io.SeekCurrent)
	require.NoError(t, err)
	assert.Zero(t, offset)
}

func FuzzRead(f *testing.F) {
	for _, c := range lineCases {
		f.Add([]byte(c.line + "\r\n" + c.line))
	}
	f.Add([]byte(inUTF16("\uFEFF"+kings, binary.LittleEndian)))
	f.Fuzz(func(t *testing.T, data []byte) {
		records, err := Read(bytes.NewReader(data))
		require.NotEqual(t, err == nil, len(records) == 0, "either records or an error")
		last := 0
		for _, record := range records {
			require.Greater(t, record.Line, last)
			last = record.Line
			require.True(t, utf8.ValidString(record.FEN+record.ID()))
			require.NotContains(t, record.FEN+record.ID(), "\n")
			for _, operation := range record.Operations {
				require.NotEmpty(t, operation.Code)
			}
			if game, err := record.Game(movegen.Chess()); err == nil {
				again, err := Read(strings.NewReader(game.FEN()))
				require.NoError(t, err)
				require.Equal(t, game.FEN(), again[0].FEN)
			}
		}
	})
}
