//! A small class at pick-15, whose results can be worked out by hand.

/// A script that crashes once `strength` times two numbers are taken. So from both sides, it beats any weaker one.
/// Up to a strength of 3, no game lasts long enough for a line of three. `more` runs first.
pub fn of_strength(strength: usize, more: &str) -> String {
    format!(
        "#!/bin/sh\n{more}\n{{ read -r a; read -r b; }} < game.in\nset -- $a $b\n[ $# -lt {} ] || exit 1\n\
         for n in 1 2 3 4 5 6 7 8 9; do case \"$a $b\" in *$n*) ;; *) echo $n > game.out; exit 0;; esac; done\n",
        2 * strength
    )
}
