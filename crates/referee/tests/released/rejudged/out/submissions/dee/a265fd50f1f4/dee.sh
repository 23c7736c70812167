#!/bin/sh
echo cherry > game.out
