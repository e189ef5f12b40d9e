/** Each feature's work at a given scale: 1 is a usual size, and 10 is ten times that. */
import { asPng, printed, SQUARES } from "../host/tools/scan/pages.ts";
import { saved, scratchPath } from "./harness.ts";

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join("\n");

export const basic = (scale) =>
  lines(100 * scale, (n) => `${n * 10} X=X+${n}:IF X<0 THEN PRINT "NO":GOTO 10`);
const atom = (scale) => `${lines(60 * scale, (n) => `${n * 10} X=X+${n};IF X<0 GOTO 10`)}\n32000 END`;
const forth = (scale) => lines(60 * scale, (n) => `: W${n} ${n > 1 ? `W${n - 1}` : 1} 1 + DUP DROP ;`);
const rpl = (scale) => lines(20 * scale, (n) => `« DUP ${n} + SWAP DROP » 'P${n}' STO`);
const z80 = (scale) =>
  ` org 7000h\nl0: nop\n${lines(150 * scale, (n) => `l${n}: ld a,(l${n - 1})\n or a`)}\n jp 1a19h\n end l0`;
const misread = (text) => text.replace(/PRINT(?=.*\n\d*[05]0 )/g, "PR1NT");
const printing = (scale) => `10 FOR I=1 TO ${2000 * scale}:PRINT I;"SQUARED IS";I*I:NEXT`;
const tones = (scale) => `: TUNE ${20 * scale} 0 DO 100 I 9 MOD + 500 BEEP LOOP ;`;

/** For the library's machine and the element alike. These are sent to the page, so they use nothing from outside. */
const run = async (machine, { text, keys }) => {
  await machine.load(text);
  await machine.type(keys);
  const { status, error } = await machine.untilWaiting();
  if (status !== "waiting") throw new Error(`${status}: ${error}`);
};

const running = (model, listing, keys: (scale) => string = () => "") => ({
  model,
  input: (scale) => ({ text: listing(scale), keys: keys(scale) }),
  cli: ({ text, keys }) => ["run", saved("work.txt", text), "-m", model, "-k", keys, ...ramOf(model)],
  machine: run,
});
const ramOf = (model) => (RAM[model] ? ["--ram", `${RAM[model]}`] : []);
export const RAM = { "jupiter-ace": 51, "acorn-atom": 32 };

/** What is done after a run: by an option of the CLI's, and by the machine's methods, of which only `timed` counts. */
const afterRun = (model, listing, keys, options, timed, isInPage = true) => {
  const work = running(model, listing, () => keys);
  return {
    ...work,
    cli: options && ((input) => [...work.cli(input), ...options]),
    prepare: run,
    machine: timed,
    isInPage,
  };
};

const checking = (model, listing) => ({
  model,
  input: (scale) => ({ text: listing(scale) }),
  cli: ({ text }) => ["check", saved("work.txt", text), "-m", model, ...ramOf(model)],
  library: ({ check }, { text }) => check(text, { model, ram: RAM[model] }),
  machine: (machine, { text }) => machine.check(text),
});

const converting = (from, to) => ({
  input: async (scale, { convert }) =>
    (await convert(basic(scale), { to: from, model: "trs80-basic" })).bytes,
  cli: (bytes) => ["convert", saved(`from${from}`, bytes), scratchPath(`to${to}`), "-m", "trs80-basic"],
  library: ({ convert }, bytes) => convert({ name: `from${from}`, bytes }, { to, model: "trs80-basic" }),
});

const LANE = { model: "trs80-basic", source: "10 INPUT N:FOR I=1 TO N*100:NEXT", run: true, keys: "{n}\n" };
const fence = (n) => `Text.\n\n\`\`\`basic model=trs80-basic run expect=${2 * n}\n10 PRINT 2*${n}\n\`\`\`\n`;

export const WORK = {
  "100 lines of Level II": running("trs80-basic", basic, () => "RUN\n"),
  "60 lines of Atom BASIC": running("acorn-atom", atom, () => "RUN\n"),
  "60 words of MMSFORTH": running("trs80-forth", forth),
  "60 words on the Ace": running("jupiter-ace", forth),
  "60 words of vforth": running("vax-forth", (scale) => forth(scale).toLowerCase()),
  "20 RPL programs": running("hp28", rpl),
  "300 lines of Z80 source": running("trs80-basic", z80),
  "50 typed lines": running(
    "jupiter-ace",
    () => ": A 1 . ;",
    (scale) => "A 2 3 + .\n".repeat(50 * scale),
  ),
  "2,000 printed lines, with a transcript": {
    ...running("trs80-basic", printing, () => "RUN\n"),
    cli: ({ text }) => ["run", saved("work.bas", text), "-m", "trs80-basic", "--run", "--transcript", "-"],
  },
  "A snapshot after them": afterRun(
    "trs80-basic",
    printing,
    "RUN\n",
    ["--save", scratchPath("a.snap")],
    async (machine) => machine.restore(await machine.snapshot()),
  ),
  "Ten seeks among them": afterRun("trs80-basic", printing, "RUN\n", undefined, async (machine) => {
    const { seconds } = machine;
    for (let part = 1; part <= 10; part++) await machine.seek((seconds * ((part * 7) % 11)) / 11);
  }),
  "Their profile": afterRun("trs80-basic", printing, "RUN\n", ["--profile"], (machine) => machine.profile()),
  "Their video": afterRun(
    "trs80-basic",
    printing,
    "RUN\n",
    ["--video", scratchPath("a.gif")],
    (machine) => machine.video({}),
    false,
  ),
  "10 s of sound": afterRun("jupiter-ace", tones, "TUNE\n", ["--audio", scratchPath("a.wav")], undefined),
  "check: 100 lines of BASIC, 20 misread": checking("trs80-basic", (scale) => misread(basic(scale))),
  "check: 60 words of Forth": checking("jupiter-ace", (scale) =>
    forth(scale).replace(/(?<=5 1 \+ )DUP/g, "OUP"),
  ),
  "convert: 100 lines to a tape": converting(".bas", ".cas"),
  "convert: to a recording": converting(".cas", ".wav"),
  "convert: from a recording": converting(".wav", ".bas"),
  "race: a sweep of 10 values": {
    input: (scale) => `1..${10 * scale}`,
    cli: (range) => [
      "race",
      "--sweep",
      range,
      "-m",
      LANE.model,
      saved("lane.bas", LANE.source),
      "--run",
      "-k",
      LANE.keys,
    ],
    library: ({ sweep }, range) => sweep([LANE], range),
  },
  "verify: a post with 10 machines": {
    input: (scale) => lines(10 * scale, fence),
    cli: (post) => ["verify", saved("post.md", post)],
  },
  "scan: a page of 8 lines": {
    input: (scale) =>
      Array.from({ length: scale }, (_, page) => ({
        name: `page${page}.png`,
        bytes: asPng(
          printed(SQUARES.replace(/\b\d\d+0\b|\b\d0\b/g, (number) => `${page * 200 + Number(number)}`)),
        ),
      })),
    cli: (pages) => ["scan", ...pages.map(({ name, bytes }) => saved(name, bytes))],
    library: ({ scan }, pages) => scan(pages),
  },
};
