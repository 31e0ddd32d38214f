package cli

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestProgressStaysOffAnythingButATerminal(t *testing.T) {
	var log strings.Builder
	bar := (&streams{err: &log}).newProgress("working")
	bar.start = time.Now().Add(-time.Minute)
	bar.set(1, 4)
	bar.clear()
	assert.Empty(t, log.String())
}

func TestProgressMakesWayForOutput(t *testing.T) {
	var screen strings.Builder
	bar := &progress{terminal: &screen, label: "working", start: time.Now().Add(time.Hour)}
	bar.set(1, 4)
	assert.Empty(t, screen.String(), "the work has only just begun")

	bar.start = time.Now().Add(-time.Minute)
	bar.set(2, 4)
	fmt.Fprintln(bar.above(&screen), "one")
	fmt.Fprintln(bar.above(&screen), "two")
	assert.Regexp(t, `working +50%.*\r +\rone\ntwo\n$`, screen.String())
}

func TestProgressComesBackAfterOutput(t *testing.T) {
	var screen strings.Builder
	bar := &progress{terminal: &screen, label: "working", start: time.Now().Add(-time.Minute)}
	bar.set(500, 1000)
	fmt.Fprintln(bar.above(&screen), "one")
	bar.set(501, 1000)
	assert.Regexp(t, `one\n.*working +50%`, screen.String())
}
