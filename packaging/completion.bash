# shellcheck shell=bash
# Completes commands, flags and their choices from --help. Anything else is a file.
_craterline() {
    local program=${1/#\~\//$HOME/} word=$2 before=$3 help words
    if ((COMP_CWORD == 1)); then
        help=$("$program" --help 2>/dev/null)
    else
        help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
    fi
    # Bash splits --view=top into three words.
    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}

    if [[ $word == -* ]]; then
        words=$(awk '/^  -/ { gsub(/,/, " ", $1); print $1 }' <<<"$help")
    elif ((COMP_CWORD == 1)); then
        words=$(awk 'listed { print $1 } /^Subcommands:/ { listed = 1 }' <<<"$help")
    else
        words=$(flag=$before awk '$1 == ENVIRON["flag"] && gsub(/\|/, " ", $2) { print $2 }' <<<"$help")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _craterline craterline
