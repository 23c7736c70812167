// A planes bot. It runs once for each move: it reads game.in and writes game.out. See RULES.md.
package main

import (
	"bytes"
	"fmt"
	"log"
	"math/rand"
	"os"
	"time"
)

// The answer to a shot is 0 for a miss, 1 for a hit and 2 for a head.
const hit = 1

type cell struct{ x, y int }

type plane struct {
	direction string
	cells     []cell // head first
}

// Each direction's letter, and one step that way.
var steps = []struct {
	letter string
	dx, dy int
}{{"U", 0, 1}, {"D", 0, -1}, {"L", -1, 0}, {"R", 1, 0}}

// The cells of a plane, as steps back from its head and steps to the side.
var shape = []struct{ back, side int }{
	{0, 0}, {1, -2}, {1, -1}, {1, 0}, {1, 1}, {1, 2}, {2, 0}, {3, -1}, {3, 0}, {3, 1},
}

// IMPROVE HERE: this shoots next to a hit, or else anywhere. It knows nothing of a plane's shape.
// Try keeping those of allPlanes that fit every answer, and shooting where most have their head.
func shoot(size int, shots map[cell]int, random *rand.Rand) cell {
	var fresh, promising []cell
	for _, c := range allCells(size) {
		if _, tried := shots[c]; tried {
			continue
		}
		fresh = append(fresh, c)
		for _, step := range steps {
			if shots[cell{c.x + step.dx, c.y + step.dy}] == hit {
				promising = append(promising, c)
				break
			}
		}
	}
	if len(promising) > 0 {
		return promising[random.Intn(len(promising))]
	}
	return fresh[random.Intn(len(fresh))]
}

// place starts afresh after an overlap, which keeps all layouts equally likely.
func place(size, count int, random *rand.Rand) []plane {
	options := allPlanes(size)
	var planes []plane
	taken := map[cell]bool{}
	for len(planes) < count {
		next := options[random.Intn(len(options))]
		planes = append(planes, next)
		for _, c := range next.cells {
			taken[c] = true
		}
		if len(taken) < len(shape)*len(planes) {
			planes, taken = nil, map[cell]bool{}
		}
	}
	return planes
}

func allCells(size int) (cells []cell) {
	for x := 1; x <= size; x++ {
		for y := 1; y <= size; y++ {
			cells = append(cells, cell{x, y})
		}
	}
	return cells
}

// allPlanes lists every way to put one plane on the board.
func allPlanes(size int) (planes []plane) {
	for _, head := range allCells(size) {
		for _, step := range steps {
			var cells []cell
			for _, part := range shape {
				x := head.x - part.back*step.dx + part.side*step.dy
				y := head.y - part.back*step.dy + part.side*step.dx
				if 1 <= x && x <= size && 1 <= y && y <= size {
					cells = append(cells, cell{x, y})
				}
			}
			if len(cells) == len(shape) {
				planes = append(planes, plane{step.letter, cells})
			}
		}
	}
	return planes
}

func main() {
	input, err := os.ReadFile("game.in")
	if err != nil {
		log.Fatal(err)
	}
	reader := bytes.NewReader(input)
	next := func() (number int) {
		if _, err := fmt.Fscan(reader, &number); err != nil {
			log.Fatal("game.in: ", err)
		}
		return number
	}
	size, planeCount, shooting, shotCount := next(), next(), next(), next()
	shots := map[cell]int{}
	for i := 0; i < shotCount; i++ {
		x, y, answer := next(), next(), next()
		shots[cell{x, y}] = answer
	}
	// The opponent's shots come next. This bot does not use them.

	random := rand.New(rand.NewSource(time.Now().UnixNano()))
	var reply bytes.Buffer
	if shooting == 1 {
		target := shoot(size, shots, random)
		fmt.Fprintln(&reply, target.x, target.y)
	} else {
		for _, p := range place(size, planeCount, random) {
			fmt.Fprintln(&reply, p.cells[0].x, p.cells[0].y, p.direction)
		}
	}
	if err := os.WriteFile("game.out", reply.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}
