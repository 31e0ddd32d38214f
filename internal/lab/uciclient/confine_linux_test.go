package uciclient

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"conjure/internal/testing/mockengine"
)

func TestCloseEndsAHungEngineAndItsChildren(t *testing.T) {
	c := startMock(t, mockConfig(mockengine.Parent))
	grandchild, err := strconv.Atoi(c.Name())
	require.NoError(t, err)
	require.True(t, mockengine.Running(c.process.cmd.Process.Pid) && mockengine.Running(grandchild))
	require.NoError(t, c.write("position startpos", "go"))
	c.Close()
	assert.False(t, mockengine.Running(c.process.cmd.Process.Pid))
	assert.Eventually(t, func() bool { return !mockengine.Running(grandchild) }, time.Minute, 10*time.Millisecond)
}
