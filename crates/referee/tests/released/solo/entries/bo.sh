#!/bin/sh
echo 2 > game.out
