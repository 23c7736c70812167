// A planes bot. It runs once for each move: it reads game.in and writes game.out. See RULES.md.

using System;
using System.Collections.Generic;
using System.IO;

struct Cell
{
    public readonly int X, Y;

    public Cell(int x, int y) { X = x; Y = y; }

    public override string ToString() { return X + " " + Y; }
}

class Plane
{
    public char Direction;

    // The head comes first.
    public List<Cell> Cells = new List<Cell>();
}

static class Game
{
    const int Unknown = -1, Hit = 1;

    // Each direction's letter, and one step that way.
    const string Letters = "UDLR";
    static readonly Cell[] Steps = { new Cell(0, 1), new Cell(0, -1), new Cell(-1, 0), new Cell(1, 0) };

    // How far each row of a plane reaches to either side, from the head backwards.
    static readonly int[] Reach = { 0, 2, 0, 1 };

    // IMPROVE HERE: this shoots next to a hit, or else anywhere. It knows nothing of a plane's shape.
    // Try keeping those of AllPlanes that fit every answer, and shooting where most have their head.
    static Cell Shoot(int size, int[,] answers, Random random)
    {
        List<Cell> fresh = AllCells(size).FindAll(cell => answers[cell.X, cell.Y] == Unknown);
        List<Cell> promising =
            fresh.FindAll(cell => Array.Exists(Steps, step => answers[cell.X + step.X, cell.Y + step.Y] == Hit));
        List<Cell> targets = promising.Count > 0 ? promising : fresh;
        return targets[random.Next(targets.Count)];
    }

    // Starting afresh after an overlap keeps all layouts equally likely.
    static List<Plane> Place(int size, int count, Random random)
    {
        List<Plane> options = AllPlanes(size), planes = new List<Plane>();
        while (planes.Count < count)
        {
            Plane next = options[random.Next(options.Count)];
            if (planes.Exists(plane => plane.Cells.Exists(next.Cells.Contains))) planes.Clear();
            else planes.Add(next);
        }
        return planes;
    }

    static List<Cell> AllCells(int size)
    {
        var cells = new List<Cell>();
        for (int x = 1; x <= size; x++)
            for (int y = 1; y <= size; y++) cells.Add(new Cell(x, y));
        return cells;
    }

    // Every way to put one plane on the board.
    static List<Plane> AllPlanes(int size)
    {
        var planes = new List<Plane>();
        foreach (Cell head in AllCells(size))
        {
            for (int direction = 0; direction < 4; direction++)
            {
                Cell step = Steps[direction];
                var plane = new Plane { Direction = Letters[direction] };
                for (int back = 0; back < Reach.Length; back++)
                    for (int side = -Reach[back]; side <= Reach[back]; side++)
                        plane.Cells.Add(
                            new Cell(head.X - back * step.X + side * step.Y, head.Y - back * step.Y + side * step.X));
                if (plane.Cells.TrueForAll(cell => 1 <= cell.X && cell.X <= size && 1 <= cell.Y && cell.Y <= size))
                    planes.Add(plane);
            }
        }
        return planes;
    }

    static void Main()
    {
        string[] words = File.ReadAllText("game.in").Split(new[] { ' ', '\n' }, StringSplitOptions.RemoveEmptyEntries);
        int[] numbers = Array.ConvertAll(words, int.Parse);
        int size = numbers[0], planeCount = numbers[1], shooting = numbers[2], shotCount = numbers[3];
        // What our shots found, with a border of one cell all round.
        var answers = new int[size + 2, size + 2];
        foreach (Cell cell in AllCells(size)) answers[cell.X, cell.Y] = Unknown;
        for (int at = 4; at < 4 + 3 * shotCount; at += 3) answers[numbers[at], numbers[at + 1]] = numbers[at + 2];
        // The opponent's shots come next. This bot does not use them.

        Random random = new Random();
        List<string> lines = shooting == 1
            ? new List<string> { Shoot(size, answers, random).ToString() }
            : Place(size, planeCount, random).ConvertAll(plane => plane.Cells[0] + " " + plane.Direction);
        File.WriteAllLines("game.out", lines);
    }
}
