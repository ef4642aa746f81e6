// A reader (docs/formats.md): it prints the levels that a game builds in code. Import your own in their place.
//   reader = ["node", "reader.js"]

const [RED, BLUE, LIME] = ["red", "blue", "lime"];
const STAGES = [
  { name: "first", vials: [[RED, BLUE], [BLUE, RED]], spare: 1 },
  { name: "second", vials: [[RED, BLUE], [BLUE, LIME], [LIME, RED]], spare: 1 },
];

const levels = STAGES.map(({ name, vials, spare }) => ({
  id: name,
  capacity: 2,
  bottles: [...vials, ...Array.from({ length: spare }, () => [])],
}));

// Only the levels go to standard output. Log with console.error.
console.log(JSON.stringify(levels));
