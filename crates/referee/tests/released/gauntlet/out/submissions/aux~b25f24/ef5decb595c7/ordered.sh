#!/bin/sh
{ read -r a; read -r b; } < game.in
# shellcheck disable=SC2086
for n in $ORDER; do
    case "$a $b" in *$n*) ;; *) echo "$n" > game.out; exit ;; esac
done
