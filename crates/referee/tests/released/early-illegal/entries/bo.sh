#!/bin/sh
# bo
echo 1 > game.out
