#!/bin/sh
# Asks all three seats, and then those that did not say "foul". It names those at the finish.
read -r log
asked='' illegal=''
for seat in 0 1 2; do
    case $log in
    *"\"$seat\":{\"response\":\"foul"*) illegal="\"$seat\": \"fouled\"" ;;
    *) asked="$asked, \"$seat\": \"again\"" ;;
    esac
done
case $log in
*again*) echo "{\"command\": \"finish\", \"content\": {\"0\": 0, \"1\": 0, \"2\": 0}, \"illegal\": {$illegal}}" ;;
*response*) echo "{\"command\": \"request\", \"content\": {${asked#,}}}" ;;
*) echo '{"command": "request", "content": {"0": "go", "1": "go", "2": "go"}}' ;;
esac
