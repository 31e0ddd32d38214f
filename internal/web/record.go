package web

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"conjure/board"
	"conjure/movegen"
	"conjure/movegen/pgn"
)

// maxGames is how many games of a file the page lists.
const maxGames = 10_000

// record is a game with what PGN adds to it.
type record struct {
	gameText
	Tags     []tagView `json:"tags,omitempty"`
	Comments []string  `json:"comments,omitempty"` // indexed by the number of moves before the comment
	Result   string    `json:"result,omitempty"`   // if it is empty, the rules decide
}

type tagView struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// collection is the games of a file, up to any that cannot be read.
type collection struct {
	Games   []record `json:"games"`
	Problem string   `json:"problem,omitempty"`
}

const pgnType = "application/x-chess-pgn; charset=utf-8"

// plainTags returns a game's tags, except those that have fields of their own.
func plainTags(game *pgn.Game) []tagView {
	tags := []tagView{}
	for name, value := range game.Tags() {
		if !slices.Contains([]string{"variant", "variantdefinition", "setup", "fen", "result"}, strings.ToLower(name)) {
			tags = append(tags, tagView{name, value})
		}
	}
	return tags
}

func serveReadPGN(w http.ResponseWriter, r *http.Request) error {
	body, err := readBody(w, r, maxPGNBytes)
	if err != nil {
		return err
	}
	games, err := readRecords(bytes.NewReader(body))
	if len(games) == 0 {
		return cmp.Or(err, errors.New("there is no game in that file"))
	}
	answer := collection{Games: games}
	if err != nil {
		answer.Problem = sentence(fmt.Errorf("%w; the games before it are open", err))
	}
	writeJSON(w, answer)
	return nil
}

// readRecords returns the games that come before any error.
func readRecords(text io.Reader) (records []record, err error) {
	for game, err := range pgn.Read(text, movegen.Chess()) {
		if err != nil {
			return records, err
		}
		switch rec := newRecord(game); {
		case len(rec.Moves) > maxPlies:
			return records, fmt.Errorf("game %d: %w", len(records)+1, errTooLong)
		case len(records) == maxGames:
			return records, fmt.Errorf("game %d: the board lists no more than %d games", maxGames+1, maxGames)
		default:
			records = append(records, rec)
		}
	}
	return records, nil
}

func newRecord(game *pgn.Game) record {
	rules, root := game.Rules(), game.Root()
	rec := record{gameText: gameText{Variant: movegen.Definition(rules), FEN: movegen.FormatFEN(rules, root.Position()), Moves: []string{}}, Tags: plainTags(game)}
	comments := []string{root.Comment()}
	for n := range game.MainLine() {
		rec.Moves, comments = append(rec.Moves, movegen.FormatMove(rules, n.Move())), append(comments, n.Comment())
		rec.NullMoves = rec.NullMoves || n.IsNull()
	}
	if cmp.Or(comments...) != "" {
		rec.Comments = comments
	}
	if result := game.Result(); result != "*" {
		rec.Result = result
	}
	return rec
}

func serveWritePGN(w http.ResponseWriter, _ *http.Request, rec record) error {
	parts, err := rec.replayParts()
	if err != nil {
		return err
	}
	game := pgn.NewGame(parts[0])
	end := game.End()
	for _, part := range parts[1:] {
		for _, m := range slices.Insert(part.Moves(), 0, board.Pass) {
			end, _ = end.Add(m) // it has been replayed
		}
	}
	for _, tag := range rec.Tags {
		game.SetTag(tag.Name, tag.Value)
	}
	nodes := slices.AppendSeq([]*pgn.Node{game.Root()}, game.MainLine())
	for ply := range min(len(nodes), len(rec.Comments)) {
		nodes[ply].SetComment(rec.Comments[ply])
	}
	game.SetTag("Result", rec.Result)
	game.SetTag("Date", cmp.Or(game.Tag("Date"), time.Now().Format("2006.01.02")))
	w.Header().Set("Content-Type", pgnType)
	fmt.Fprint(w, game.String())
	return nil
}
