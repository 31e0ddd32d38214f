package uci

const (
	// maxBacklog bounds the waiting commands, in bytes. Beyond it, input is not
	// read until some have been carried out.
	maxBacklog = 32 << 20
	// commandOverhead is the bytes that a waiting command counts for, in addition to its text.
	commandOverhead = 256
)

// backlog holds the commands that wait for a job to end. It keeps isready apart
// so that every operation takes constant time, however much is waiting.
type backlog struct {
	probes, others []command
	reports        []serial // the perfts and benches among others
	size           int
}

func (b *backlog) isFull() bool { return b.size >= maxBacklog }

func (b *backlog) push(c command) {
	b.size += len(c.Text) + commandOverhead
	if c.verb.role == probing {
		b.probes = append(b.probes, c)
		return
	}
	if c.verb.role == reporting {
		b.reports = append(b.reports, c.serial)
	}
	b.others = append(b.others, c)
}

// peek returns the oldest command, or nil if there is none.
func (b *backlog) peek() *command {
	if from := b.oldest(); len(*from) > 0 {
		return &(*from)[0]
	}
	return nil
}

// pop removes the oldest command.
func (b *backlog) pop() (command, bool) { return b.take(b.oldest()) }

// popProbe removes the oldest isready. If that was sent after a perft or bench that is still waiting, it stays, unless
// overtake is set.
func (b *backlog) popProbe(overtake bool) (command, bool) {
	if !overtake && len(b.probes) > 0 && len(b.reports) > 0 && b.reports[0] < b.probes[0].serial {
		return command{}, false
	}
	return b.take(&b.probes)
}

func (b *backlog) oldest() *[]command {
	if len(b.others) == 0 || len(b.probes) > 0 && b.probes[0].serial < b.others[0].serial {
		return &b.probes
	}
	return &b.others
}

func (b *backlog) take(from *[]command) (command, bool) {
	if len(*from) == 0 {
		return command{}, false
	}
	c := (*from)[0]
	clear((*from)[:1]) // lets a long line be collected
	*from = (*from)[1:]
	b.size -= len(c.Text) + commandOverhead
	if c.verb.role == reporting {
		b.reports = b.reports[1:]
	}
	return c, true
}
