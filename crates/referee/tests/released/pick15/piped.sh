#!/bin/sh
read -r mine
read -r theirs
for n in 9 8 7 6 5 4 3 2 1; do
    case "$mine $theirs" in *$n*) ;; *) echo "$n"; exit 0 ;; esac
done
