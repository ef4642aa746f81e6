// The levelaudit kit for C#. It lets levelaudit play your levels by your game's own code.
// Copy this file into your project as it is, derive from Rules, and call Serve. It needs C# 9 and .NET Standard 2.1,
// as Unity has them, and nothing else.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;
using Members = System.Collections.Generic.Dictionary<string, object>;

namespace LevelAudit
{
    /// <summary>Id and File are empty for a level that has been changed in memory.</summary>
    public sealed class Setup
    {
        public string Id = "";
        public string File = "";
        public int Helpers = 0;
        public int Seed = 0;
    }

    /// <summary>
    /// A level, a state and a move are saved by their fields, public or private, other than those marked
    /// [NonSerialized]. These may be numbers, texts, enums, arrays, lists, dictionaries and more such objects. Two
    /// fields that share one object get a copy each.
    ///
    /// A state must hold all that affects play. Equal states are searched once, so leave out a move counter or a clock
    /// that doesn't affect play, or else override Key. Keep your random number generator in the state.
    ///
    /// If your game can't save its state, override Replay. A state can then be any object: the kit loads the level again
    /// and replays the moves whenever it needs one. That is slower, and needs a Key.
    /// </summary>
    public abstract class Rules<TLevel, TState, TMove>
    {
        /// <summary>The state before the first move.</summary>
        public abstract TState Load(TLevel level, Setup setup);

        /// <summary>Every legal move. With none, it is lost.</summary>
        public abstract IEnumerable<TMove> Moves(TState state);

        /// <summary>The state after a move, or null if that turns out to be illegal. You may change and return the state, which is a copy.</summary>
        public abstract TState Play(TState state, TMove move);

        public abstract bool Won(TState state);

        /// <summary>Equal only for states that play alike.</summary>
        public virtual object Key(TState state) => null;

        /// <summary>About how many moves are left. It may be wrong.</summary>
        public virtual double? Estimate(TState state) => null;

        /// <summary>No win is shorter. If this is ever too high, a proof can be false.</summary>
        public virtual int? LowerBound(TState state) => null;

        /// <summary>A drawing, with a character for each cell.</summary>
        public virtual IEnumerable<string> Rows(TState state) => null;

        /// <summary>The small changes that `fix` may make: each in words, with the level or the fields that it changes.</summary>
        public virtual IEnumerable<(string What, object Level)> Edits(TLevel level) => Array.Empty<(string, object)>();

        /// <summary>The most helpers that the game has.</summary>
        public virtual int Helpers => 0;

        public virtual bool Replay => false;

        Members started;

        /// <summary>Answers levelaudit until it is done. From then on, Console.Out goes to standard error.</summary>
        public void Serve()
        {
            var utf8 = new UTF8Encoding(false);
            using var requests = new StreamReader(Console.OpenStandardInput(), utf8);
            using var answers = new StreamWriter(Console.OpenStandardOutput(), utf8);
            Console.SetOut(Console.Error);
            while (requests.ReadLine() is string line)
            {
                var request = (Members)Json.Parse(line);
                Members answer;
                try
                {
                    answer = Reply(request);
                }
                catch (Exception error)
                {
                    var place = error.StackTrace?.Split('\n')[0].Trim();
                    answer = new Members { ["error"] = $"{error.GetType().Name}: {error.Message} {place}" };
                }
                answer["request"] = request.GetValueOrDefault("request");
                answers.Write(Json.Write(answer) + "\n");
                answers.Flush();
            }
        }

        Members Reply(Members request)
        {
            switch (request["type"])
            {
                case "hello":
                    return new Members { ["type"] = "ready", ["protocol"] = 2, ["helpers"] = Helpers, ["replays"] = Replay };
                case "start":
                    started = request;
                    return Tell(Start(), new List<object>(), true);
                case "expand":
                    var states = (List<object>)request["states"];
                    return new Members { ["next"] = states.Select(sent => Expand(sent, request.ContainsKey("rows"))).ToList() };
                case "edits":
                    var edits = Edits(Json.To<TLevel>(started["level"]));
                    return new Members { ["edits"] = edits.Select(it => new Members { ["what"] = it.What, ["level"] = Json.From(it.Level) }).ToList() };
                default:
                    return new Members { ["error"] = $"these rules have no {request["type"]}" };
            }
        }

        TState Start() => Load(Json.To<TLevel>(started["level"]), Json.To<Setup>(started));

        // Makes a state anew from what was sent for it.
        TState Restore(object sent)
        {
            if (!Replay) return Json.To<TState>(sent);
            var state = Start();
            foreach (var move in (List<object>)sent)
            {
                state = Play(state, Json.To<TMove>(move));
                if (state == null) throw new InvalidOperationException($"The move {Json.Write(move)} was legal before, and now isn't.");
            }
            return state;
        }

