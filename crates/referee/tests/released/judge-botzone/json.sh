#!/bin/sh
# Replies with the length of its input, which holds the whole history and its data.
read -r input
echo "{\"response\": {\"x\": ${#input}, \"y\": 0.25}, \"debug\": \"json\", \"data\": [1, 2]}"
