#!/usr/bin/env bash
# make-870e6de.sh REFEREE: how these results folders were made, with the executable of commit 870e6de.
# They stand for what users have on disk, so never make them again with a later one.
set -euo pipefail
referee=$(realpath "$1")
cd "$(dirname "$0")"
run() { "$referee" run cup.toml --jobs 1 "$@"; }

for name in pick15 planes judge-files judge-botzone download projects; do (cd "$name" && run --out out); done
(cd shards && for index in 1 2 3; do run --shard "$index/3" --out "out-$index"; done)
# A limit on file size stops this run inside a match.
(cd unfinished && ulimit -S -f 6 && ! run --out out)
(cd person && "$referee" play --level easy --first alternate --best-of 3 --seed person --out out < typed.txt)

# A changed entry, a late one, a withdrawn one, a rejudge on request, and a changed judge.
cp -r rejudged earlier
(
    cd earlier
    sed -i s/apple/plum/ judge.sh
    sed -i s/berry/banana/ entries/bo.sh
    mv entries/cy.sh entries/dee.sh
    run --out ../rejudged/out
    cp ../rejudged/entries/* entries
    rm entries/dee.sh
    run --out ../rejudged/out --rejudge ada
)
rm -r earlier
(cd rejudged && run --out out)

# A report is derived from the other files, and is large.
find . -name 'report.html*' -delete
