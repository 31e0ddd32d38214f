package compare

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/testenv"
)

func TestChildrenInheritThePin(t *testing.T) {
	coresOfChild := func() string {
		output, err := exec.Command(testenv.Program(t, "grep"), "Cpus_allowed_list", "/proc/self/status").Output()
		require.NoError(t, err)
		return strings.Fields(string(output))[1]
	}
	before := coresOfChild()
	unpin, ok := pinToOneCore()
	require.True(t, ok)
	assert.Regexp(t, `^\d+$`, coresOfChild())
	unpin()
	assert.Equal(t, before, coresOfChild())
}
