#!/bin/sh
read -r turn
read -r x y
printf '%s %s\nsimple\nkept\n' "$turn" "$((x + y))"
