#!/bin/sh
echo apple > game.out
