// Package cli is the command line: one file for each subcommand, which turns
// flags into calls on another package.
//
// A subcommand's Run method may ask for *streams, and for a context.Context,
// which the first Ctrl-C ends. Its Help method gives the details and examples.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"

	"conjure/internal/base/phrase"
	"conjure/internal/base/version"
	"conjure/internal/web"
	"conjure/movegen"
)

// commands is the grammar of the command line.
type commands struct {
	UCI       uciCommand       `cmd:"" name:"uci" default:"1" help:"Speak UCI on standard input and output (the default)."`
	Play      playCommand      `cmd:"" help:"Play on a board in the browser."`
	Perft     perftCommand     `cmd:"" help:"Count sequences of legal moves, or check a suite of such counts."`
	XBoard    xboardCommand    `cmd:"" name:"xboard" help:"Play or watch any of the games in the XBoard GUI."`
	Bench     benchCommand     `cmd:"" help:"Measure the speed of the search, alone or against another engine."`
	Match     matchCommand     `cmd:"" help:"Play engines against each other, and rate the result."`
	Rate      rateCommand      `cmd:"" help:"Merge the logs of matches into one result."`
	Fastchess fastchessCommand `cmd:"" help:"Play a match with the flags and output of fastchess, as OpenBench needs."`
	Genfens   genfensCommand   `cmd:"" help:"Print openings as OpenBench asks for them."`
	Openings  openingsCommand  `cmd:"" help:"Write a book of distinct, balanced openings."`
	Suite     suiteCommand     `cmd:"" help:"Run a tactics suite, and print the score."`
	Balance   balanceCommand   `cmd:"" help:"Find out whether games are fair and lively."`
	Annotate  annotateCommand  `cmd:"" help:"Mark the errors in games, with scores and better lines."`
	Puzzles   puzzlesCommand   `cmd:"" help:"Find the positions of games that have exactly one winning move."`
	Book      bookCommand      `cmd:"" help:"Grow a tree of openings, with scores."`
	Solve     solveCommand     `cmd:"" help:"Prove a forced win, and write the proof."`
	Verify    verifyCommand    `cmd:"" help:"Check a proof with the rules alone."`
	Tune      tuneCommand      `cmd:"" help:"Tune the search's parameters for a game."`
	Learn     learnCommand     `cmd:"" help:"Make a stronger network, by self-play, training and matches in turn."`
	Train     trainCommand     `cmd:"" help:"Train a network on self-play data."`
	Selfplay  selfplayCommand  `cmd:"" help:"Play games against itself, as data for training."`
	Salvage   salvageCommand   `cmd:"" help:"Copy the good games out of damaged self-play data."`

	Variants string           `type:"path" placeholder:"FILE" help:"Learn the games that a variants file defines."`
	SkipBad  bool             `help:"Name each bad record in the input and go on, instead of stopping at the first."`
	Profile  profileKind      `enum:",cpu,mem,trace" default:"" placeholder:"cpu|mem|trace" help:"Write a profile of this run into the current directory."`
	Version  kong.VersionFlag `help:"Print the version."`
}

const description = `An engine for Creation Chess, ChessFree60, Heaven and orthodox chess.
With no command it speaks UCI on standard input and output.

Examples:

	conjure play
	conjure perft --variant creation 4
	conjure bench --profile cpu
	printf 'setoption name UCI_Variant value heaven\ngo movetime 1000\n' | conjure`

// The exit statuses.
const (
	exitSuccess     = 0
	exitFailure     = 1   // the work failed, or a check found a difference
	exitUsage       = 2   // the command line is wrong
	exitInterrupted = 130 // as a shell reports Ctrl-C
)

// Run carries out a command line and returns the exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	std := &streams{in: stdin, out: &output{raw: stdout}, err: stderr}
	if len(args) == 0 { // a GUI passes none, and building the parser would take a third of the time until readyok
		return std.status(uciCommand{}.Run(std))
	}
	var root commands
	answered := false // by --help or --version
	parser := kong.Must(&root,
		kong.Name("conjure"), kong.Description(description), kong.Writers(std.out, stderr), kong.Help(std.printHelp),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 100}),
		kong.Vars{"version": version.Name, "variants": strings.Join(movegen.KnownNames(), ", "), "address": web.UsualAddress},
		kong.KindMapper(reflect.Int, kong.MapperFunc(decodeDecimal)), kong.KindMapper(reflect.Uint64, kong.MapperFunc(decodeDecimal)),
		kong.Exit(func(int) { answered = true }))
	command, err := parser.Parse(guardFastchess(splitGenfens(args)))
	switch {
	case answered || std.out.failure != nil:
		return std.status(nil)
	case err != nil:
		printError(stderr, err)
		fmt.Fprintf(stderr, "Run \"%s --help\" for the usage.\n", commandPath(err))
		return exitUsage
	}
	if std.skipBad = root.SkipBad; root.Variants != "" {
		if err := std.loadVariants(root.Variants); err != nil {
			return std.status(fmt.Errorf("--variants: %w", err))
		}
	}
	return std.status(execute(command, root.Profile, std))
}

// printHelp gives kong the unwrapped output stream, so that it can find the terminal's width.
func (s *streams) printHelp(options kong.HelpOptions, ctx *kong.Context) error {
	ctx.Stdout = s.out.raw
	return s.out.note(kong.DefaultHelpPrinter(options, ctx))
}

// status reports how a command has ended, and returns its exit status.
func (s *streams) status(err error) int {
	interrupted := errors.Is(err, context.Canceled)
	switch lost := s.out.failure; {
	case lost != nil && (err == nil || interrupted || errors.Is(err, errors.Unwrap(lost))):
		err = lost
	case lost != nil:
		err = errors.Join(err, lost)
	case err == nil:
		return exitSuccess
	case interrupted:
		fmt.Fprintln(s.err, "conjure: interrupted")
		return exitInterrupted
	}
	printError(s.err, err)
	return exitFailure
}

// printError prints an error, which may have several lines and may name a user's file.
func printError(w io.Writer, err error) {
	for line := range strings.SplitSeq("conjure: "+err.Error(), "\n") {
		fmt.Fprintln(w, phrase.Safe(line))
	}
}

// commandPath returns the command that a parse error is about.
func commandPath(err error) string {
	if failure, ok := errors.AsType[*kong.ParseError](err); ok && failure.Context != nil {
		if node := failure.Context.Selected(); node != nil && node != failure.Context.Model.DefaultCmd {
			return node.FullPath()
		}
	}
	return "conjure"
}

func execute(command *kong.Context, kind profileKind, std *streams) (err error) {
	release := func() {}
	defer func() { release() }()
	if kind != "" {
		finish, unstarted := kind.start(std.err)
		if unstarted != nil {
			return unstarted
		}
		defer func() { err = errors.Join(err, finish()) }()
		release = onInterrupt(func() {
			_ = finish() // the status is a failure's anyway
			os.Exit(exitInterrupted)
		})
	}
	// A command that asks for a context can finish in good order, so the first signal ends only that.
	newContext := func() (ctx context.Context) {
		ctx, std.out.stop = context.WithCancel(context.Background())
		earlier := release
		release = onInterrupt(std.out.stop)
		earlier()
		return ctx
	}
	if err := command.BindSingletonProvider(newContext); err != nil {
		return err
	}
	return command.Run(std)
}
