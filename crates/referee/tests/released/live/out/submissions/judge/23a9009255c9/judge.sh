#!/bin/sh
# Stays alive, and asks all three seats once. The seat that says "high" wins.
read -r _
echo '{"command": "request", "content": {"0": "go", "1": "go", "2": "go"}}'
echo '>>>BOTZONE_REQUEST_KEEP_RUNNING<<<'
read -r replies
points() { case $replies in *"\"$1\":{\"response\":\"high"*) number=1 ;; *) number=0 ;; esac; }
points 0 && first=$number
points 1 && second=$number
points 2
echo "{\"command\": \"finish\", \"content\": {\"0\": $first, \"1\": $second, \"2\": $number}}"
echo '>>>BOTZONE_REQUEST_KEEP_RUNNING<<<'
