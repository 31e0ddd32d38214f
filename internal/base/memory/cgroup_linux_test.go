package memory

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
)

func TestTheLeastRoomOfAnyGroupCounts(t *testing.T) {
	const first, second = "sys/fs/cgroup/memory/", "sys/fs/cgroup/"
	for name, c := range map[string]struct {
		files map[string]string
		want  uint64
	}{
		"no group": {nil, 8192},
		"its own group of version 1": {map[string]string{
			"proc/self/cgroup":                        "5:cpu:/other\n4:blkio,memory:/jobs/mine\n0::/\n",
			first + "memory.limit_in_bytes":           "9223372036854771712\n",
			first + "other/memory.limit_in_bytes":     "1\n",
			first + "jobs/mine/memory.limit_in_bytes": "1000\n",
			first + "jobs/mine/memory.usage_in_bytes": "700\n",
			first + "jobs/mine/memory.stat":           "active_file 9\ntotal_inactive_file 200\ntotal_active_file 100\n",
		}, 600},
		"a container, which sees its group as the root": {map[string]string{
			"proc/self/cgroup": "4:memory:/docker/1f\n", first + "memory.limit_in_bytes": "1000\n", first + "memory.usage_in_bytes": "1200\n",
		}, 1},
		"a group above, of version 2": {map[string]string{
			"proc/self/cgroup":              "0::/jobs/mine\n",
			second + "jobs/mine/memory.max": "max\n",
			second + "jobs/memory.max":      "1000\n",
			second + "jobs/memory.current":  "700\n",
			second + "jobs/memory.stat":     "anon 300\ninactive_file 200\nactive_file 50\n",
		}, 550},
	} {
		root := fstest.MapFS{"proc/meminfo": {Data: []byte("MemTotal: 99 kB\nMemAvailable:   8 kB\n")}}
		for path, text := range c.files {
			root[path] = &fstest.MapFile{Data: []byte(text)}
		}
		assert.Equal(t, c.want, availableIn(root), name)
	}
}
