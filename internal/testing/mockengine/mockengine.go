// Package mockengine lets a test executable stand in for a UCI engine that
// misbehaves in a chosen way. It gives its process id as its author.
package mockengine

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"conjure/movegen"
)

const marker = "mock-engine"

// Behaviour is how a mock answers go, unless its comment says otherwise.
type Behaviour string

// The behaviours.
const (
	Sound    Behaviour = "sound"    // plays a legal move that depends on the position alone, scored 0
	Partisan Behaviour = "partisan" // is Sound, but scores 5 pawns for White
	Crash    Behaviour = "crash"    // exits with status 3 and a last word
	Hang     Behaviour = "hang"     // never reads or writes again
	Babble   Behaviour = "babble"   // writes very long lines for ever
	Illegal  Behaviour = "illegal"  // plays a1a1
	Mute     Behaviour = "mute"     // hangs before the handshake
	Parent   Behaviour = "parent"   // starts a Mute child, whose process id is its name, and is Hang
)

// Args returns the arguments with which the test executable is a mock.
func Args(b Behaviour) []string { return []string{marker, string(b)} }

// Serve runs the mock and exits, if the arguments ask for one. Call it first in TestMain.
func Serve() {
	if len(os.Args) != 3 || os.Args[1] != marker {
		return
	}
	m := mock{behaviour: Behaviour(os.Args[2]), rules: movegen.Chess()}
	if m.behaviour == Mute {
		hang()
	}
	for input := bufio.NewScanner(os.Stdin); input.Scan() && input.Text() != "quit"; {
		m.obey(strings.Fields(input.Text()))
	}
	os.Exit(0)
}

// hang outlasts any test, but not the night if a test fails to end it.
func hang() {
	time.Sleep(10 * time.Minute)
	os.Exit(1)
}

type mock struct {
	behaviour Behaviour
	rules     movegen.Rules
	game      *movegen.Game
}

func (m *mock) obey(words []string) {
	switch words[0] {
	case "uci":
		m.greet()
	case "isready":
		fmt.Println("readyok")
	case "setoption":
		if rules, err := movegen.Lookup(words[len(words)-1]); err == nil {
			m.rules = rules
		}
	case "position":
		fen, moves, _ := strings.Cut(strings.Join(words[2:], " "), "moves")
		if m.game, _ = movegen.NewGameFromFEN(m.rules, fen); m.game == nil {
			m.game = movegen.NewGame(m.rules)
		}
		if err := m.game.PlayText(strings.Fields(moves)...); err != nil {
			panic(err)
		}
	case "go":
		m.move()
	}
}

func (m *mock) greet() {
	name := "Mock  engine"
	if m.behaviour == Parent {
		child := exec.Command(os.Args[0], Args(Mute)...)
		if err := child.Start(); err != nil {
			panic(err)
		}
		name = fmt.Sprint(child.Process.Pid)
	}
	fmt.Print("A banner\r\n\r\nid name ", name, "\r\nid author ", os.Getpid(), "\r\n",
		"option name Skill Level type spin default 1 min 0 max 9\r\n",
		"option name Ponder type check default false\r\n",
		"option name UCI_Variant type combo default chess var chess var heaven\r\nuciok\r\n")
}

func (m *mock) move() {
	score, p := 0, m.game.Position()
	switch m.behaviour {
	case Crash:
		fmt.Fprintln(os.Stderr, "out of luck")
		os.Exit(3)
	case Hang, Parent:
		hang()
	case Babble:
		for {
			fmt.Println("info string", strings.Repeat("x", 1<<17))
		}
	case Illegal:
		fmt.Println("bestmove a1a1")
		return
	case Partisan:
		score = 500 - 1000*int(p.SideToMove())
	default:
	}
	moves := slices.Sorted(slices.Values(m.game.LegalMoves()))
	best := movegen.FormatMove(m.rules, moves[uint64(p.Key())%uint64(len(moves))])
	fmt.Printf("info depth 3 score cp %d nodes 7 time 2 pv %s\nbestmove %s\n", score, best, best)
}
