import { describe, expect, test } from "vitest";
import { FIRMWARES, level2 } from "./level2.ts";

// prettier-ignore
const COMMANDS = {
  "functions have the original's last bits": ["PRINT CDBL(SIN(1));CDBL(LOG(3));7[2=49;2[3[2", " .8414708971977234  1.098612427711487  0  64"],
  "a double's guard byte is added in a subtraction": ["PRINT 65536-504.760414095399", " 65031.23958590461"],
  "VAL is double, and takes a sign only at its start": ['PRINT VAL("1")/3;VAL(" -3");VAL("-3")', " .3333333333333333  0 -3"],
  "a product's exponent overflows early": ["PRINT 1E38*1", "?OV ERROR"],
  "INT of a double goes through single precision": ["PRINT INT(2.99999999);INT(-1D10-.5);FIX(-2.5)", " 3 -10000000001 -2"],
  "the least integer has no negative": ["A%=-32768:PRINT -A%;ABS(A%);A%-1", " 32768  32768 -32769"],
  "relations come in either order": ["PRINT 1=>2;1=<2;1><2", " 0 -1 -1"],
  "blanks count for nothing": ["A B=1 2:PRINT AB", " 12"],
  "a missing operand": ["PRINT 1+", "?MO ERROR"],
  "a statement runs up to its fault": ['PRINT "A";(', "A\n?MO ERROR"],
  "Disk BASIC's words": ["PRINT &H10", "?L3 ERROR"],
  "reading a variable does not create it": ["A=Z:PRINT VARPTR(Z)", "?FC ERROR"],
  "an array moves when a variable is made": ["DIM A(2):A(2)=5:B=1:C$=\"X\":PRINT A(2);VARPTR(A(0))-VARPTR(B)", " 5  18"],
  "MEM counts open loops": ["FOR I=1 TO 1:PRINT MEM:NEXT", " 48316"],
  "MEM counts waiting operands": ['PRINT MEM;0+MEM;1!*MEM;0#+MEM;-1 AND MEM/2;MEM-(0<MEM)', " 48340  48330  48328  48324  24166  48341"],
  "MEM counts brackets and functions": ['PRINT (MEM);-MEM;ABS(FRE(0));MID$(STR$(MEM),2)', " 48334 -48334  48330 48322"],
  "MEM counts subscripts": ["A=MEM:DIM B(A-MEM,2):PRINT PEEK(VARPTR(B(0,0))-2)", " 21"],
  "MEM counts its statement": ['CLEAR MEM/2:FOR I=MEM TO 0:NEXT:PRINT FRE("");I', " 24168  24210"],
  "MEM counts a format": ['PRINT USING "#####";MEM', "48334"],
  "too many temporary strings": [`PRINT ${'"A"+('.repeat(10)}"B"${")".repeat(10)}`, "?ST ERROR"],
  "string space is collected": ['FOR I=1 TO 99:A$=STR$(I)+"AB":NEXT:PRINT A$;FRE("")', " 99AB 45"],
  "string space runs out": ['A$=STRING$(30,"A"):B$=A$', "?OS ERROR"],
  "asterisks fill a trailing sign": ['PRINT USING "**#.#-";2,-2', "**2.0***2.0-"],
  "an exponent field keeps a place for the sign": ['PRINT USING ".####[[[[";2', ".0200E+02"],
  "USING stops at the field after its last value": ['PRINT USING "#A#B";1', "1A"],
  "a field with no decimals always shows a digit": ['PRINT USING "#.";-.1', "%-0."],
  "a format with no field": ['PRINT USING "A";1', "A\n?FC ERROR"],
  "a step of 0 ends at the limit": ["FOR I=1 TO 3 STEP 0:I=I+1:NEXT:PRINT I", " 3"],
  "an integer loop overflows": ["FOR I%=32767 TO 32767:NEXT", "?OV ERROR"],
  "the prompt undoes an OUT to wide mode": ["OUT 255,8:PRINT INP(255)", " 63"],
  "unknown error codes": ["ERROR 30", "?UE ERROR"],
};

// prettier-ignore
const PROGRAMS = {
  "READ converts each kind of item": [`10 READ A%,B,C#,D$,E$,F%:PRINT A%;B;C#;D$;"/";E$;F%
20 DATA 1 2.9, -1.23456789D-3,.1, "A,B:" , C D :DATA`, "", " 12 -1.23457E-03  .1 A,B:/C D  0"],
  "a POKE changes a statement that has run": ["10 FOR I=1 TO 2:PRINT 1;:POKE 17145,50:NEXT", "", " 1  2"],
  "DEFINT changes a statement that has run": ["10 FOR I%=1 TO 2:A=1.5:PRINT A;:DEFINT A:NEXT", "", " 1.5  1"],
  "a POKE moves the DATA pointer": ["10 READ A:P=PEEK(16639):READ A:POKE 16639,P:READ B:PRINT B\n20 DATA 1,2,3", "", " 2"],
  "RESUME in an ELSE clause tries the IF again": ['10 ON ERROR GOTO 30\n20 IF A THEN PRINT "THEN":END ELSE ERROR 5\n30 A=1:RESUME', "", "THEN"],
  "ON ERROR GOTO 0 lets the error through": ["10 ON ERROR GOTO 30\n20 PRINT 1/0\n30 ON ERROR GOTO 0", "", "?/0 ERROR IN 20"],
  "a failed GOSUB leaves nothing open": ["10 ON ERROR GOTO 30:GOSUB 99\n20 RETURN\n30 PRINT ERR/2+1;:IF ERL=10 THEN RESUME 20 ELSE END", "", " 8  3"],
  "INPUT asks again": ['10 INPUT "X";A,B:PRINT A;B', "Q\n1\n2\n", "X? Q\n?REDO\nX? 1\n?? 2\n 1  2"],
  "BREAK stops INPUT": ["10 INPUT A", "\\{BREAK}", "?\nBREAK IN 10"],
  "INKEY$ loses no key and does not take BREAK": ['10 A$=INKEY$:IF A$="" THEN 10 ELSE PRINT ASC(A$);:GOTO 10', "AA\\{UP}!\\{BREAK}", " 65  65  91  33\nBREAK IN 10"],
  "typed keys wait while a program is busy": ["10 FOR I=1 TO 300:NEXT:INPUT A$:PRINT A$", "hello\n", "? HELLO\nHELLO"],
  "a PEEK of the matrix takes a typed key": ["10 A=PEEK(14400):IF A=0 THEN 10 ELSE PRINT A", "\\{LEFT}", " 32"],
};

