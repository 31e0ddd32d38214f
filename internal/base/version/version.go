// Package version holds the release number that the command line and both
// protocols report.
package version

// Number is the release, in semantic versioning.
const Number = "1.0.0"

// Name is how the program introduces itself.
const Name = "Conjure " + Number
