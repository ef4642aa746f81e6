// A whole game: slide over the ice until a wall stops you, and pick up every gem on the way.

using System;
using System.Collections.Generic;
using System.Linq;

public enum Move { up, down, left, right }

public class Level
{
    public string[] map = { };
}

public class State
{
    public string[] map = { };
    public int row, column;
}

public class Ice : LevelAudit.Rules<Level, State, Move>
{
    static readonly (int Down, int Right)[] Steps = { (-1, 0), (1, 0), (0, -1), (0, 1) };

    static void Main() => new Ice().Serve();

    public override State Load(Level level, LevelAudit.Setup setup)
    {
        var row = Array.FindIndex(level.map, line => line.Contains('@'));
        return new State { map = level.map.Select(line => line.Replace('@', '.')).ToArray(), row = row, column = level.map[row].IndexOf('@') };
    }

    public override IEnumerable<Move> Moves(State state) => Enum.GetValues(typeof(Move)).Cast<Move>().Where(move => IsOpen(state, move));

    public override State Play(State state, Move move)
    {
        while (IsOpen(state, move))
        {
            state.row += Steps[(int)move].Down;
            state.column += Steps[(int)move].Right;
            state.map = WithTile(state, ".");
        }
        return state;
    }

    public override bool Won(State state) => !state.map.Any(line => line.Contains('*'));

    public override IEnumerable<string> Rows(State state) => WithTile(state, "@");

    static bool IsOpen(State state, Move move)
    {
        var line = state.map.ElementAtOrDefault(state.row + Steps[(int)move].Down) ?? "";
        return line.ElementAtOrDefault(state.column + Steps[(int)move].Right) is not ('#' or '\0');
    }

    static string[] WithTile(State state, string tile) =>
        state.map.Select((line, row) => row == state.row ? line.Remove(state.column, 1).Insert(state.column, tile) : line).ToArray();
}
