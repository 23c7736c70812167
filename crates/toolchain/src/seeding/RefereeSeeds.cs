// Seeds that follow from REFEREE_MOVE_SEED. A bot's code is edited to use them; see seeding.toml.
static class RefereeSeeds
{
    static readonly string MoveSeed = System.Environment.GetEnvironmentVariable("REFEREE_MOVE_SEED");
    static long drawn;

    // The top 31 bits of SplitMix64.
    public static int Next()
    {
        if (MoveSeed == null) return new System.Random().Next();
        unchecked
        {
            ulong count = (ulong)System.Threading.Interlocked.Increment(ref drawn);
            ulong z = ulong.Parse(MoveSeed, System.Globalization.CultureInfo.InvariantCulture) + count * 0x9E3779B97F4A7C15;
            z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
            z = (z ^ z >> 27) * 0x94D049BB133111EB;
            return (int)(z >> 33);
        }
    }
}
