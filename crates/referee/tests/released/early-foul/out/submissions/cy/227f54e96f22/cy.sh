#!/bin/sh
read -r request < game.in
[ "$request" = go ] && echo fine > game.out
