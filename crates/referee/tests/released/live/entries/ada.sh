#!/bin/sh
while read -r _; do echo high; done
