// A bot for any of OpenSpiel's games. It runs once for each move: it reads game.in and writes game.out. See RULES.md.

using System;
using System.IO;

static class Game
{
    // IMPROVE HERE: this takes any legal action.
    static long Choose(int seat, long[] legal, long[] history, string knowledge)
    {
        return legal[new Random().Next(legal.Length)];
    }

    // Reads one line, which may be empty.
    static long[] Numbers(string line)
    {
        string[] words = line.Split(new[] { ' ' }, StringSplitOptions.RemoveEmptyEntries);
        return Array.ConvertAll(words, long.Parse);
    }

    static void Main()
    {
        string[] parts = File.ReadAllText("game.in").Split(new[] { '\n' }, 4);
        long action = Choose(int.Parse(parts[0]), Numbers(parts[1]), Numbers(parts[2]), parts[3]);
        File.WriteAllText("game.out", action + "\n");
    }
}
