#!/bin/sh
# It keeps its deal in `initdata`. The first mover wins on a fair deal.
read -r log
deal=fair
case $log in *'"initdata":"bad"}') deal=bad ;; esac
case $log in
*response*) echo '{"command": "finish", "content": {"0": 1, "1": 0}}' ;;
*) echo "{\"command\": \"request\", \"content\": {\"0\": \"$deal\"}, \"initdata\": \"$deal\"}" ;;
esac
