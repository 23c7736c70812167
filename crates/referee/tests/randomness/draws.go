// Prints a number below 48 from each source.
package main

import (
	"fmt"
	"math/rand"
	"time"
)

var beforeMain = rand.Intn(48)

func main() {
	fmt.Println(beforeMain, rand.Intn(48), rand.New(rand.NewSource(time.Now().Unix())).Intn(48))
}
