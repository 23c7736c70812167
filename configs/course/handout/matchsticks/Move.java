package matchsticks;

import java.util.ArrayList;
import java.util.List;

/** Taking some matches from one row. Whoever takes the last match wins. */
public final class Move {
    public final int row;
    public final int matches;

    public Move(int row, int matches) {
        this.row = row;
        this.matches = matches;
    }

    public static List<Move> legalIn(int[] rows) {
        List<Move> moves = new ArrayList<>();
        for (int row = 0; row < rows.length; row++) {
            for (int matches = 1; matches <= rows[row]; matches++) {
                moves.add(new Move(row, matches));
            }
        }
        return moves;
    }

    public int[] after(int[] rows) {
        int[] left = rows.clone();
        left[row] -= matches;
        return left;
    }
}
