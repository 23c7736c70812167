package student;

import matchsticks.Move;

/** Your agent. Hand in this file. */
public class Agent {
    public Move choose(int[] rows) {
        return Move.legalIn(rows).get(0);
    }
}
