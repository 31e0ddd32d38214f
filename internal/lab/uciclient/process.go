package uciclient

import (
	"bufio"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"time"

	"conjure/internal/base/phrase"
)

// process is a child with our ends of its standard streams.
type process struct {
	cmd                   *exec.Cmd
	stdin, stdout, stderr *os.File
	exited                chan struct{} // closed when the child has been reaped
	stderrSummary         chan string   // gets the gist of standard error when that ends
}

func startProcess(config Config) (*process, error) {
	program := locate(config.Command, runtime.GOOS, exec.LookPath)
	p := &process{cmd: exec.Command(program, config.Args...), exited: make(chan struct{}), stderrSummary: make(chan string, 1)}
	childIn, stdin, inErr := os.Pipe()
	stdout, childOut, outErr := os.Pipe()
	stderr, childErr, errErr := os.Pipe()
	defer closeAll(childIn, childOut, childErr)
	p.stdin, p.stdout, p.stderr = stdin, stdout, stderr
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = childIn, childOut, childErr
	p.cmd.Dir, p.cmd.SysProcAttr = config.Dir, childAttributes()

	err := errors.Join(inErr, outErr, errErr)
	if err == nil {
		started := make(chan error)
		go p.supervise(started)
		err = <-started
	}
	if err != nil {
		closeAll(stdin, stdout, stderr)
		return nil, startCause(err)
	}
	go p.readDiagnostics(config.Log)
	return p, nil
}

// locate returns the name that starts a program. On Windows, as in its shell,
// ".exe" is optional and the current directory is searched.
func locate(command, system string, lookPath func(string) (string, error)) string {
	if system != "windows" {
		return command
	}
	// The suffix is spelt out, since a name such as "engine-1.2" seems to have one.
	for _, name := range []string{command, command + ".exe"} {
		if path, err := lookPath(name); errors.Is(err, exec.ErrDot) {
			return `.\` + path
		} else if err == nil {
			return path
		}
	}
	return command
}

// startCause strips the wrapping that repeats the command.
func startCause(err error) error {
	if lookup, ok := errors.AsType[*exec.Error](err); ok {
		return lookup.Err
	}
	if path, ok := errors.AsType[*fs.PathError](err); ok && path.Op != "chdir" {
		return path.Err
	}
	return err
}

// supervise starts the child, reaps it and ends whatever it leaves behind.
func (p *process) supervise(started chan<- error) {
	// Linux sends the parent-death signal when the starting thread ends, so
	// that thread must last as long as the child.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err := p.cmd.Start()
	started <- err
	if err != nil {
		return
	}
	killDescendants := confine(p.cmd.Process)
	_ = p.cmd.Wait() // the outcome is kept in ProcessState
	killDescendants()
	close(p.exited)
}

func (p *process) readDiagnostics(log func(Direction, string)) {
	defer closeAll(p.stderr)
	const keep = 200 // bytes
	gist := ""
	for r := bufio.NewReader(p.stderr); ; {
		line, err := readLine(r)
		if err != nil {
			break
		}
		log(Diagnostic, line)
		if line != "" {
			gist = phrase.Clip(line, keep)
		}
	}
	p.stderrSummary <- gist
}

// kill ends the child and interrupts any read or write that waits for it.
func (p *process) kill() {
	_ = p.cmd.Process.Kill() // fails only if the child has gone already
	closeAll(p.stdin, p.stdout)
}

// describeExit says how a child process that has stopped answering has ended.
func (p *process) describeExit() string {
	patience := time.After(quitTimeout)
	select {
	case <-p.exited:
	case <-patience:
		p.kill()
		return "it closed a standard stream"
	}
	select {
	case words := <-p.stderrSummary:
		if words != "" {
			return p.cmd.ProcessState.String() + ": " + words
		}
	case <-patience:
	}
	return p.cmd.ProcessState.String()
}

func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close() // a pipe has nothing to flush, and may be closed already
	}
}
