package nnue

// Changes are the features in which one position differs from another.
type Changes struct {
	added, removed int // how many
	// features holds the added ones from the front, and the removed ones from the back.
	features [maxFeatures]Feature
}

// Added returns the features that have come to hold.
func (c *Changes) Added() []Feature { return c.features[:c.added] }

// Removed returns the features that hold no longer.
func (c *Changes) Removed() []Feature { return c.features[maxFeatures-c.removed:] }

// Compare sets c to the changes from one position's planes to another's.
func (in Inputs) Compare(c *Changes, before, after *Planes) { compare(c, before, after, in.planes) }

func compareGo(c *Changes, before, after *Planes, planes int) {
	front, back := 0, maxFeatures-1
	for i, now := range after[:planes] {
		for rest := now ^ before[i]; rest != 0; rest = rest.Rest() {
			// Writing to both ends and keeping one spares a branch.
			bit := rest.First() & 63
			f, added := Feature(i*64)+Feature(bit), int(now>>bit&1)
			c.features[front], c.features[back] = f, f
			front, back = front+added, back+added-1
		}
	}
	c.added, c.removed = front, maxFeatures-1-back
}
