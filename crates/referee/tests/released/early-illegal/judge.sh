#!/bin/sh
# It names the first seat's foul at once, and asks the second seat all the same.
read -r log
foul='"illegal": {"0": "too low"}'
case $log in
*response*response*) echo "{\"command\": \"finish\", \"content\": {\"0\": 0, \"1\": 1}, $foul}" ;;
*response*) echo "{\"command\": \"request\", \"content\": {\"1\": \"go\"}, $foul}" ;;
*) echo '{"command": "request", "content": {"0": "go"}}' ;;
esac
