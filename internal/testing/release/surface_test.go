package release_test

import (
	"strings"
	"testing"

	"conjure/internal/testing/inprocess"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The lists in this file only ever grow.

func TestSubcommandsAndFlags(t *testing.T) {
	const limits = " tc movetime nodes depth time-margin timeout"
	for command, flags := range map[string]string{
		"uci":    "",
		"play":   "variant addr no-browser",
		"perft":  "variant fen moves suite max-nodes against threads hash no-bulk stats",
		"xboard": "variant",
		"bench":  "variant depth against seconds only",
		"match": "variant concurrency log engine games gauntlet sprt shard openings seed shuffle opening-plies " +
			"max-plies resign draw pgn json resume" + limits,
		"rate":     "sprt",
		"openings": "variant count seed plies",
		"suite":    "variant concurrency log engine" + limits,
		"train":    "output hidden epochs rate decay lambda seed threads resume",
		"selfplay": "variant games depth nodes seed network threads shard resume",
	} {
		help := inprocess.Conjure(t, "", command, "-h")
		assert.Contains(t, help, "Usage: conjure "+command+" ")
		for flag := range strings.FieldsSeq(flags + " help profile version") {
			assert.Regexp(t, `(?m)^ {2,6}(-\w, )?--`+flag+`(=| {2}|$)`, help, "%s --%s", command, flag)
		}
	}
}

func TestUCIOptions(t *testing.T) {
	offered := inprocess.Conjure(t, "uci\n")
	for _, option := range []struct {
		name, kind string
		values     []string
	}{
		{"UCI_Variant", "combo", releasedGames},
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
		level st time sd post nopost hard easy . hint bk memory cores lift put xboard accepted rejected random otim draw hover name rating ics`)
	for name := range strings.FieldsSeq("normal creation chessfree60 chessfree60x6 heaven heavenb") {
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
		{"POST /api/pgn/read", `[White "Ada"] 1. e4 {good} 1-0`, `"games" "moves":["e2e4"] "tags" "Ada" "comments" "good" "result":"1-0"`},
		{"POST /api/pgn/write", game + `, "tags": [{"name": "White", "value": "Ada"}], "comments": ["", "good"], "result": "1-0"}`, `"Ada"] {good} 1-0`},
	} {
		answer := ask(c.route, c.body)
		for part := range strings.FieldsSeq(c.answers) {
			assert.Contains(t, answer, part, c.route)
		}
	}
}
