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

	"conjure/movegen"
	"conjure/movegen/pgn"
)

// maxGames is how many games of a file the page lists.
const maxGames = 10_000

// record is a game with what PGN adds to it.
type record struct {
	gameText
	Tags     []tagView `json:"tags,omitempty"`
	Comments []string  `json:"comments,omitempty"` // by the number of moves before them
	Result   string    `json:"result,omitempty"`   // empty leaves it to the rules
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

// fieldTags are the tags that a record holds in other fields.
var fieldTags = []string{"variant", "setup", "fen", "result"}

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
	for reader := pgn.NewReader(text, movegen.Chess()); ; {
		switch game, err := reader.Next(); {
		case errors.Is(err, io.EOF):
			return records, nil
		case err != nil:
			return records, err
		case game.Play.Ply() > maxPlies:
			return records, fmt.Errorf("game %d: %w", len(records)+1, errTooLong)
		case len(records) == maxGames:
			return records, fmt.Errorf("game %d: the board lists no more than %d games", maxGames+1, maxGames)
		default:
			records = append(records, newRecord(game))
		}
	}
}

func newRecord(game *pgn.Game) record {
	rules := game.Play.Rules()
	rec := record{gameText: gameText{rules.Name(), movegen.FormatFEN(rules, game.Play.Start()), []string{}}}
	for _, m := range game.Play.Moves() {
		rec.Moves = append(rec.Moves, movegen.FormatMove(rules, m))
	}
	for _, tag := range game.Tags {
		if !slices.Contains(fieldTags, strings.ToLower(tag.Name)) {
			rec.Tags = append(rec.Tags, tagView(tag))
		}
	}
	if len(game.Comments) > 0 {
		for ply := range len(rec.Moves) + 1 {
			rec.Comments = append(rec.Comments, game.Comments[ply])
		}
	}
	if result := game.Result(); result != "*" {
		rec.Result = result
	}
	return rec
}

func serveWritePGN(w http.ResponseWriter, _ *http.Request, rec record, play *movegen.Game) error {
	game := pgn.Game{Play: play}
	for _, tag := range rec.Tags {
		game.Tags = append(game.Tags, pgn.Tag(tag))
	}
	for ply, comment := range rec.Comments {
		game.AddComment(ply, comment)
	}
	game.SetTag("Result", rec.Result)
	game.SetTag("Date", cmp.Or(game.Tag("Date"), time.Now().Format("2006.01.02")))
	w.Header().Set("Content-Type", "application/x-chess-pgn; charset=utf-8")
	fmt.Fprint(w, game.String())
	return nil
}
