// Reads [address, type, solution] as JSON, and prints for each whether pzpr takes that solution.
const pzpr = require("pzpr");

const DIGITS = ["sudoku", "skyscrapers", "kakuro", "fillomino", "suguru"];

function enter(board, type, solution) {
  const inset = type === "kakuro" ? 1 : 0;
  const at = (x, y) => solution[(y - 1) / 2 + inset]?.[(x - 1) / 2 + inset] ?? 0;
  if (["slitherlink", "shikaku", "masyu", "hashi"].includes(type)) {
    board.border.each((border) => {
      const [x, y] = [border.bx % 2 ? 0 : 1, border.by % 2 ? 0 : 1];
      const [first, last] = [at(border.bx - x, border.by - y), at(border.bx + x, border.by + y)];
      if (type === "shikaku") border.setQans(+(first !== last));
      else border.setLineVal(type === "slitherlink" ? first ^ last : Math.floor(first / (x ? 1 : 3)) % 3);
    });
  } else {
    board.cell.each((cell) => {
      const value = at(cell.bx, cell.by);
      if (!DIGITS.includes(type)) cell.setQans(value * (type === "tents" ? 2 : 1));
      else if (value && (cell.qnum < 0 || inset)) cell.setAnum(value);
    });
  }
}

const verdicts = JSON.parse(require("fs").readFileSync(0, "utf8")).map(([address, type, solution]) => {
  const body = address.split("?")[1];
  if (!pzpr.variety.exists(body.split("/")[0])) return null;
  const puzzle = new pzpr.Puzzle().open(body);
  const wasComplete = puzzle.check(true).complete;
  enter(puzzle.board, type, solution);
  return !wasComplete && puzzle.check(true).complete;
});
console.log(JSON.stringify(verdicts));
