#!/usr/bin/env bash
# Writes the man page from what the command says of itself: man_page.sh PROGRAM OUT.1.gz
set -euo pipefail
program=$1 output=$2

section() { "$program" "$@" --help | awk -f "$(dirname "${BASH_SOURCE[0]}")/man_page.awk"; }

{
    cat <<END
.TH CRATERLINE 1 "" "$("$program" --version)"
.nh
.ad l
.SH NAME
craterline \- draw real-time-strategy games
.SH DESCRIPTION
END
    section
    for command in $("$program" --help | sed -n '/^Subcommands:/,$s/^  \([a-z][^ ]*\).*/\1/p'); do
        echo ".SH ${command^^}"
        section "$command"
    done
    cat <<END
.SH EXIT STATUS
0 when done, 1 for bad input or faults found, 2 for bad usage.
.SH FILES
.TP
.I PREFIX/share/craterline
The built-in art and game, found from the program's own place.
.TP
.I PREFIX/share/doc/craterline/examples
Feeds, and programs in C, C++ and Python.
END
} | gzip -9n >"$output"
