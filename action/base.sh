#!/usr/bin/env bash
# Prints the revision that the audit compares with, once the clone has it. If there is none, it prints nothing
# and says why on standard error.
set -uo pipefail

# Only fixed text comes here, so nothing needs escaping.
say() {
    local severity=$1
    shift
    echo "::$severity title=levelaudit::$*" >&2
    printf '> %s\n\n' "$*" >>"$GITHUB_STEP_SUMMARY"
}

commit_of() { git rev-parse --verify --quiet --end-of-options "$1^{commit}"; }
is_shallow() { [ "$(git rev-parse --is-shallow-repository)" = true ]; }
fetch() { git fetch --quiet --no-tags --no-recurse-submodules "$@"; }

# Prints a revision's commit, and fetches it if need be. A depth would make a full clone shallow.
obtain() {
    commit_of "$1" && return
    if is_shallow; then
        fetch --depth=1 --end-of-options origin "${1#origin/}" || return
    else
        fetch --end-of-options origin "${1#origin/}" || return
    fi
    commit_of FETCH_HEAD
}

# Prints where the checkout parted from a commit. A game's whole history can be huge, so it comes last.
fork_point() {
    local other=$1 head more
    # The server lacks any commit that the workflow has made on top of a pull request.
    head=${PULL_HEAD:-$(commit_of HEAD)}
    for more in --deepen=50 --deepen=1000 --unshallow; do
        git merge-base HEAD "$other" && return
        is_shallow || return
        fetch "$more" origin "$other" "$head" || return
    done
    git merge-base HEAD "$other"
}

# A shallow clone hides parents from rev-parse, but the commit itself still names them.
parent() { git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p' | sed -n "$1p"; }

# Whether the checkout is a commit, or builds on it.
contains() { git merge-base --is-ancestor "$1" HEAD 2>/dev/null; }

holds_pull_request() {
    [ "$(parent 2)" = "$PULL_HEAD" ] && return
    # On pull_request_target this commit is the base's. On the other events it is the merge.
    [ "$GITHUB_EVENT_NAME" != pull_request_target ] && contains "${GITHUB_SHA:-}" && return
    contains "$PULL_HEAD" && return
    # The branch may have gained commits since the event.
    is_shallow && fetch --deepen=50 origin "$(commit_of HEAD)" 2>/dev/null && contains "$PULL_HEAD"
}

# A pass would be taken for the pull request's. With a 'since' of its own, a workflow may audit another repository.
expect_pull_request() {
    if [ "$GITHUB_EVENT_NAME" = pull_request_target ]; then
        (enter_repository && holds_pull_request) && return
        say error "The pull request was NOT audited: on pull_request_target, the checkout holds none of its" \
            "changes. Run this action on pull_request."
        return 1
    elif [ -n "$PULL_HEAD" ] && [ "$SINCE" = "$PULL_BASE" ]; then
        (! enter_repository || holds_pull_request) && return
        say error "The pull request was NOT audited: the checkout holds none of its changes. Remove 'ref' from" \
            "the checkout step."
        return 1
    fi
}

pull_request_base() {
    local base
    if [ "$(parent 2)" = "$PULL_HEAD" ]; then
        parent 1
    elif base=$(obtain "$PULL_BASE") && fork_point "$base"; then
        # The head alone lacks what the base has gained since, and those levels would look lost.
        return
    else
        say error "The pull request's base can't be found. Check out with fetch-depth: 0."
        return 1
    fi
}

push_base() {
    local default fork is_new=true
    # A new branch or tag has all zeros here.
    if [[ $PUSH_BEFORE == *[!0]* ]]; then
        obtain "$PUSH_BEFORE" && return
        is_new=false
    fi
    if default=$(obtain "origin/$DEFAULT_BRANCH") && fork=$(fork_point "$default") &&
        [ "$fork" != "$(commit_of HEAD)" ]; then
        $is_new || say warning "The commit before this push can't be fetched, so it is compared with the default branch."
        echo "$fork"
    elif $is_new; then
        say notice "Nothing was compared: this push has no earlier commit. Set the input 'since' to name one."
    else
        say error "The commit before this push can't be fetched, so a released level could be lost unseen. Check out" \
            "with fetch-depth: 0. If the push was forced, set the input 'since' to the last release."
        return 1
    fi
}

follows_push() { [ "$GITHUB_EVENT_NAME" = push ] && [ "$SINCE" = "$PUSH_BEFORE" ]; }

choose() {
    if [ "$SINCE" = "$PULL_BASE" ]; then
        pull_request_base
    elif follows_push; then
        push_base
    else
        echo "$SINCE"
    fi
}

# A shallow submodule has only today's commit, and the earlier levels may be in another.
obtain_submodules() {
    local commit=$1 path earlier
    # shellcheck disable=SC2016 # Git sets sm_path.
    git submodule --quiet foreach 'printf "%s\0" "$sm_path"' | while IFS= read -r -d '' path; do
        if earlier=$(git rev-parse --verify --quiet "$commit:$path"); then
            (cd "./$path" && obtain "$earlier" >/dev/null && obtain_submodules "$earlier")
        fi
    done
}

# The workspace is no repository when checkout has a `path`, and the config may be in a submodule.
enter_repository() {
    local top
    top=$(git -C "$(dirname -- "$CONFIG")" rev-parse --show-toplevel 2>/dev/null) || return
    while [ -n "$top" ]; do
        cd "$top" || return
        top=$(git rev-parse --show-superproject-working-tree)
    done
}

expect_pull_request || exit
if [ -z "$SINCE" ]; then
    say notice "Nothing was compared: no earlier revision is given. Set the input 'since' to name one."
    exit 0
fi
if ! enter_repository; then
    say error "The input 'config' names no file in a git checkout. If checkout has a 'path', start 'config' with it." \
        "If the runner has no git, install it before the checkout."
    exit 1
fi
revision=$(choose) || exit
[ -n "$revision" ] || exit 0

if ! commit=$(obtain "$revision"); then
    # The audit fails on it, and says how to get it.
    echo "$revision"
    exit 0
fi
if [ "$commit" = "$(commit_of HEAD)" ]; then
    say warning "The checkout is compared with itself: the input 'since' names the commit that is checked out."
fi
obtain_submodules "$commit"
echo "$commit"
