#!/bin/sh
read -r deal < game.in
[ "$deal" != bad ] && echo 1 > game.out
