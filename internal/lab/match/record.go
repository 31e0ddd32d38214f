package match

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"conjure/board"
	"conjure/internal/base/phrase"
	"conjure/movegen"
	"conjure/movegen/pgn"
)

// Reason is why a game ended: a [movegen.Reason], or one of the referee's.
type Reason string

// The referee's reasons.
const (
	Time         Reason = "time"
	Crash        Reason = "crash"
	IllegalMove  Reason = "illegal-move"
	MoveLimit    Reason = "move-limit"
	Adjudication Reason = "adjudication"
)

// termination returns the standard's word for the Termination tag.
func (r Reason) termination() string {
	switch r {
	case Time:
		return "time forfeit"
	case Crash:
		return "abandoned"
	case IllegalMove:
		return "rules infraction"
	case MoveLimit, Adjudication:
		return "adjudication"
	default:
		return "normal"
	}
}

// Result is the outcome of a game.
type Result string

// The results.
const (
	WhiteWins Result = "1-0"
	BlackWins Result = "0-1"
	Draw      Result = "1/2-1/2"
	// Unfinished never occurs in a match. A balance study gives it to a game that reaches its [MoveLimit].
	Unfinished Result = "*"
)

func lossFor(c board.Color) Result { return [...]Result{BlackWins, WhiteWins}[c] }

// halfPoints returns what a side has scored, from 0 to 2.
func (r Result) halfPoints(c board.Color) int {
	switch r {
	case Draw:
		return 1
	case lossFor(c):
		return 0
	default:
		return 2
	}
}

// Record is a finished game, and a line of the JSON log. Users keep these, so a
// field is never renamed or given another meaning.
type Record struct {
	// Game is the place in the whole match's schedule, from 1.
	Game int `json:"game,omitempty"`
	// Round is the opening's number, from 1. The games of a pair share it.
	Round   int    `json:"round,omitempty"`
	Variant string `json:"variant"`
	// Definition is that of a derived game: see [movegen.Definition].
	Definition string `json:"definition,omitempty"`
	White      string `json:"white"`
	Black      string `json:"black"`
	Result     Result `json:"result"`
	Reason     Reason `json:"reason"`
	// Detail says what went wrong with an engine.
	Detail string   `json:"detail,omitempty"`
	FEN    string   `json:"fen"`
	Moves  []string `json:"moves"`
	// Comments has, for each move, "book" or the mover's score, depth and time.
	Comments    []string `json:"comments,omitempty"`
	Date        string   `json:"date,omitempty"`
	TimeControl string   `json:"time_control,omitempty"`
	// Match holds the [Match.Settings], which identify the match that the game belongs to.
	Match string `json:"match,omitempty"`
	// Setup is the engines' arguments and the contents of their networks: see [Match.Setup].
	Setup string `json:"setup,omitempty"`

	// source is a hash of the tags, moves and comments of another program's game, by which copies of it are recognised.
	source digest
}

// NewRecord returns the record, dated today and without a result, of a game so far.
func NewRecord(game *movegen.Game, white, black string) *Record {
	rules := game.Rules()
	r := &Record{
		Variant: rules.Name(), White: white, Black: black, Date: time.Now().Format(time.DateOnly),
		FEN: movegen.FormatFEN(rules, game.Start()), Moves: movegen.FormatMoves(rules, game.Moves()),
	}
	if definition := movegen.Definition(rules); definition != r.Variant {
		r.Definition = definition
	}
	return r
}

// String returns a line about the game for people.
func (r *Record) String() string {
	text := fmt.Sprintf("Game %d: %s - %s %s (%s)", r.Game, r.White, r.Black, r.Result, r.Reason)
	if r.Detail != "" {
		text += ": " + r.Detail
	}
	return phrase.Safe(text)
}

// unratedError marks a game that can be read but not rated. Its text names all games of that kind.
type unratedError string

func (e unratedError) Error() string { return string(e) }

const (
	errUnfinished unratedError = "unfinished games (*)"
	errNameless   unratedError = "games that do not name both players"
	errForfeited  unratedError = "double forfeits (0-0)"
)

