#!/bin/sh
# Compiles quine.template, and prints it with the right data in place of its first line.
set -eu
code=$(oddball cubically golf --template "$(dirname "$0")/quine.template" --width 27)
rest="
$(printf %s "$code" | tail -n +2)"
printf '⇒0%s%s' "$(printf %s "$rest" | od -An -v -tu1 | tr -s ' \n' ff)" "$rest"
