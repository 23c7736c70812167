#!/bin/sh
# ada
echo 1 > game.out