func (r *Record) validate() error {
	unknown := func(name string) bool { return r.Match == "" && r.source != digest{} && strings.Trim(name, "? ") == "" }
	switch {
	case r.Result == Unfinished:
		return errUnfinished
	case r.Result == pgn.DoubleForfeit:
		return errForfeited
	case unknown(r.White) || unknown(r.Black):
		return errNameless
	case r.White == "" || r.Black == "":
		return errors.New("white or black has no name")
	case r.White == r.Black:
		return fmt.Errorf("both sides have the name %s", phrase.Quote(r.White))
	case !slices.Contains([]Result{WhiteWins, BlackWins, Draw}, r.Result):
		return fmt.Errorf("the result is %s; expected 1-0, 0-1 or 1/2-1/2", phrase.Quote(string(r.Result)))
	default:
		return nil
	}
}

// bookComment marks a move that the opening dictated.
const bookComment = "book"

// event names every game in PGN.
const event = "Conjure match"

// PGN returns the game with all that the record holds, so that either log
// can restore the other.
func (r *Record) PGN() (*pgn.Game, error) {
	rules, err := movegen.Lookup(cmp.Or(r.Definition, r.Variant))
	if err != nil {
		return nil, err
	}
	play, err := movegen.NewGameFromFEN(rules, r.FEN)
	if err != nil {
		return nil, err
	}
	if err := play.PlayText(r.Moves...); err != nil {
		return nil, err
	}
	g := pgn.NewGame(play)
	for _, tag := range [][2]string{
		{"Event", event}, {"Date", strings.ReplaceAll(r.Date, "-", ".")}, {"Round", strconv.Itoa(r.Round)},
		{"White", r.White}, {"Black", r.Black}, {"Result", string(r.Result)}, {"TimeControl", r.TimeControl},
		{"Termination", r.Reason.termination()}, {"Reason", string(r.Reason)}, {"Detail", r.Detail},
		{"Game", strconv.Itoa(r.Game)}, {"Match", r.Match}, {"Engines", r.Setup},
	} {
		if tag[1] != "" {
			g.SetTag(tag[0], tag[1])
		}
	}
	if r.Result == Unfinished {
		g.SetTag("Termination", "unterminated")
	}
	nodes := slices.Collect(g.MainLine())
	for i := range min(len(nodes), len(r.Comments)) {
		nodes[i].SetComment(r.Comments[i])
	}
	return g, nil
}

func fromPGN(g *pgn.Game) *Record {
	play := g.End().Game()
	r := NewRecord(play, g.Tag("White"), g.Tag("Black"))
	r.Result, r.Reason = Result(g.Result()), Reason(cmp.Or(g.Tag("Reason"), string(play.Result().Reason()), g.Tag("Termination")))
	r.Detail, r.Date, r.TimeControl, r.Match = g.Tag("Detail"), strings.ReplaceAll(g.Tag("Date"), ".", "-"), g.Tag("TimeControl"), g.Tag("Match")
	if r.Match != "" { // other programs number their rounds in other ways
		r.Game, _ = strconv.Atoi(g.Tag("Game")) // unreadable is absent
		r.Round, _ = strconv.Atoi(g.Tag("Round"))
		r.Setup = g.Tag("Engines")
	}
	for n := range g.MainLine() {
		r.Comments = append(r.Comments, n.Comment())
	}
	if r.Game == 0 {
		r.source = digestOf(maps.Collect(g.Tags()), r.Moves, r.Comments)
	}
	return r
}

// bookPlies returns the number of moves that the opening dictated.
func (r *Record) bookPlies() (plies int) {
	for plies < min(len(r.Moves), len(r.Comments)) && r.Comments[plies] == bookComment {
		plies++
	}
	return plies
}

// opening returns the game as it stood after the book moves. It returns nil if r is nil, or if its comments do not mark them.
func (r *Record) opening(rules movegen.Rules) *movegen.Game {
	if r == nil || len(r.Comments) != len(r.Moves) {
		return nil
	}
	game, err := movegen.NewGameFromFEN(rules, r.FEN)
	if err != nil || game.PlayText(r.Moves[:r.bookPlies()]...) != nil {
		return nil
	}
	return game
}
