/** Random programs that never end: an error goes on at a line that RND picks, and the last line goes back to the first. */
import fc from "fast-check";
import { joined, linesOf, often, oneOf, upTo } from "./grammar.ts";

const LINES = 20;
const LONGEST_LINE = 58;

const line = upTo(LINES + 1, 1).map((index) => 10 * index);
const { factor, integer, real } = fc.letrec((tie) => {
  const depth = { maxDepth: 3, depthIdentifier: "atom" };
  const [factor, integer, real] = [tie("factor"), tie("integer"), tie("real")];
  return {
    factor: fc.oneof(
      depth,
      often(5, oneOf("A B C I J")),
      often(3, upTo(9)),
      often(1, oneOf("255 99999 #7FFFFFFF #80000000 -3 RND TOP COUNT ?5 !#321 ?#B002 !#AFFE LEN(S)")),
      often(1, joined(oneOf("AA( S?( S!( ABS("), integer, "&7)")),
      often(2, joined("(", integer, oneOf("= <> < <= > >= AND OR +"), integer, ")")),
      often(1, joined("%(", real, ")")),
    ),
    integer: fc.oneof(depth, factor, joined(factor, oneOf("+ - * / % & | : + -"), integer)),
    real: fc.oneof(
      depth,
      often(4, oneOf("%A %B %C %AA(I&3) I J PI")),
      often(2, joined(upTo(99), ".", upTo(9999), oneOf("   E9 E-20 E30"))),
      often(6, joined(real, oneOf("+ - * * / + - * ^"), real)),
      often(
        1,
        joined(oneOf("-( SIN( SQR( LOG( EXP( ATN( ABS( SGN( DEG( COS( TAN( ASN( ACS( HTN( RAD("), real, ")"),
      ),
    ),
  };
});
const simple = fc.oneof(
  often(6, joined(oneOf("A B C I J"), "=", integer)),
  often(6, joined(oneOf("%A %B %C %AA(J&3)"), "=", real)),
  often(2, joined(oneOf("AA(I&7) S?(J&7) S!4 ?#8010 ?#B002 !#3BFE ?#2820 ?#322 !#2806"), "=", integer)),
  // Into the text of the first random line.
  often(1, joined("Z?", upTo(6), "=", oneOf("49 50 65 66 32"))),
  often(
    2,
    joined("FOR ", oneOf("I J"), "=", upTo(3), " TO ", fc.oneof(upTo(6), factor), oneOf("  STEP2 STEP-1")),
  ),
  often(3, oneOf("NEXT NEXT NEXTI NEXTJ RETURN LINK#80 WAIT")),
  often(1, joined("DO ", oneOf("A B"), "=", integer)),
  often(1, joined(oneOf("UNTIL UNTIL(A>0)OR"), factor)),
  often(2, joined("IF RND&1 ", oneOf("GOTO GOSUB GOSUB"), " ", fc.oneof(line, oneOf("a b 7 (10+10*(A&7))")))),
  often(1, fc.oneof(joined("PRINT ", factor, oneOf('\' ,&A ,$S "X"')), joined("FPRINT ", real))),
  often(
    1,
    oneOf(
      '$S="HELLO" $T=$S $S+LEN(T)%9="AB" STR%A,T %!#2807=%B %A=%!#322 %B=VAL$T A=($S=$T) CLEAR0 CLEAR3 COLOUR2 !#3FC=#800000',
    ),
  ),
  often(2, joined("PLOT ", upTo(15), ",(", factor, "&127),", upTo(70))),
);
const statement = fc.oneof(
  often(5, simple),
  often(1, joined("IF ", integer, oneOf("< = >= AND OR"), factor, " THEN ", simple)),
  often(1, joined("FIF ", real, oneOf("< = >="), real, " THEN ", simple)),
);

const START = [
  "1 DIM S(40),T(40),H(40),AA(7);FDIM %AA(3);CLEAR 1",
  `2 $H="GOTO(10+10*ABS(RND%${LINES}))";?16=H;?17=H/256;$S="";$T="1"`,
  "3 !#80=#6090E6;Z=#2900;DO Z=Z+1;UNTIL Z!-3&#FFFFFF=#0A000D",
];
const END = [`${10 * (LINES + 1)} I=I+1;%A=%A+.37;GOTO 10`, "900aB=B+1;RETURN"];

export const atomPrograms = linesOf(statement, LINES, ";", LONGEST_LINE).map((lines) =>
  [...START, lines, ...END].join("\n"),
);
