package endgame

import "conjure/board"

const light board.Bitboard = 0x55AA55AA55AA55AA

func fileOf(s board.Square) int { return int(s & 7) }

func rankOf(s board.Square) int { return int(s >> 3) }

// asSeenBy turns the board so that c plays upwards.
func asSeenBy(c board.Color, s board.Square) board.Square { return s ^ (56 * board.Square(c)) }

func kingOf(p *board.Position, c board.Color) board.Square { return p.Pieces(c, board.King).First() }

func abs(n int) int { return max(n, -n) }

// distance counts a king's steps.
func distance(a, b board.Square) int { return max(abs(fileOf(a)-fileOf(b)), abs(rankOf(a)-rankOf(b))) }

// cityDistance counts steps along ranks and files.
func cityDistance(a, b board.Square) int { return abs(fileOf(a)-fileOf(b)) + abs(rankOf(a)-rankOf(b)) }
