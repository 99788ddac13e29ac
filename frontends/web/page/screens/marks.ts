// What a setter can draw.

export interface Tool {
  /** The mark's heading in the `variant` form, without the number that the user gives. */
  heading: string;
  guide: string;
  /** How many cells make it whole. Without this, the user says when it is. */
  cells?: number;
  /** What its number is called, if it has one. */
  number?: string;
}

const DRAG = "Drag over its cells, or tap them and then Add.";
const line = (heading: string, start = ""): Tool => ({ heading, guide: `${start} ${DRAG}`.trim() });
const dot = (heading: string, guide = "Tap its two cells."): Tool => ({ heading, guide, cells: 2 });
const cell = (heading: string, guide = "Tap a cell."): Tool => ({ heading, guide, cells: 1 });
const outside = (heading: string): Tool => ({
  heading,
  guide: "Tap the cell next to the clue and the one after it, give the number, and then Add.",
  number: "Clue",
});

export const DIGITS = "Digits";
export const ERASE = "erase";

export const TOOLS: Record<string, Record<string, Tool>> = {
  Areas: {
    Cage: {
      heading: "cage",
      guide: "Drag over its cells or tap them, give any sum, and then Add.",
      number: "Sum",
    },
    Region: line("region", "Regions replace the boxes."),
    "Extra region": line("extra-region"),
  },
  Lines: {
    Thermometer: line("thermometer", "Start at the bulb."),
    Arrow: line("arrow", "Start at the circle."),
    Whispers: line("whispers"),
    Renban: line("renban"),
    Palindrome: line("palindrome"),
    Between: line("between"),
    "Region sum": line("region-sum"),
  },
  Dots: {
    "White dot": dot("difference"),
    "Black dot": dot("ratio"),
    X: dot("xv 10"),
    V: dot("xv 5"),
    "Greater than": dot("greater-than", "Tap the greater cell, and then the other."),
    Odd: cell("odd"),
    Even: cell("even"),
  },
  "Outside clues": {
    Sandwich: outside("sandwich"),
    "X-sum": outside("x-sum"),
    Skyscraper: outside("skyscraper"),
    "Little killer": outside("little-killer"),
  },
  Other: { "Erase marks": cell(ERASE, "Tap a cell of a mark or a region to remove it.") },
};
