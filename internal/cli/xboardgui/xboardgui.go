// Package xboardgui starts XBoard with Conjure as both of its engines.
package xboardgui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"conjure/internal/base/spec"
	"conjure/movegen"
)

const (
	// maxMoves draws a game that the rules do not end, well before the 500
	// moves at which XBoard itself gives up.
	maxMoves = 400
	// gracePeriod is how long XBoard may take to close when asked to.
	gracePeriod = 5 * time.Second
	// engineLink is the name under which XBoard starts the engine. XBoard splits
	// an engine's command at blanks and quotes, which the true path may hold.
	engineLink = "conjure"
	// variantsLink likewise stands for a variants file.
	variantsLink = "variants.ini"
)

var errMissing = errors.New(`XBoard is not installed, or not on PATH. Install it with
	sudo apt install xboard    on Debian and Ubuntu
	sudo dnf install xboard    on Fedora
	brew install xboard        on macOS
or play in the browser with "conjure play"`)

// Config describes a run of XBoard.
type Config struct {
	// Engine is the absolute path of Conjure's executable.
	Engine string
	// Variant is the game that XBoard starts with.
	Variant movegen.Rules
	// VariantsFile is the absolute path of one for the engines, or "".
	VariantsFile string
	// Arguments go to XBoard after ours, and so override them.
	Arguments []string
	// Stdout and Stderr receive XBoard's output.
	Stdout, Stderr io.Writer
}

// Run starts XBoard and waits until it is closed or ctx ends. XBoard reads the
// user's settings, but does not save them.
func Run(ctx context.Context, config Config) error {
	program, err := find("xboard", "/usr/games/xboard")
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "conjure-xboard-")
	if err == nil {
		defer os.RemoveAll(dir)
		err = errors.Join(writePictures(dir), os.Symlink(config.Engine, filepath.Join(dir, engineLink)))
	}
	engine := "./" + engineLink
	if err == nil && config.VariantsFile != "" {
		engine, err = engine+" --variants "+variantsLink, os.Symlink(config.VariantsFile, filepath.Join(dir, variantsLink))
	}
	if err != nil {
		return fmt.Errorf("preparing XBoard's files: %w", err)
	}
	command := exec.CommandContext(ctx, program, append(arguments(config.Variant, engine, dir), config.Arguments...)...)
	command.Stdout, command.Stderr = config.Stdout, config.Stderr
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	command.WaitDelay = gracePeriod
	if err := command.Run(); err != nil && ctx.Err() == nil {
		return fmt.Errorf("XBoard failed: %w", err)
	}
	return ctx.Err()
}

// find returns the path of the first of some programs that exists.
func find(names ...string) (string, error) {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errMissing
}

// arguments returns XBoard's options, given the engine's command and the directory of our files. They
// are the same for every game, so that one can change games within XBoard.
func arguments(variant movegen.Rules, engine, dir string) []string {
	return []string{
		"-variant", spec.Of(variant).Names.XBoard,
		"-fcp", engine, "-fd", dir,
		"-scp", engine, "-sd", dir,
		"-pieceImageDirectory", dir, "-trueColors", "true", "-flipBlack", "false",
		// XBoard shrinks the squares of a wide board, and its greeting would
		// cover some of them at every start.
		"-size", "80", "-startupMessage", "",

		// The engine is the referee.
		"-testLegality", "false", "-testClaims", "false", "-checkMates", "false",
		"-materialDraws", "false", "-trivialDraws", "false", "-repeatsToDraw", "0", "-ruleMoves", "0",
		"-adjudicateDrawMoves", strconv.Itoa(maxMoves),
		// A match ends with its score on the terminal, and waits for no click.
		"-popupExitMessage", "false",

		// Without the first two, XBoard ignores the engine's marks.
		"-showTargetSquares", "true", "-highlightDragging", "true",
		"-sweepPromotions", "false", "-alwaysPromoteToQueen", "false", "-popupMoveErrors", "false",

		// Not even "Save Settings Now" may put these options among the user's.
		"-saveSettingsOnExit", "false", "-saveSettingsFile", filepath.Join(dir, "settings"),
	}
}
