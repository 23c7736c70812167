// A planes bot. It runs once for each move: it reads game.in and writes game.out. See RULES.md.

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringTokenizer;

class Main {
    static final int UNKNOWN = -1, MISS = 0, HIT = 1, HEAD = 2;

    /** Each direction's letter, and one step that way. */
    static final String LETTERS = "UDLR";
    static final int[][] STEPS = {{0, 1}, {0, -1}, {-1, 0}, {1, 0}};

    /** The cells of a plane, as steps back from its head and steps to the side. */
    static final int[][] SHAPE = {
        {0, 0}, {1, -2}, {1, -1}, {1, 0}, {1, 1}, {1, 2}, {2, 0}, {3, -1}, {3, 0}, {3, 1},
    };

    record Cell(int x, int y) {}

    /** The set of cells has the bit 32 * x + y for each. */
    record Plane(Cell head, char direction, BitSet cells) {}

    /**
     * IMPROVE HERE: this shoots next to a hit, or else anywhere. It knows nothing of a plane's shape.
     * Try keeping those of allPlanes that fit every answer, and shooting where most have their head.
     */
    static Cell shoot(int size, int[][] answers, SplittableRandom random) {
        List<Cell> fresh = new ArrayList<>(), promising = new ArrayList<>();
        for (Cell cell : allCells(size)) {
            if (answers[cell.x][cell.y] != UNKNOWN) continue;
            fresh.add(cell);
            boolean besideHit = false;
            for (int[] step : STEPS) besideHit |= answers[cell.x + step[0]][cell.y + step[1]] == HIT;
            if (besideHit) promising.add(cell);
        }
        List<Cell> targets = promising.isEmpty() ? fresh : promising;
        return targets.get(random.nextInt(targets.size()));
    }

    /** Starting afresh after an overlap keeps all layouts equally likely. */
    static List<Plane> place(int size, int count, SplittableRandom random) {
        List<Plane> options = allPlanes(size), planes = new ArrayList<>();
        BitSet taken = new BitSet();
        while (planes.size() < count) {
            Plane next = options.get(random.nextInt(options.size()));
            if (taken.intersects(next.cells)) {
                planes.clear();
                taken.clear();
            } else {
                planes.add(next);
                taken.or(next.cells);
            }
        }
        return planes;
    }

    static List<Cell> allCells(int size) {
        List<Cell> cells = new ArrayList<>();
        for (int x = 1; x <= size; x++) {
            for (int y = 1; y <= size; y++) cells.add(new Cell(x, y));
        }
        return cells;
    }

    /** Every way to put one plane on the board. */
    static List<Plane> allPlanes(int size) {
        List<Plane> planes = new ArrayList<>();
        for (Cell head : allCells(size)) {
            for (int direction = 0; direction < 4; direction++) {
                int dx = STEPS[direction][0], dy = STEPS[direction][1];
                BitSet cells = new BitSet();
                for (int[] part : SHAPE) {
                    int back = part[0], side = part[1];
                    int x = head.x - back * dx + side * dy, y = head.y - back * dy + side * dx;
                    if (1 <= x && x <= size && 1 <= y && y <= size) cells.set(32 * x + y);
                }
                if (cells.cardinality() == SHAPE.length) {
                    planes.add(new Plane(head, LETTERS.charAt(direction), cells));
                }
            }
        }
        return planes;
    }

    static int next(StringTokenizer words) {
        return Integer.parseInt(words.nextToken());
    }

    public static void main(String[] args) throws IOException {
        StringTokenizer in = new StringTokenizer(Files.readString(Path.of("game.in")));
        int size = next(in), planeCount = next(in), shooting = next(in), shotCount = next(in);
        // What our shots found, with a border of one cell all round.
        int[][] answers = new int[size + 2][size + 2];
        for (int[] column : answers) Arrays.fill(column, UNKNOWN);
        for (int i = 0; i < shotCount; i++) {
            int x = next(in), y = next(in);
            answers[x][y] = next(in);
        }
        // The opponent's shots come next. This bot does not use them.

        SplittableRandom random = new SplittableRandom();
        try (PrintWriter out = new PrintWriter("game.out")) {
            if (shooting == 1) {
                Cell target = shoot(size, answers, random);
                out.println(target.x + " " + target.y);
            } else {
                for (Plane plane : place(size, planeCount, random)) {
                    out.println(plane.head.x + " " + plane.head.y + " " + plane.direction);
                }
            }
        }
    }
}
