// This file makes math/rand follow from REFEREE_MOVE_SEED; see seeding.toml.
package main

// The imports are renamed, since a bot may use their names for something else.
import (
	refereeRand "math/rand"
	refereeOS "os"
	refereeStrconv "strconv"
	refereeAtomic "sync/atomic"
)

var refereeMoveSeed, _ = refereeStrconv.ParseUint(refereeOS.Getenv("REFEREE_MOVE_SEED"), 10, 64)
var refereeSeedsDrawn uint64

// This runs before the bot's own variables are set.
var _ = refereeSeedPackage()

// refereeSeed gives 63 bits of SplitMix64.
func refereeSeed() int64 {
	z := refereeMoveSeed + refereeAtomic.AddUint64(&refereeSeedsDrawn, 1)*0x9E3779B97F4A7C15
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return int64((z ^ z>>31) >> 1)
}

// refereeTime stands in for a reading of the clock, and is as large as one in seconds.
func refereeTime() int64 {
	return 1<<30 + refereeSeed()%(1<<30)
}

func refereeSeedPackage() error {
	// From Go 1.24 on, Seed does nothing without this setting.
	settings := refereeOS.Getenv("GODEBUG")
	refereeOS.Setenv("GODEBUG", "randseednop=0")
	refereeRand.Seed(refereeSeed())
	return refereeOS.Setenv("GODEBUG", settings)
}
