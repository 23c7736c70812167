#!/bin/sh
echo fine > game.out
