#!/bin/sh
# The number is a penalty, which follows from the deal.
read -r log
case $log in
*response*) echo "{\"command\": \"finish\", \"content\": {\"0\": -$((${REFEREE_SEED%"${REFEREE_SEED#????}"}))}}" ;;
*) echo '{"command": "request", "content": {"0": "go"}}' ;;
esac
