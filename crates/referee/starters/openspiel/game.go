// A bot for any of OpenSpiel's games. It runs once for each move: it reads game.in and writes game.out. See RULES.md.
package main

import (
	"fmt"
	"log"
	"math/rand"
	"os"
	"strconv"
	"strings"
	"time"
)

// IMPROVE HERE: this takes any legal action.
func choose(seat int, legal, history []int, knowledge string, random *rand.Rand) int {
	return legal[random.Intn(len(legal))]
}

// numbers reads one line, which may be empty.
func numbers(line string) []int {
	var all []int
	for _, word := range strings.Fields(line) {
		number, err := strconv.Atoi(word)
		if err != nil {
			log.Fatal(err)
		}
		all = append(all, number)
	}
	return all
}

func main() {
	input, err := os.ReadFile("game.in")
	if err != nil {
		log.Fatal(err)
	}
	parts := strings.SplitN(string(input), "\n", 4)
	random := rand.New(rand.NewSource(time.Now().UnixNano()))
	action := choose(numbers(parts[0])[0], numbers(parts[1]), numbers(parts[2]), parts[3], random)
	if err := os.WriteFile("game.out", []byte(fmt.Sprintln(action)), 0o644); err != nil {
		log.Fatal(err)
	}
}
