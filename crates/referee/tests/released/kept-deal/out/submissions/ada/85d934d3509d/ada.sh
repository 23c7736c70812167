#!/bin/sh
echo 1 > game.out
