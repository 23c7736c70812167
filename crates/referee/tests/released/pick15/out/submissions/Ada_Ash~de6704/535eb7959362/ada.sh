#!/bin/sh
{ read -r mine; read -r theirs; } < game.in
for n in 1 2 3 4 5 6 7 8 9; do
    case "$mine $theirs" in *$n*) ;; *) echo "$n" > game.out; exit 0 ;; esac
done
