// A pick-15 bot. It runs once for each move: it reads game.in and writes game.out. See RULES.md.

using System;
using System.Collections.Generic;
using System.IO;

static class Game
{
    // IMPROVE HERE: this takes a win when it sees one, but never stops the opponent's.
    static int Choose(List<int> mine, List<int> theirs, Random random)
    {
        var free = new List<int>();
        for (int number = 1; number <= 9; number++)
        {
            if (mine.Contains(number) || theirs.Contains(number)) continue;
            if (Wins(mine, number)) return number;
            free.Add(number);
        }
        return free[random.Next(free.Count)];
    }

    // Whether the number makes 15 with two numbers of the hand.
    static bool Wins(List<int> hand, int number)
    {
        return hand.Exists(a => hand.Exists(b => a < b && a + b + number == 15));
    }

    // Reads one line, which may be empty.
    static List<int> ParseHand(string line)
    {
        string[] words = line.Split(new[] { ' ' }, StringSplitOptions.RemoveEmptyEntries);
        return new List<int>(Array.ConvertAll(words, int.Parse));
    }

    static void Main()
    {
        string[] lines = File.ReadAllLines("game.in");
        List<int> mine = ParseHand(lines[0]), theirs = ParseHand(lines[1]);
        File.WriteAllText("game.out", Choose(mine, theirs, new Random()) + "\n");
    }
}
