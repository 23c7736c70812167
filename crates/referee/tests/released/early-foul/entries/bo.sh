#!/bin/sh
echo foul > game.out
