#!/bin/sh
# Tells each seat the judge's seed. The first mover wins if that seed is even.
read -r log
case $log in
*response*response*)
    case $REFEREE_SEED in *[02468]) first=2 ;; *) first=0 ;; esac
    echo "{\"command\": \"finish\", \"content\": {\"0\": $first, \"1\": 1}, \"display\": \"over\"}" ;;
*response*) echo "{\"command\": \"request\", \"content\": {\"1\": {\"seed\": \"$REFEREE_SEED\"}}}" ;;
*) echo "{\"command\": \"request\", \"content\": {\"0\": \"$REFEREE_SEED\"}, \"display\": {\"turn\": 0}}" ;;
esac