describe.each(FIRMWARES)("on the $name", ({ roms }) => {
  test.each(Object.entries(COMMANDS))("%s", async (_, [command, shown]) => {
    expect((await level2({ roms })).enter(command)).toBe(shown);
  });

  test.each(Object.entries(PROGRAMS))("%s", async (_, [listing, answers, shown]) => {
    const trs80 = await level2({ roms });
    trs80.load(listing);
    expect(trs80.enter("RUN", answers)).toBe(shown);
  });

  test("the line editor", async () => {
    const trs80 = await level2({ roms });
    trs80.load('10 PRINT "HELLO WORLD"');
    expect(trs80.enter("EDIT 10", "7 2DIYE\\{ESC}SW2CGOKD\n")).toBe('10 PRINT "!HE!YELLO GO!RL!D"\n>');
    expect(trs80.enter("LIST")).toBe('10 PRINT "YELLO GOD"');
  });

  test("AUTO marks lines that are taken, and LIST spells out what was typed", async () => {
    const trs80 = await level2({ roms });
    trs80.load("15 END");
    expect(trs80.enter("AUTO 10,5", "if a then ? else go to 10 'x\n\\{BREAK}")).toMatch(/\n15\*$/);
    expect(trs80.enter("LIST")).toBe("10 IF A THEN PRINT ELSE GOTO 10 'X\n15 END");
  });

  test("BREAK stops a run and CONT goes on", async () => {
    const trs80 = await level2({ roms });
    trs80.load('10 FOR I=1 TO 999:NEXT:PRINT "DONE"');
    trs80.type("CLS:RUN\n", { forSeconds: 1 });
    trs80.machine.press("{BREAK}");
    expect(trs80.settle()).toBe("BREAK IN 10\nREADY\n>");
    expect(trs80.type("CONT\n")).toContain("DONE");
  });

  test("SHIFT-@ holds a run until the next key", async () => {
    const trs80 = await level2({ roms });
    trs80.load('10 FOR I=1 TO 999:NEXT:PRINT "DONE"');
    trs80.type("CLS:RUN\n", { forSeconds: 1 });
    expect(trs80.type("\\{PAUSE}")).toBe("");
    expect(trs80.type(" ")).toContain("DONE");
  });

  test("a held key stays down, and is typed only once", async () => {
    const { machine, load, type, screen, settle } = await level2({ roms });
    load(
      '10 IF INKEY$="" THEN 10\n20 FOR I=1 TO 500:NEXT:PRINT PEEK(14400);LEN(INKEY$)\n30 IF PEEK(14400) THEN 30',
    );
    type("CLS:RUN\n");
    machine.apply({ kind: "hold", key: "{UP}" });
    expect(type("\\{UP}")).toBe(" 8  0");
    machine.apply({ kind: "release", key: "{UP}" });
    settle();
    expect(screen()).toContain("READY");
  });

  test("a loop that polls twice and counts is not waiting", async () => {
    const trs80 = await level2({ roms });
    trs80.load("10 N=N+1+PEEK(14400)-PEEK(14400):IF N<50 THEN 10 ELSE PRINT N");
    expect(trs80.enter("RUN")).toBe(" 50");
  });

  test("MEMORY SIZE can be answered after a cold start", async () => {
    const trs80 = await level2({ roms });
    trs80.type("SYSTEM\n/0\n30000\n");
    expect(trs80.enter("PRINT PEEK(16561)+256*PEEK(16562)")).toBe(" 29998");
  });
});

test("the printer's output is offered as a file", async () => {
  const { machine, load, type } = await level2();
  load('10 LPRINT "A",1');
  type("RUN\nLLIST\n");
  expect(new TextDecoder().decode(machine.savedFiles.get("printer.txt"))).toBe(
    `A${" ".repeat(16)}1 \n10 LPRINT "A",1\n`,
  );
});

test("the inspector shows the line, the variables and the stack", async () => {
  const { machine, load, type } = await level2();
  load('10 DIM B%(1,1):B%(1,0)=7:A$="HI":FOR I=1 TO 5 STEP 2:GOSUB 20\n20 INPUT X#');
  expect(machine.system.inspector.location()).toBeUndefined();
  type("RUN\n");
  expect(machine.system.inspector.location()).toBe("20");
  expect(machine.system.inspector.tables()).toEqual([
    {
      title: "Variables",
      rows: [
        ["A$", '"HI"'],
        ["I", "1"],
        ["B%(1,1)", "0, 7, 0, 0"],
      ],
    },
    {
      title: "Stack",
      rows: [
        ["GOSUB", "from line 10"],
        ["FOR I", "TO 5 STEP 2, from line 10"],
      ],
    },
  ]);
});
