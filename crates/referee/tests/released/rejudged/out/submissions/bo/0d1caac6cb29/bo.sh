#!/bin/sh
echo berry > game.out
