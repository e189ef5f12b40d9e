/** Random programs that never end: every error is trapped, and the last line goes back to the first. */
import fc from "fast-check";
import { joined, linesOf, often, oneOf, upTo } from "./grammar.ts";

const LINES = 14;
/** Counts to 40, and doubles its argument. */
const MACHINE_CODE = [0x06, 40, 0x10, 0xfe, 0xcd, 0x7f, 0x0a, 0x29, 0xc3, 0x9a, 0x0a];

const line = upTo(LINES + 1, 1).map((index) => 10 * index);
const constant = fc.oneof(
  often(4, upTo(9)),
  often(1, upTo(40_000)),
  often(2, joined(upTo(999), ".", upTo(9999))),
  often(1, joined(upTo(99), oneOf("E E- D D-"), upTo(36))),
  often(1, oneOf("32767 -32768 .5 16777215 1.7E38 3E-39 123456789.125 255")),
);

export function level2Programs(isDisk) {
  const disk = (...arbitraries) => (isDisk ? arbitraries.map((each) => often(1, each)) : []);
  const { number, variable, text, textVariable } = fc.letrec((tie) => {
    const [number, text] = [tie("number"), tie("text")];
    const small = fc.oneof(upTo(4), joined("(", number, ")AND3"));
    const depth = { maxDepth: 4, depthIdentifier: "level2" };
    return {
      variable: fc.oneof(
        depth,
        often(5, oneOf("A B C I J I% J% K% D# E#")),
        often(1, joined(oneOf("A( K%( D#("), small, ")")),
        often(1, joined("M(", small, ",", small, ")")),
      ),
      textVariable: fc.oneof(depth, often(3, oneOf("A$ B$")), often(1, joined("T$(", small, ")"))),
      number: fc.oneof(
        depth,
        often(4, constant),
        often(6, tie("variable")),
        often(6, joined(number, oneOf("+ - * + - * / [ < = > >= <> <= <=> AND OR"), number)),
        often(3, joined(oneOf("- (0)+ NOT INT INT FIX ABS SGN CINT CSNG CDBL RND"), "(", number, ")")),
        often(1, joined(oneOf("SIN COS TAN ATN LOG EXP SQR USR POS FRE"), "(", number, ")")),
        often(1, joined(oneOf("LEN ASC VAL"), "(", text, ")")),
        often(1, joined("(", text, oneOf("< = > / +"), text, ")")),
        often(1, oneOf("U MEM ERR POINT(I%,3) PEEK(15360+J%) PEEK(16546) VARPTR(B) VARPTR(A(1)) A$")),
        ...disk(
          joined("FNA(", number, ")"),
          joined("FNC%(", number, ",", small, ")"),
          joined("INSTR(", text, ",", text, ")"),
        ),
      ),
      text: fc.oneof(
        depth,
        often(3, fc.oneof(tie("textVariable"), oneOf('"" "12.5E1X" "-7" INKEY$ U$'))),
        often(1, joined(oneOf("STR$( STR$( CHR$( STRING$(3,"), number, ")")),
        often(1, joined(text, "+", text)),
        often(1, joined(oneOf("LEFT$( RIGHT$( MID$("), text, ",", small, ")")),
        often(1, joined("MID$(", text, ",", small, ",", small, ")")),
        ...disk(joined("FNB$(", text, ")"), joined("MKS$(", number, ")")),
      ),
    };
  });
  const counter = oneOf("I J I% J% I D#");
  const simple = fc.oneof(
    often(10, joined(variable, "=", number)),
    often(3, joined(textVariable, "=", text)),
    often(
      2,
      joined(
        "FOR ",
        counter,
        "=",
        upTo(3),
        " TO ",
        fc.oneof(upTo(6), number),
        oneOf("  STEP2 STEP-1 STEP.7"),
      ),
    ),
    often(3, joined("NEXT ", oneOf("   I J I% J%,I%"))),
    often(3, joined("PRINT ", oneOf("  @70, TAB(9)"), fc.oneof(number, text), oneOf(" ; , ;I%"))),
    often(1, joined(oneOf("SET( RESET("), number, ",", upTo(48), ")")),
    often(
      1,
      joined("POKE ", oneOf("15400+I% VARPTR(A)+3 VARPTR(K%) VARPTR(B)-1 30100 16667"), ",", upTo(140)),
    ),
    // Into the text of the first random line.
    often(1, joined("POKE Z%+", upTo(9), ",", oneOf("49 50 65 66 32"))),
    often(1, joined("IF RND(2)=1 THEN ", oneOf("GOTO GOSUB GOSUB"), line)),
    often(1, joined("ON ", fc.oneof(number, oneOf("RND(4)")), oneOf("GOTO GOSUB"), line, ",", line, ",5")),
    often(
      2,
      fc.constantFrom(
        "RETURN",
        "READ A,B$",
        "READ K%(1),D#",
        "RESTORE",
        "TROFF",
        "DEFINT B",
        "DEFDBL B-C",
        "DEFSNG A-C",
        "DIM K%(3)",
        "REM X",
        "A=(",
      ),
    ),
    often(1, joined(oneOf('LPRINT PRINTUSING"##.#";'), number)),
    ...disk(
      joined("MID$(A$,1)=", text),
      fc.constantFrom("DEF FNA(X)=X+B", "DEF FNA(B)=FNA(B)", "DEF FNA=USR(1)"),
    ),
  );
  const statement = fc.oneof(
    often(5, simple),
    often(1, joined("IF ", number, " THEN ", fc.oneof(simple, simple, joined(simple, " ELSE ", simple)))),
  );
  const start = [
    `1 CLEAR 200:FOR Z%=0 TO ${MACHINE_CODE.length - 1}:READ B:POKE 32000+Z%,B:NEXT:POKE 16526,0:POKE 16527,125`,
    `2 DATA ${MACHINE_CODE},1.5,HELLO,7,"A,B"`,
    `3 ON ERROR GOTO 999${isDisk ? ":DEF FNA(X)=X*X+I%:DEF FNB$(X$)=LEFT$(X$+A$,5):DEF FNC%(X,B%)=FNA(X)-USR(B%)" : ""}`,
    '4 Z$="":Z%=PEEK(VARPTR(Z$)+1)+256*PEEK(VARPTR(Z$)+2):Z%=Z%+48',
  ];
  const end = [`${10 * (LINES + 1)} I%=I%+1 AND 63:A=A+.37:GOTO 10`, "999 RESUME NEXT"];
  return linesOf(statement, LINES, ":", 200).map((lines) => [...start, lines, ...end].join("\n"));
}