        List<object> Expand(object sent, bool isShown)
        {
            var children = new List<object>();
            foreach (var move in Moves(Restore(sent)).Select(move => Json.From(move)).ToList())
            {
                var state = Play(Restore(sent), Json.To<TMove>(move));
                if (state == null) continue;
                var child = Tell(state, Replay ? ((List<object>)sent).Append(move).ToList() : null, isShown);
                child["move"] = move;
                children.Add(child);
            }
            return children;
        }

        Members Tell(TState state, List<object> played, bool isShown)
        {
            var told = new Members { ["state"] = Replay ? played : Json.From(state), ["won"] = Won(state) };
            if (Key(state) is object key) told["key"] = Json.From(key);
            else if (Replay) throw new InvalidOperationException("With Replay, the rules need a Key.");
            if (Estimate(state) is double estimate) told["estimate"] = estimate;
            if (LowerBound(state) is int bound) told["lower_bound"] = bound;
            if (isShown && Rows(state) is IEnumerable<string> rows) told["rows"] = rows.ToList();
            return told;
        }
    }

    /// <summary>JSON as null, bool, numbers, string, List of object, and Dictionary of string and object.</summary>
    public static class Json
    {
        const int DeepestNesting = 64;
        static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;
        static readonly Dictionary<Type, (string Name, FieldInfo Field)[]> FieldsByType = new();

        public static T To<T>(object json) => (T)To(typeof(T), json);

        public static object From(object value, int depth = 0)
        {
            if (depth > DeepestNesting) throw new NotSupportedException("An object holds itself, so it can't be saved. Override Replay.");
            switch (value)
            {
                case null or string or bool or decimal:
                    return value;
                case char or Enum:
                    return value.ToString();
                case Delegate or IntPtr:
                    throw Unsaveable(value.GetType());
                case IDictionary entries:
                    return entries.Keys.Cast<object>().ToDictionary(key => Convert.ToString(key, Invariant), key => From(entries[key], depth + 1));
                case Array { Rank: 2 } grid:
                    List<object> Row(int row) => Enumerable.Range(0, grid.GetLength(1)).Select(column => From(grid.GetValue(row, column), depth + 1)).ToList();
                    return Enumerable.Range(0, grid.GetLength(0)).Select(Row).ToList<object>();
                case IEnumerable entries:
                    return entries.Cast<object>().Select(entry => From(entry, depth + 1)).ToList();
                default:
                    return value.GetType().IsPrimitive ? value : FieldsOf(value.GetType()).ToDictionary(it => it.Name, it => FromField(it.Field, value, depth));
            }
        }

        static object FromField(FieldInfo field, object holder, int depth)
        {
            var value = field.GetValue(holder);
            ExpectKind(field.FieldType, value);
            return From(value, depth + 1);
        }

        // An object of a derived class would come back as its base class, with other rules.
        static void ExpectKind(Type declared, object value)
        {
            if (value == null || value is string || declared == typeof(object)) return;
            if (value is IDictionary entries && declared.IsGenericType)
                foreach (var entry in entries.Values) ExpectKind(declared.GetGenericArguments()[1], entry);
            else if (value is IEnumerable list && ElementOf(declared) is { IsSealed: false } element)
                foreach (var entry in list) ExpectKind(element, entry);
            else if (value is not IEnumerable && value.GetType() != (Nullable.GetUnderlyingType(declared) ?? declared))
                throw Unsaveable(value.GetType());
        }

        static Type ElementOf(Type type) => type.GetElementType() ?? type.GetGenericArguments().FirstOrDefault();

        static Exception Unsaveable(Type type) => new NotSupportedException($"A {type.Name} can't be saved there. Use plainer data, or override Replay.");

        static object To(Type type, object json)
        {
            if (json == null || type == typeof(object)) return json;
            type = Nullable.GetUnderlyingType(type) ?? type;
            if (type.IsEnum) return Enum.Parse(type, Convert.ToString(json, Invariant), true);
            if (json is List<object> entries) return ToList(type, entries);
            if (json is not Members members) return Convert.ChangeType(json, type, Invariant);
            if (typeof(IDictionary).IsAssignableFrom(type))
            {
                var (dictionary, types) = ((IDictionary)Activator.CreateInstance(type), type.GetGenericArguments());
                foreach (var member in members) dictionary[To(types[0], member.Key)] = To(types[1], member.Value);
                return dictionary;
            }
            var hasConstructor = type.IsValueType || type.GetConstructor(Type.EmptyTypes) != null;
            var made = hasConstructor ? Activator.CreateInstance(type) : RuntimeHelpers.GetUninitializedObject(type);
            foreach (var (name, field) in FieldsOf(type))
            {
                var key = members.ContainsKey(name) ? name : members.Keys.FirstOrDefault(it => it.Equals(name, StringComparison.OrdinalIgnoreCase));
                if (key != null) field.SetValue(made, To(field.FieldType, members[key]));
            }
            return made;
        }

