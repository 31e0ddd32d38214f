package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is a bar on standard error. It shows only on a terminal, and only
// once the work has lasted long enough to need one. It is not safe for
// concurrent use.
type progress struct {
	terminal io.Writer // nil if there is none
	label    string
	start    time.Time
	bar      *progressbar.ProgressBar // nil until the first set
	shown    bool
}

// progressDelay keeps quick work from flashing a bar.
const progressDelay = 300 * time.Millisecond

// newProgress returns a bar for work that begins now. Clear it at the end.
func (s *streams) newProgress(label string) *progress {
	p := &progress{label: label, start: time.Now()}
	if file, ok := s.err.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.terminal = file
	}
	return p
}

// set shows that done of total steps are finished.
func (p *progress) set(done, total int) {
	if p.terminal == nil || total <= 0 {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(p.label),
			progressbar.OptionSetWidth(30), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetPredictTime(true), progressbar.OptionClearOnFinish())
		p.bar.StartWithoutRender()
	}
	if time.Since(p.start) < progressDelay {
		return
	}
	if p.bar.IsFinished() && done < total {
		p.bar.Reset()
	}
	if p.bar.GetMax() != total {
		p.bar.ChangeMax(total)
	}
	_ = p.bar.Set(done) // the work matters more than its bar
	if !p.shown && done < total {
		// By itself the bar is drawn only when its percentage changes.
		_ = p.bar.RenderBlank()
		fmt.Fprint(p.terminal, p.bar.String())
	}
	p.shown = true
}

// clear wipes the bar, so that a line can be printed. The next set redraws it.
func (p *progress) clear() {
	if p.shown {
		p.shown = false
		_ = p.bar.Clear()
	}
}

// above returns a writer that clears the bar before it writes to out.
func (p *progress) above(out io.Writer) io.Writer { return clearingWriter{p, out} }

type clearingWriter struct {
	bar *progress
	out io.Writer
}

func (w clearingWriter) Write(text []byte) (int, error) {
	w.bar.clear()
	return w.out.Write(text)
}
