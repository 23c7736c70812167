#!/usr/bin/env bash
# make-3d5626f.sh REFEREE: how these results folders were made, with the executable of commit 3d5626f.
# They stand for what users have on disk, so never make them again with a later one.
set -euo pipefail
referee=$(realpath "$1")
cd "$(dirname "$0")"
run() { "$referee" run cup.toml --jobs 1 "$@"; }

for name in live swiss knockout gauntlet unbuilt-bye early-foul early-illegal; do (cd "$name" && run --out out); done

# after_edit NAME FILE EDIT: plays and publishes NAME with FILE edited by sed, and then runs it as it is.
after_edit() {
    cp -r "$1" earlier
    (cd earlier && sed -i "$3" "$2" && run --out "../$1/out" && "$referee" publish "../$1/out" --out site)
    rm -r earlier
    (cd "$1" && run --out out)
}
after_edit course 'download/Bo Birch_1202_assignsubmission_file_/game' 's/9 8/8 9/'
after_edit solo entries/bo.sh 's/2/3/'
after_edit kept-deal judge.sh 's/^deal=fair/deal=bad/'

# A report is derived from the other files, and is large.
find . \( -name 'report.html*' -o -name report-version.js \) -delete
