package testenv

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/base/version"
)

func TestMain(m *testing.M) { Main(m) }

// recorder notes how a test would have ended.
type recorder struct {
	testing.TB
	skipped, failed bool
}

func (r *recorder) Skip(...any)  { r.skipped = true }
func (r *recorder) Fatal(...any) { r.failed = true }

func TestProgramTriesEachName(t *testing.T) {
	assert.FileExists(t, Program(t, "no-such-program", "go"))
}

func TestMissingProgramFailsOnlyInCI(t *testing.T) {
	for ci, want := range map[string]recorder{"": {TB: t, skipped: true}, "true": {TB: t, failed: true}} {
		t.Setenv("CI", ci)
		got := recorder{TB: t}
		Program(&got, "no-such-program")
		assert.Equal(t, want, got, "CI=%s", ci)
	}
}

func TestConjureIsBuiltFromAnyDirectory(t *testing.T) {
	t.Chdir(t.TempDir())
	output, err := exec.Command(Conjure(t), "--version").Output()
	require.NoError(t, err)
	assert.Equal(t, version.Name+"\n", string(output))
}
