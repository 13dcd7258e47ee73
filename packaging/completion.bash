# Completion for holdfast in bash. The commands and options are read from its --help.

_holdfast() {
    local program=${1/#\~/$HOME} current=$2 previous=$3 words word
    COMPREPLY=()
    for word in "${COMP_WORDS[@]:0:COMP_CWORD}"; do
        [[ $word == -- ]] && return # The rest belongs to the user's program.
    done
    # bash splits --abi=apple into three words.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

    if ((COMP_CWORD == 1)); then
        words="--help --version $("$program" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')"
    elif [[ $previous == --abi ]]; then
        words='apple gnustep' current=${current#=}
    elif [[ $current == -* ]]; then
        words="--help $("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-[^ ]*\).*/\1/p')"
    else
        return # bash offers files.
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _holdfast holdfast
