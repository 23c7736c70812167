#!/bin/sh
echo banana > game.out
