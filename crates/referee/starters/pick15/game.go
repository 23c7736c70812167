// A pick-15 bot. It runs once for each move: it reads game.in and writes game.out. See RULES.md.
package main

import (
	"fmt"
	"log"
	"math/rand"
	"os"
	"strings"
	"time"
)

// A hand is the set of numbers that one side holds.
type hand map[int]bool

// IMPROVE HERE: this takes a win when it sees one, but never stops the opponent's.
func choose(mine, theirs hand, random *rand.Rand) int {
	var free []int
	for number := 1; number <= 9; number++ {
		if !mine[number] && !theirs[number] {
			free = append(free, number)
		}
	}
	for _, number := range free {
		if wins(mine, number) {
			return number
		}
	}
	return free[random.Intn(len(free))]
}

// wins reports whether the number makes 15 with two numbers of the hand.
func wins(h hand, number int) bool {
	for a := range h {
		if b := 15 - number - a; a != b && h[b] {
			return true
		}
	}
	return false
}

// parseHand reads one line, which may be empty.
func parseHand(line string) hand {
	h := hand{}
	for _, word := range strings.Fields(line) {
		h[int(word[0]-'0')] = true
	}
	return h
}

func main() {
	input, err := os.ReadFile("game.in")
	if err != nil {
		log.Fatal(err)
	}
	first, second, _ := strings.Cut(string(input), "\n")
	mine, theirs := parseHand(first), parseHand(second)
	number := choose(mine, theirs, rand.New(rand.NewSource(time.Now().UnixNano())))
	if err := os.WriteFile("game.out", []byte(fmt.Sprintln(number)), 0o644); err != nil {
		log.Fatal(err)
	}
}
