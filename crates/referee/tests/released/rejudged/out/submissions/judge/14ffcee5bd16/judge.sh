#!/bin/sh
# The first mover wins, unless it names the losing fruit.
read -r log
case $log in
*plum*) echo '{"command": "finish", "content": {"0": 0, "1": 1}}' ;;
*response*) echo '{"command": "finish", "content": {"0": 1, "1": 0}}' ;;
*) echo '{"command": "request", "content": {"0": "Name a fruit."}}' ;;
esac
