#!/bin/sh
# Asks both seats at once, twice. Each of the words "break", "cheat" and "stall" ends the game in its own way.
read -r log
ask='"command": "request", "content": {"0": {"x": 1, "y": 2}, "1": {"y": 4, "x": 3}}'
case $log in
*'"break"'*) exit 1 ;;
*'"0":{"response":"cheat"'*) echo '{"command": "finish", "content": {"0": 0, "1": 1}, "illegal": {"0": "cheated"}}' ;;
*'"stall"'*) echo "{$ask}" ;;
*output*output*) echo '{"command": "finish", "content": {"0": "0.5", "1": 1.5}, "display": [0.5, 1.5]}' ;;
*output*) echo "{$ask}" ;;
*) echo "{$ask, \"initdata\": {\"drawn\": 7}}" ;;
esac
