#!/bin/sh
# Deals a number, keeps it in `initdata`, and asks every seat once. A seat's score follows from the deal and the last
# digit of its reply. The test puts the settings above this.
: "${seats:?}" "${lowest_deal:?}" "${factor:?}" "${lines:?}" "${foul:?}"
read -r log
deal=$((lowest_deal + ${REFEREE_SEED#"${REFEREE_SEED%?}"} % 3))
case $log in *'"initdata":'[0-9]'}') deal=${log##*:} deal=${deal%?} ;; esac
content='' counts='' illegal=''
for seat in $seats; do
    counts="$counts, \"$seat\": $lines"
    case $log in
    *response*)
        reply=${log##*\""$seat"\":\{\"response\":} reply=${reply%%,*} reply=${reply%\"} reply=${reply%\\n}
        digit=${reply#"${reply%?}"}
        case $digit in "$foul") illegal="$illegal, \"$seat\": \"foul\"" ;; [0-9]) ;; *) digit=0 ;; esac
        content="$content, \"$seat\": $(((digit * deal % 7 - 3) * factor))" ;;
    *) content="$content, \"$seat\": \"$deal\"" ;;
    esac
done
case $log in
*response*) echo "{\"command\": \"finish\", \"content\": {${content#,}}, \"illegal\": {${illegal#,}}}" ;;
*) echo "{\"command\": \"request\", \"content\": {${content#,}}, \"lines\": {${counts#,}}, \"initdata\": $deal}" ;;
esac
