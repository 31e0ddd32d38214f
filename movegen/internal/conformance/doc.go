// Package conformance has only tests. They hold every game to the promises of movegen.Rules, the tuned
// generators to the rulebook, and both to a second, slow implementation that shares no code with them.
package conformance
