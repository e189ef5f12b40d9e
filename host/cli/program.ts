import { Command } from "commander";
import { version } from "../../package.json";
import { amount, box, pageNumbers, each, fileEndingIn, kibibytes, memoryRange, shard } from "./arguments.ts";
import { run } from "./commands/run.ts";
import { addMachineOptions, DIALECT_HELP, MODEL_HELP } from "./machine-options.ts";
import { COMMANDER_OUTPUT } from "./output.ts";

const VIDEO_LENGTH_HELP = "how long the video lasts (default: 10, or less at period speed)";
const TIMEOUT_HELP = "give up after this much real time (default: 60)";
const ROM_READ_HELP = "accept a result although the program read ROM bytes that the built-in firmware lacks";

/** The commands and their options. But for `run`, a command's code is loaded only when it is used. */
export function makeProgram(): Command {
  const program = new Command("retro-machine")
    .description("Runs 1980s listings with no ROM, and tells how long they took back then.")
    .version(version)
    .configureOutput(COMMANDER_OUTPUT)
    .showSuggestionAfterError()
    .exitOverride();

  addMachineOptions(program.command("run"))
    .description("load files, type keys, run until the machine waits, and print the screen")
    .argument("[files...]", "listings, tapes and snapshots, in load order; - is standard input")
    .option("--for <seconds>", "stop after this much period time", amount)
    .option("--timeout <seconds>", TIMEOUT_HELP, amount)
    .option("--peek <address:length>", "report memory (repeatable)", each(memoryRange))
    .option(
      "--screenshot <file>",
      "save the screen as .png, or a vector display as .svg",
      fileEndingIn(".png", ".svg"),
    )
    .option("--transcript <file>", "save all that was printed, also what scrolled away; - prints it")
    .option("--audio <file>", "save the sound as .wav")
    .option("--video <file>", "save the run as an animated .gif, with the period clock on it")
    .option("--video-length <seconds>", VIDEO_LENGTH_HELP, amount)
    .option("--save <file>", "save a snapshot")
    .option("--save-files <folder>", "keep the tapes and files that the program saves")
    .option("--export <file>", "save the variables of hp28 as a listing")
    .option("--profile", "show period time by line or word")
    .option("--speed <multiple>", "pace of the interactive mode, or max (default: 1)")
    .option("--json", "print the result as JSON")
    .action(run);

  program
    .command("verify")
    .description("run case files, or the listings of HTML and Markdown articles, and compare the results")
    .argument("<files...>", ".jsonl case files, and articles")
    .option(
      "--root <folder>",
      "where the cases' paths start, and which they cannot leave (default: each file's own folder)",
    )
    .option("--only <text>", "only cases whose id contains this")
    .option("--shard <i/n>", "only the i-th of every n cases", shard)
    .option("--tolerance <percent>", "how far a period time may be out", amount, 10)
    .option("--timeout <seconds>", `for each case: ${TIMEOUT_HELP}`, amount)
    .option("--rom <file>", "run on a stock ROM (repeatable)", each(String))
    .option("--no-translate", "use the interpreter only")
    .option("--allow-rom-read", ROM_READ_HELP)
    .option("--junit <file>", "write a JUnit XML report")
    .option("--update", "fill in the expected values from this run")
    .option("--record <file>", "keep what was observed, with hashes of the sources")
    .option("--records <file>", "check the cases against a record, running nothing")
    .action(async (files, options) => (await import("./commands/verify.ts")).verify(files, options));

  program
    .command("check")
    .description("find what is wrong with typed or scanned listings")
    .argument("<listings...>", "in load order")
    .option("-m, --model <model>", MODEL_HELP)
    .option("--ram <kib>", "the RAM that the program has to fit", kibibytes)
    .option("--dialect <name>", DIALECT_HELP)
    .option("--fix", "print the listing with the sure fixes made")
    .option("--write", "make the sure fixes in the files themselves")
    .option("--json", "print the findings as JSON")
    .action(async (files, options) => (await import("./commands/check.ts")).check(files, options));

  program
    .command("convert")
    .description("turn a listing, tape, recording, disk or snapshot into another form, or list its files")
    .argument("<in>", "the file to read; - is standard input")
    .argument(
      "[out]",
      "ends in .bas .fth .rpl .asm .txt .cas .cmd .tap .tzx .atm .uef .wav or .bin; - prints a listing",
    )
    .option("-m, --model <model>", MODEL_HELP)
    .option(
      "--file <name>",
      "which of the files to take, by name or number; for a listing, its name on the tape",
    )
    .option("--json", "list the files as JSON")
    .action(async (from, to, options) => (await import("./commands/convert.ts")).convert(from, to, options));

  program
    .command("scan")
    .description("read the listing on printed pages, and print it mended")
    .argument("<pages...>", "PNG, JPEG or PDF files, in order")
    .option("-m, --model <model>", "the machine that the listing is for (default: the likeliest)")
    .option("--page <n>", "which pages of a PDF: 12, 12-14 or 12,15 (default: all)", pageNumbers)
    .option("--box <x0,y0,x1,y1>", "where the listing is, in the picture's pixels (default: found)", box)
    .option("--as-printed", "one line for each printed row, with no joining, dropping or repair")
    .option("--json", "print each character's box, confidence and alternatives too")
    .action(async (files, options) => (await import("./commands/scan.ts")).scan(files, options));

  program
    .command("race")
    .description("time programs against each other, each from its last key until it next waits")
    .usage("--model M FILE [--keys TEXT]... --model M FILE [--keys TEXT]... [options]")
    .argument(
      "[lanes...]",
      "each --model starts a lane, which takes files, run's set-up options, --name and --published; or one article with a race in it",
    )
    .allowUnknownOption()
    .option("--table", "race each file of a lane by itself, against the other lanes' files of its name")
    .option("--sweep <range>", "race for each value of {n} in the keys: 2..20, 100..1000:100 or 1,2,5")
    .option("--for <seconds>", "a lane does not finish if it needs more period time than this", amount)
    .option("--timeout <seconds>", `for each lane: ${TIMEOUT_HELP}`, amount)
    .option("--allow-rom-read", ROM_READ_HELP)
    .option("--json", "print each lane's result as JSON")
    .option("--csv", "print CSV")
    .option("--markdown", "print a Markdown table")
    .option("--svg [file]", "print a chart, or save it as .svg", fileEndingIn(".svg"))
    .option("--png <file>", "save the chart as .png")
    .option("--video <file>", "save the race as an animated .gif")
    .option("--video-length <seconds>", VIDEO_LENGTH_HELP, amount)
    .action(async (lanes, options) => (await import("./commands/race.ts")).race(lanes, options));

  return program;
}
