#!/bin/sh
echo "$REFEREE_SEED" > game.out
