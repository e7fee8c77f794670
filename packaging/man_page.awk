# One page of --help as roff. An entry's text starts in column 31, or on the next line if its name is too long.
function roff(text) {
    gsub(/^ +| +$/, "", text)
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}

function entry(name, text,    conflicts) {
    if (match(name, / Excludes: /)) {
        conflicts = substr(name, RSTART + RLENGTH)
        name = substr(name, 1, RSTART - 1)
    }
    sub(/ TEXT/, "", name)
    print ".TP\n\\fB" roff(name) "\\fR\n" roff(text)
    if (conflicts != "") print ".br\nNot with " roff(conflicts)
    held = ""
}

/^   / { entry(held, $0); next }
held != "" { entry(substr(held, 1, 30), substr(held, 31)) }
/^  / { held = $0; next }
/^Usage: / { print ".PP\n\\fB" roff(substr($0, 8)) "\\fR"; next }
/^Subcommands:$/ { print ".SH COMMANDS"; next }
/^$|^Options:$|^Positionals:$/ { next }
{ print roff($0) }
END { if (held != "") entry(substr(held, 1, 30), substr(held, 31)) }
