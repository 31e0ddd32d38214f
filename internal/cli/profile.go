package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/pkg/profile"
)

// profileKind is the value of --profile.
type profileKind string

// profilers gives each kind's mode, the name that pkg/profile gives its file,
// and the Go tool that reads it.
var profilers = map[profileKind]struct {
	mode       func(*profile.Profile)
	file, tool string
}{
	"cpu":   {profile.CPUProfile, "cpu.pprof", "pprof"},
	"mem":   {profile.MemProfile, "mem.pprof", "pprof"},
	"trace": {profile.TraceProfile, "trace.out", "trace"},
}

// start begins to profile. The function that it returns completes the file and
// says on log where it is.
func (kind profileKind) start(log io.Writer) (finish func() error, err error) {
	profiler := profilers[kind]
	path, err := claimProfilePath(profiler.file)
	if err != nil {
		return nil, fmt.Errorf("cannot write a profile: %w", err)
	}
	running := profile.Start(profiler.mode,
		profile.ProfilePath(filepath.Dir(path)), profile.Quiet, profile.NoShutdownHook)
	return sync.OnceValue(func() error {
		running.Stop()
		// The profiler does not report its failures.
		if info, err := os.Stat(path); err != nil || info.Size() == 0 {
			_ = os.Remove(path)
			return fmt.Errorf("the profile could not be written to %s", path)
		}
		fmt.Fprintf(log, "conjure: profile written; read it with: go tool %s %s\n", profiler.tool, path)
		return nil
	}), nil
}

// claimProfilePath creates an empty file of the given name. So as not to overwrite earlier profiles, it tries
// the current directory, then the folders profile-2, profile-3 and so on.
func claimProfilePath(name string) (string, error) {
	for dir, n := ".", 2; ; dir, n = fmt.Sprintf("profile-%d", n), n+1 {
		if err := os.Mkdir(dir, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		path := filepath.Join(dir, name)
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			return path, file.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
}
