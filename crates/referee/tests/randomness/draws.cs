// Prints a number below 48 from each source.
using System;

static class Draws
{
    static void Main()
    {
        int seed = DateTime.Now.Millisecond;
        Console.Write(new Random().Next(48) + " " + new Random((int)DateTime.Now.Ticks).Next(48) + " " + seed * 9301 % 48);
    }
}
