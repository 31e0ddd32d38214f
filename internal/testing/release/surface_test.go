package release_test

import (
	"strings"
	"testing"

	"conjure/internal/testing/inprocess"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These lists hold what the manuals of the releases show. An entry goes only with an upgrade step in CHANGELOG.md.

func TestSubcommandsAndFlags(t *testing.T) {
	const limits, search = " tc movetime nodes depth time-margin timeout", " nodes depth movetime threads"
	const engines, adjudication, sizes = " variant skip-bad concurrency log" + limits, " max-plies resign draw", " hidden king-buckets output-buckets"
	for command, flags := range map[string]string{
		"uci":      "",
		"genfens":  "",
		"play":     "variant addr no-browser",
		"perft":    "variant fen moves skip-bad suite max-nodes against threads hash no-bulk stats",
		"xboard":   "variant",
		"bench":    "variant depth against seconds only",
		"match":    "engine each games gauntlet sprt sprt-model shard openings seed shuffle opening-plies pgn json resume" + engines + adjudication,
		"rate":     "sprt sprt-model skip-bad json odds",
		"openings": "variant fen moves count seed plies",
		"suite":    "engine" + engines,
		"balance":  "variant skip-bad fen games seed opening-plies max-plies json html pgn resume" + search,
		"annotate": "variant skip-bad" + search,
		"puzzles":  "variant skip-bad shortest longest" + search,
		"book":     "variant fen moves size plies resume" + search,
		"solve":    "variant fen moves replies proof resume network reach shard merge threads memory time nodes",
		"verify":   "list sample seed threads",
		"tune":     "list openbench only each games rate seed resume" + engines + adjudication,
		"learn":    "variant skip-bad hours patience init seed threads games nodes keep rate lambda gate-games gate-nodes" + sizes,
		"train":    "skip-bad output init epochs rate decay lambda seed threads resume" + sizes,
		"selfplay": "variant skip-bad games depth nodes seed network openings threads shard resume",
		"salvage":  "variant",
	} {
		help := inprocess.Conjure(t, "", command, "-h")
		assert.Contains(t, help, "Usage: conjure "+command+" ")
		for flag := range strings.FieldsSeq(flags + " help variants profile version") {
			assert.Regexp(t, `(?m)^ {2,6}(-\w, )?--`+flag+`(=| {2}|$)`, help, "%s --%s", command, flag)
		}
	}
}

func TestOpenBenchsCommands(t *testing.T) {
	assert.Contains(t, inprocess.Conjure(t, "", "fastchess", "--version"), "fastchess 1.8.1")
	help := inprocess.Conjure(t, "", "fastchess", "--help")
	for flag := range strings.FieldsSeq("-engine -each -openings -rounds -repeat -concurrency -pgnout -maxmoves") {
		assert.Contains(t, help, flag)
	}
	assert.Equal(t, 2, strings.Count(inprocess.Conjure(t, "", "genfens 2 seed 1 book None variant heaven plies 2", "quit"), "info string genfens ***"))
}

func TestUCIOptions(t *testing.T) {
	offered := inprocess.Conjure(t, "uci\n")
	for _, option := range []struct {
		name, kind string
		values     []string
	}{
		{"UCI_Variant", "combo", append([]string{"heaven-mirrored"}, releasedGames...)},
		{"VariantPath", "string", []string{"<empty>"}},
		{"UCI_LimitStrength", "check", []string{"true", "false"}},
		{"UCI_Elo", "spin", []string{"840", "2190"}},
		{"UCI_AnalyseMode", "check", []string{"true", "false"}},
		{"UCI_ShowWDL", "check", []string{"true", "false"}},
		{"UCI_Opponent", "string", []string{"GM 2600 human Ann"}},
		{"Contempt", "spin", []string{"-1000", "1000"}},
		{"OwnBook", "check", []string{"true", "false"}},
		{"BookFile", "string", []string{"<empty>"}},
		{"Tuning", "string", []string{"<empty>"}},
		{"Hash", "spin", []string{"1", "16"}},
		{"Clear Hash", "button", []string{""}},
		{"Threads", "spin", []string{"1", "256"}},
		{"MultiPV", "spin", []string{"1", "546"}},
		{"Ponder", "check", []string{"true", "false"}},
		{"Move Overhead", "spin", []string{"0", "10000"}},
		{"Skill Level", "spin", []string{"0", "20"}},
		{"Use NNUE", "check", []string{"true", "false"}},
		{"EvalFile", "string", []string{"<empty>"}},
		{"Debug Log File", "string", []string{"<empty>"}},
	} {
		assert.Contains(t, offered, "\noption name "+option.name+" type "+option.kind)
		for _, value := range option.values {
			assert.NotContains(t, inprocess.Conjure(t, "setoption name "+option.name+" value "+value+"\n"), "error")
		}
	}
}

func TestUCICommands(t *testing.T) {
	require.Contains(t, inprocess.Conjure(t, "frobnicate\n"), "error")
	require.Contains(t, inprocess.Conjure(t, "go depth 1 frobnicate\n"), "error")
	for command, answer := range map[string]string{
		"uci": "uciok", "isready": "readyok", "help": "setoption", "d": "Fen: ", "eval": "network",
		"ucinewgame": "", "stop": "", "ponderhit": "", "quit": "", "debug on": "", "register later": "",
		"position startpos moves e2e4\nd":              "4P3",
		"position fen k7/8/8/8/8/8/8/KR6 w\nd":         "KR6",
		"flip\nd":                                      " b KQkq",
		"go perft 2":                                   "Nodes searched: 400",
		"go depth 1 searchmoves h2h3":                  "bestmove h2h3",
		"go nodes 1 mate 1 movetime 9":                 "bestmove ",
		"go wtime 9 btime 9 winc 0 binc 0 movestogo 1": "bestmove ",
		"go infinite\nstop":                            "bestmove ",
		"go ponder depth 1\nponderhit":                 "bestmove ",
		"bench variant heaven depth 1":                 " nodes ",
	} {
		got := inprocess.Conjure(t, command+"\n")
		assert.Contains(t, got, answer, command)
		assert.NotContains(t, got, "error", command)
	}
}

func TestXBoardCommands(t *testing.T) {
	const unknown = "Error (unknown"
	require.Contains(t, inprocess.Conjure(t, "xboard\nfrobnicate\n"), unknown)
	commands := strings.Fields(`protover ping quit new setboard usermove undo remove force result exit analyze go playother computer ?
		level st time sd post nopost hard easy . hint bk memory cores lift put xboard accepted rejected random otim draw hover name rating ics
		nps exclude include`)
	for name := range strings.FieldsSeq("normal creation chessfree60 chessfree60x6 heaven heavenb heavenmirrored") {
		commands = append(commands, "variant "+name)
	}
	for _, option := range []string{"Clear Hash", "MultiPV=2", "Move Overhead=0", "Skill Level=0", "Use NNUE=0", "EvalFile="} {
		commands = append(commands, "option "+option)
	}
	for _, command := range commands {
		assert.NotContains(t, inprocess.Conjure(t, "xboard\nsd 1\n"+command+"\n"), unknown, command)
	}
}

func TestRoutes(t *testing.T) {
	ask := inprocess.Board(t)
	const game = `{"variant": "heaven", "fen": "", "moves": ["e3e7"]`
	for _, c := range []struct{ route, body, answers string }{
		{"GET /", "", `<html`},
		{"GET /api/setup", "", `"variant" "maxLevel" "games" "name" "title" "rules" "files" "ranks" "squares" "goal" "tray" "slots"`},
		{"POST /api/position", game + `, "ply": 1}`, `"variant" "fen" "turn":"black" "pieces" "moves" "last" "notices" "history"`},
		{"POST /api/move", game + `, "move": "c7c6"}`, `"move":"c7c6"`},
		{"POST /api/move", game + `, "move": "a4a5"}`, `"refusal"`},
		{"POST /api/search", game + `, "level": 20, "lines": 2, "milliseconds": 50}`, `"line" "rank":2 "depth" "score" "san" "best"`},
		{"GET /api/variant?variant=chessfree60", "", `"name" "palette" "start" "kinds" "definition" "lineups" "facings"`},
		{"POST /api/search", `{"variant": "heaven", "book": true, "clock": {"remaining": 900, "increment": 0}}`, `"proved":true "best"`},
		{"POST /api/review", game + `}`, `"ply":1 "ply":0 "eval"`},
		{"POST /api/fen", `{"variant": "chess", "fen": "5/5/5/5/5[KQRBNPPPPkqrbnpppp] w"}`, `"refusal" "fits":["chessfree60"`},
		{"POST /api/games/read?variant=heaven", `1. e3e7 {good} 1-0`, `"games" "guess":"heaven" "nodes" "parent" "move":"e3e7" "san" "comment" "result"`},
		{"POST /api/games/write", `{"games": [{"variant": "chess", "nodes": [{}, {"parent": 0, "move": "e2e4", "glyphs": [1]}]}]}`, `e4 $1`},
		{"POST /api/draft", game + `}`, `"squares" "slots"`},
		{"POST /api/draft/check", `{"variant": "chess"}`, `"view" "problem"`},
		{"GET /api/puzzles?variant=heaven", "", `"puzzles" "name" "best" "mateIn"`},
		{"POST /api/puzzles?variant=chess", `7k/8/6K1/8/8/8/8/R7 w - - am Ra7; dm 1;`, `"avoid":["a1a7"] "mateIn":1`},
		{"POST /api/puzzles/answer", `{"variant": "chess", "fen": "7k/8/6K1/8/8/8/8/R7 w", "mateIn": 1, "move": ""}`, `"line":["a1a8"]`},
		{"POST /api/position", `{"variant": "chess", "moves": ["0000"], "nullMoves": true}`, `"turn":"black"`},
		{"POST /api/pgn/read", `[White "Ada"] 1. e4 {good} 1-0`, `"games" "moves":["e2e4"] "tags" "Ada" "comments" "good" "result":"1-0"`},
		{"POST /api/pgn/write", game + `, "tags": [{"name": "White", "value": "Ada"}], "comments": ["", "good"], "result": "1-0"}`, `"Ada"] {good} 1-0`},
	} {
		answer := ask(c.route, c.body)
		for part := range strings.FieldsSeq(c.answers) {
			assert.Contains(t, answer, part, c.route)
		}
	}
}