        static object ToList(Type type, List<object> entries)
        {
            var element = ElementOf(type) ?? throw Unsaveable(type);
            if (type.IsArray && type.GetArrayRank() == 2)
            {
                var rows = entries.Cast<List<object>>().ToList();
                var grid = Array.CreateInstance(element, rows.Count, rows.FirstOrDefault()?.Count ?? 0);
                for (var row = 0; row < rows.Count; row++)
                    for (var column = 0; column < rows[row].Count; column++)
                        grid.SetValue(To(element, rows[row][column]), row, column);
                return grid;
            }
            var array = Array.CreateInstance(element, entries.Count);
            for (var index = 0; index < entries.Count; index++) array.SetValue(To(element, entries[index]), index);
            if (type.IsArray) return array;
            // A stack lists its top first.
            if (type.GetGenericTypeDefinition() == typeof(Stack<>)) Array.Reverse(array);
            return Activator.CreateInstance(type.IsInterface ? typeof(List<>).MakeGenericType(element) : type, new object[] { array });
        }

        static (string Name, FieldInfo Field)[] FieldsOf(Type type)
        {
            if (FieldsByType.TryGetValue(type, out var known)) return known;
            const BindingFlags Own = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
            var fields = new List<(string, FieldInfo)>();
            for (var owner = type; owner != null; owner = owner.BaseType)
            {
                // The field behind a property is named <Property>k__BackingField.
                var saved = owner.GetFields(Own).Where(field => !field.IsDefined(typeof(NonSerializedAttribute)));
                fields.AddRange(saved.Select(field => (field.Name.TrimStart('<').Split('>')[0], field)));
            }
            return FieldsByType[type] = fields.ToArray();
        }

        public static string Write(object json) => json switch
        {
            null => "null",
            bool flag => flag ? "true" : "false",
            string text => "\"" + string.Concat(text.Select(c => c is < ' ' or > '~' or '"' or '\\' ? $"\\u{(int)c:x4}" : c.ToString())) + "\"",
            Members members => "{" + string.Join(",", members.Select(it => Write(it.Key) + ":" + Write(it.Value))) + "}",
            IEnumerable entries => "[" + string.Join(",", entries.Cast<object>().Select(Write)) + "]",
            float or double => ((IFormattable)json).ToString("R", Invariant),
            _ => Convert.ToString(json, Invariant),
        };

        /// <summary>It is meant for what levelaudit sends, and doesn't look for mistakes.</summary>
        public static object Parse(string text)
        {
            var at = 0;

            // Commas and colons say nothing that the order of the values doesn't.
            char Next()
            {
                while (text[at] is <= ' ' or ',' or ':') at++;
                return text[at];
            }

            string Text()
            {
                var letters = new StringBuilder();
                for (at++; text[at] != '"'; at++)
                {
                    if (text[at] != '\\') letters.Append(text[at]);
                    else if (text[++at] != 'u') letters.Append("\b\f\n\r\t\"\\/"["bfnrt\"\\/".IndexOf(text[at])]);
                    else letters.Append((char)Convert.ToInt32(text.Substring((at += 4) - 3, 4), 16));
                }
                at++;
                return letters.ToString();
            }

            object Value()
            {
                var first = Next();
                if (first == '"') return Text();
                if (first is '[' or '{')
                {
                    var (entries, members) = (new List<object>(), new Members());
                    for (at++; Next() is not (']' or '}');)
                    {
                        if (first == '[') entries.Add(Value());
                        else members[Text()] = Value();
                    }
                    at++;
                    return first == '[' ? entries : members;
                }
                var start = at;
                while (at < text.Length && text[at] is > ' ' and not (',' or ']' or '}')) at++;
                var word = text.Substring(start, at - start);
                if (word is "null" or "true" or "false") return word == "null" ? null : word == "true";
                if (long.TryParse(word, NumberStyles.Integer, Invariant, out var whole)) return whole;
                if (ulong.TryParse(word, NumberStyles.Integer, Invariant, out var large)) return large;
                return double.Parse(word, Invariant);
            }

            return Value();
        }
    }
}
