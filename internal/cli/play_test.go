package cli

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPlayServesAtTheAddressThatItPrints(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, out := io.Pipe()
	command := playCommand{variantFlag: variantFlag{"Heaven"}, Addr: "127.0.0.1:0", NoBrowser: true}
	done := make(chan error, 1)
	go func() {
		defer out.Close()
		done <- command.Run(ctx, &streams{out: &output{raw: out}, err: io.Discard})
	}()
	line, err := bufio.NewReader(printed).ReadString('\n')
	require.NoError(t, err)
	require.Regexp(t, `^http://127\.0\.0\.1:\d+/\n$`, line)

	response, err := http.Get(strings.TrimSpace(line) + "api/setup")
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	assert.Contains(t, string(body), `"variant":"heaven"`)

	interrupt()
	assert.NoError(t, <-done)
}
