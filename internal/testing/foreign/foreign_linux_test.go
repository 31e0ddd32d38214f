// Package foreign_test runs the builds for other systems: Windows under Wine, and arm64 under QEMU.
package foreign_test

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// system runs one build, in a folder with spaces in its name.
type system struct {
	t       *testing.T
	dir     string
	program []string
	env     []string
}

func build(t *testing.T, goos, goarch, name string, emulator ...string) *system {
	t.Helper()
	s := &system{t: t, dir: filepath.Join(t.TempDir(), "Program Files", "My Engine"), env: os.Environ()}
	s.program = slices.Concat(emulator, []string{filepath.Join(s.dir, name)})
	command := exec.CommandContext(t.Context(), "go", "build", "-pgo=off", "-buildvcs=false", "-o", filepath.Join(s.dir, name), "conjure")
	command.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0")
	out, err := command.CombinedOutput()
	require.NoError(t, err, "%s", out)
	return s
}

func (s *system) command(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(s.t.Context(), 3*time.Minute)
	s.t.Cleanup(cancel)
	command := exec.CommandContext(ctx, s.program[0], append(s.program[1:len(s.program):len(s.program)], args...)...)
	command.Dir, command.Env, command.WaitDelay = s.dir, s.env, time.Second
	return command
}

func (s *system) run(input string, args ...string) string {
	s.t.Helper()
	command := s.command(args...)
	command.Stdin = strings.NewReader(input)
	out, err := command.CombinedOutput()
	require.NoError(s.t, err, "%v: %s", args, out)
	return string(out)
}

// checkSearch compares the bench count with this machine's, and talks UCI over pipes.
func (s *system) checkSearch() {
	native := &system{t: s.t, program: []string{testenv.Conjure(s.t)}}
	count := func(on *system) string {
		words := strings.Fields(on.run("", "bench", "--depth", "7"))
		return strings.Join(words[len(words)-4:len(words)-2], " ")
	}
	assert.Equal(s.t, count(native), count(s))
	assert.Regexp(s.t, `(?s)uciok.*readyok.*bestmove \w+.*score mate 1.*bestmove a1a8`,
		s.run("uci\r\nisready\r\nsetoption name Threads value 2\r\ngo infinite\r\nstop\r\nposition fen 7k/8/6K1/8/8/8/8/R7 w\r\ngo movetime 50\r\n"))
}

func TestArm64(t *testing.T) {
	t.Parallel()
	build(t, "linux", "arm64", "conjure", testenv.Program(t, "qemu-aarch64")).checkSearch()
}

// startWine keeps a server running for the test, in a prefix of its own.
func startWine(t *testing.T) *system {
	t.Helper()
	wine, server, linker := testenv.Program(t, "wine"), testenv.Program(t, "wineserver"), testenv.Program(t, "x86_64-w64-mingw32-ld")
	s, prefix := build(t, "windows", "amd64", "conjure.exe", wine), t.TempDir()
	s.env = append(s.env, "WINEPREFIX="+prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=", "DISPLAY=")
	tool := func(program string, args ...string) {
		command := exec.Command(program, args...) // some outlast the test's context
		command.Dir, command.Env = prefix, s.env
		assert.NoError(t, command.Run(), program)
	}
	tool(server, "-p")
	t.Cleanup(func() {
		tool(server, "-k") // the one of this prefix
		tool(server, "-w")
	})
	tool(wine, "wineboot", "--init")
	// Go needs ProcessPrng, which Wine has only from 8.15 on. An older function does the same.
	if library := filepath.Join(prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll"); !exists(library) {
		require.NoError(t, os.WriteFile(filepath.Join(prefix, "forward.def"), []byte("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n"), 0o666))
		tool(linker, "--shared", "--entry=0", "-o", library, "forward.def", "-b", "binary", "./forward.def")
	}
	return s
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestWindows(t *testing.T) {
	t.Parallel()
	s := startWine(t)
	s.checkSearch()

	require.NoError(t, os.WriteFile(filepath.Join(s.dir, "my games.ini"), []byte("[strict:heaven]\r\nstuck = loss\r\n"), 0o666))
	match := func(games string) []string {
		return []string{
			"match", "--variants", "my games.ini", "--variant", "strict", "--nodes", "300", "--concurrency", "2", "--games", games, "--resume",
			"--engine", `cmd='..\My Engine\conjure.exe' name=near`, "--pgn", "all games.pgn",
		}
	}
	assert.Contains(t, s.run("", match("2")...), "[2/2]")

	// A second run finds the file locked, and can go on with it once the first is killed.
	first := s.command(match("100000")...)
	progress, err := first.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, first.Start())
	for lines := bufio.NewScanner(progress); lines.Scan() && !strings.HasPrefix(lines.Text(), "[3/"); {
		t.Log(lines.Text())
	}
	out, _ := s.command(match("4")...).CombinedOutput()
	assert.Contains(t, string(out), "the file is in use by another run")
	assert.Contains(t, s.run("", "rate", "all games.pgn"), "near vs conjure", "a reader is not locked out")
	require.NoError(t, first.Process.Kill())
	_ = first.Wait() // it was killed
	assert.Regexp(t, `Games: \d+ played, 0 to play`, s.run("", match("2")...))

	s.run("", "book", "--nodes", "200", "--size", "3", "my book.pgn")
	assert.Contains(t, s.run("", "book", "--nodes", "200", "--size", "6", "--resume", "my book.pgn"), "holds 6 moves")
	leftovers, err := filepath.Glob(filepath.Join(s.dir, "*.conjure-*"))
	require.NoError(t, err)
	assert.Empty(t, leftovers)
}
