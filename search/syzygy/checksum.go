package syzygy

import (
	"encoding/binary"
	"hash/crc32"
	"math/bits"
)

// A file ends with a checksum, made with Google's CityHash, version 1.0.3. Each 16 MiB are hashed to 256 bits with its CRC
// variant, and all those to 128 bits. This file has what that takes for a single such piece.

// maxChecksummed is the size of the largest file that hasRightChecksum takes.
const maxChecksummed = 16<<20 + checksumSize

// The constants of CityHash.
const (
	city0, city1, city3 uint64 = 0xc3a5c85c97cb3127, 0xb492b66fbe98f273, 0xc949d7c7509e6557
	cityPair            uint64 = 0x9ddfea08eb382d69
)

func hasRightChecksum(file []byte) bool {
	contents, stored := file[:len(file)-checksumSize], file[len(file)-checksumSize:]
	return narrow(wideHash(contents)) == [2]uint64{word(stored, 0), word(stored, 1)}
}

func word(data []byte, i int) uint64 { return binary.LittleEndian.Uint64(data[8*i:]) }

func stir(x uint64) uint64 { return x ^ x>>47 }

func hashPair(a, b uint64) uint64 { return stir((b^stir((a^b)*cityPair))*cityPair) * cityPair }

// wideState takes in 40 bytes at a time. Five of its lanes each take a word and feed a CRC; the sixth only waits a turn.
type wideState struct {
	lanes [6]uint64
	crcs  [5]uint32
	table *crc32.Table
	bytes [8]byte
}

func (s *wideState) absorb(data []byte, light bool) {
	first := s.lanes[0]
	for i, rotation := range [...]int{41, 27, 41, 33, 25} {
		factor := city0
		if light {
			rotation, factor = rotation^1, 1
		}
		s.lanes[i] = bits.RotateLeft64(s.lanes[i+1], -rotation)*factor + word(data, i)
		binary.LittleEndian.PutUint64(s.bytes[:], s.lanes[i])
		s.crcs[i] = ^crc32.Update(^s.crcs[i], s.table, s.bytes[:]) // the processor's instruction does not invert
	}
	s.lanes[5] = first
}

// wideHash is CityHashCrc256.
func wideHash(data []byte) (hash [4]uint64) {
	const step, round = 40, 240
	var seed uint32
	if len(data) < round {
		seed = ^uint32(len(data))
		data = append(data[:len(data):len(data)], make([]byte, round-len(data))...)
	}
	size := uint64(len(data))
	head, neck := hashPair(word(data, 12)+city0, size), word(data, 15)*city0+size
	s := &wideState{
		lanes: [6]uint64{word(data, 7) + city0, word(data, 12) + city0, head, neck, word(data, 23) + uint64(seed), head + neck},
		crcs:  [5]uint32{seed}, table: crc32.MakeTable(crc32.Castagnoli),
	}
	for at := 0; at < len(data); at += step {
		s.absorb(data[min(at, len(data)-step):], at < len(data)/round*round && at/step%2 == 0)
	}
	lanes := s.lanes
	upper, lower := uint64(s.crcs[3])<<32+uint64(s.crcs[4]), uint64(s.crcs[1])<<32+uint64(s.crcs[2])
	first, second := hashPair(lanes[0], upper), lanes[1]+lower
	third := hashPair(lanes[2], uint64(s.crcs[0])) + uint64(s.crcs[3])
	left := hashPair(first, hashPair(lanes[3], lanes[4]+head)) + upper + lanes[4]
	right := hashPair(upper+lanes[4], uint64(s.crcs[3])+hashPair(lower, lanes[5])) + third
	hash[0] = left + hashPair(second, third) + first + right + lower
	carried := stir((first+right)*city0)*city0 + second
	hash[1] = neck + carried + hash[0]
	carried = stir(carried*city0)*city0 + third
	hash[2] = carried + hash[1]
	hash[3] = stir((carried+left)*city0)*city0 + hash[2]
	return hash
}

// narrow is CityHash128 of 32 bytes.
func narrow(w [4]uint64) [2]uint64 {
	const rest = 16 // the bytes after those that make the seed
	seed := stir((w[0]^city3)*city1) * city1
	mixed := w[1]*city1 + (hashPair(w[2], bits.RotateLeft64(w[3]+rest, -rest)) ^ w[3])
	low, high := hashPair(seed, mixed), hashPair(stir(seed+w[2]), w[1])
	return [2]uint64{low ^ high, hashPair(high, low)}
}
