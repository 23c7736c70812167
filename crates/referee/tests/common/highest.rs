//! A game of one turn, in which the highest number wins, and bots whose strength at it is known.

/// The judge's source.
pub fn judge(players: usize) -> String {
    format!("#define PLAYERS {players}\n{}", include_str!("../judges/highest.c"))
}

/// A bot in C, whose Elo is this expression. It may use `number("NAME")` for a variable, and `opening`.
/// Its luck has a Gumbel distribution, so it beats another such bot as often as their Elo says.
pub fn bot(elo: &str) -> String {
    bot_with_salt(elo, "0")
}

/// `salt` is an expression too. Bots with different whole parts of it have unrelated luck from the same seed.
pub fn bot_with_salt(elo: &str, salt: &str) -> String {
    format!(
        r#"#include <math.h>
#include <stdio.h>
#include <stdlib.h>
double number(const char *name) {{ return getenv(name) ? atof(getenv(name)) : 0; }}
int main(void) {{
    int opening = 0;
    if (fscanf(fopen("game.in", "r"), "%*s %d", &opening) != 1) return 1;
    unsigned long long seed = strtoull(getenv("REFEREE_MOVE_SEED"), NULL, 10);
    seed *= 1 + 2 * 0x9E3779B97F4A7C15 * (unsigned long long)({salt});
    double luck = -log(-log(((seed >> 12) + 0.5) / (1ULL << 52)));
    return fprintf(fopen("game.out", "w"), "%f\n", luck + ({elo}) * log(10) / 400) < 0;
}}
"#
    )
}
