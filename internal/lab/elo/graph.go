package elo

import "slices"

// graph is a connected, weighted graph, used as a sparse form of its Laplacian matrix. Its size grows with the
// pairs that have met, and not with the square of the number of players.
type graph []edge

type edge struct {
	from, to int
	weight   float64
}

func (g graph) times(x []float64) []float64 {
	product := make([]float64, len(x))
	for _, e := range g {
		flow := e.weight * (x[e.from] - x[e.to])
		product[e.from] += flow
		product[e.to] -= flow
	}
	return product
}

// degrees returns the diagonal of a matrix of n rows.
func (g graph) degrees(n int) []float64 {
	degrees := make([]float64, n)
	for _, e := range g {
		degrees[e.from] += e.weight
		degrees[e.to] += e.weight
	}
	return degrees
}

// solve returns the x with mean zero for which g.times(x) is b. The sum of b must be zero. It uses conjugate
// gradients with a diagonal (Jacobi) preconditioner.
func (g graph) solve(b []float64) []float64 {
	const steps, shrinkage, negligible = 1000, 1e-16, 1e-24
	n := len(b)
	x, direction, scaled := make([]float64, n), make([]float64, n), make([]float64, n)
	residual, degrees := slices.Clone(b), g.degrees(n)
	var first, last float64
	for step := 0; step < steps && len(g) > 0; step++ {
		center(residual) // rounding must not add a constant, for which there is no solution
		for i := range scaled {
			scaled[i] = residual[i] / degrees[i]
		}
		size := dot(residual, scaled)
		if first = max(first, size); size <= max(first*shrinkage, negligible) {
			break
		}
		if step > 0 {
			addScaled(scaled, size/last, direction)
		}
		direction, scaled, last = scaled, direction, size
		image := g.times(direction)
		stride := size / dot(direction, image)
		addScaled(x, stride, direction)
		addScaled(residual, -stride, image)
	}
	center(x)
	return x
}

func center(x []float64) {
	ones := slices.Repeat([]float64{1}, len(x))
	addScaled(x, -dot(x, ones)/float64(len(x)), ones)
}

func dot(x, y []float64) (sum float64) {
	for i := range x {
		sum += x[i] * y[i]
	}
	return sum
}

func addScaled(x []float64, factor float64, y []float64) {
	for i := range x {
		x[i] += factor * y[i]
	}
}
