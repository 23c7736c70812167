package student;

import matchsticks.Move;

/** Empties the first row that is left. */
public class Agent {
    public Move choose(int[] rows) {
        int row = Move.legalIn(rows).get(0).row;
        return new Move(row, rows[row]);
    }
}
