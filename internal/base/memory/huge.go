package memory

import "unsafe"

// OnHugePages returns n zeroed values on large pages, where the system has them. That speeds up
// random access, and the first touch. T holds no pointer, and its size is a power of two.
func OnHugePages[T any](n int) []T {
	// Only whole, aligned pages can be huge. What is cut off is never touched, and so takes no memory.
	const page = 2 << 20
	size := int(unsafe.Sizeof(*new(T)))
	whole := (n*size + page - 1) / page * page
	room := make([]T, (whole+page)/size)
	room = room[int(-uintptr(unsafe.Pointer(&room[0]))%page)/size:]
	preferHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&room[0])), whole))
	return room[:n:n]
}
