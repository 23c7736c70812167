#!/bin/sh
while read -r _; do echo low; done
