import { bytesOf, charactersOf, textOf } from "../../../roms/contracts/binary.ts";
import type { NamedBytes } from "../../../roms/contracts/ports.ts";

const WORD = String.raw`(?:'[^']*'|"[^"]*"|[^\s'"<>|&;])+`;
const COPIES_DOCUMENT = /^[ \t]*(?:cat|sed)[ \t<>][^\n]{0,300}?<</m;
const DELIMITER = new RegExp(String.raw`<<(-?)\s*(${WORD})`);
const TARGET = new RegExp(String.raw`>(>?)\s*(${WORD})`);
const CHANGE_FOLDER = new RegExp(String.raw`^\s*cd\s+(${WORD})`);
/** The only script that archivers gave to sed: take a guard off the start of each line. */
const STRIP = /s(.)\^(.*?)\1\1/;
const LONGEST_COMMAND = 1000;

export interface ShellArchive {
  /** Names are as the archive gives them, under its last `cd`. */
  files: NamedBytes[];
  /** The file in the middle of which the archive ends. */
  cutShort?: string;
}

export function isShellArchive(bytes: Uint8Array): boolean {
  return COPIES_DOCUMENT.test(new TextDecoder().decode(bytes));
}

/** Takes the files out of a shar by reading its here-documents. No command is run. */
export function readShellArchive(bytes: Uint8Array): ShellArchive {
  const lines = charactersOf(bytes).split(/\r\n|\r|\n/);
  if (lines.at(-1) === "") lines.pop();
  const texts = new Map<string, string>();
  let folder = "";
  let cutShort: string | undefined;
  for (let index = 0; index < lines.length; index++) {
    const command = lines[index];
    if (command.length > LONGEST_COMMAND) continue;
    folder = folderAfter(command, folder);
    const delimiter = COPIES_DOCUMENT.test(command) && DELIMITER.exec(command);
    if (!delimiter) continue;

    const end = unquote(delimiter[2]);
    const guard = guardOf(command);
    const body: string[] = [];
    while (++index < lines.length) {
      const line = delimiter[1] ? lines[index].replace(/^\t+/, "") : lines[index];
      if (line.trimEnd() === end) break;
      body.push(line.replace(guard, ""));
    }
    const file = /\|\s*uudecode/.test(command) ? uudecode(body) : redirected(command, body);
    if (!file) continue;
    const name = file.name.startsWith("/") ? file.name : folder + file.name;
    texts.set(name, (file.appends ? (texts.get(name) ?? "") : "") + file.text);
    if (index >= lines.length) cutShort = name;
  }
  return { files: [...texts].map(([name, text]) => ({ name, bytes: bytesOf(text) })), cutShort };
}

/** Packs texts whose lines end as on Unix. */
export function writeShellArchive(files: readonly NamedBytes[]): Uint8Array {
  const documents = files.map(({ name, bytes }) => {
    const guarded = charactersOf(bytes).replace(/(.*)(\r\n|\r|\n|$)/g, (line, text) => line && `X${text}\n`);
    const quoted = (path: string): string => `'${path.replaceAll("'", `'"'"'`)}'`;
    const folder = name.includes("/") ? `mkdir -p ${quoted(name.replace(/\/[^/]*$/, ""))}\n` : "";
    return `${folder}sed 's/^X//' > ${quoted(name)} << 'END'\n${guarded}END\n`;
  });
  return bytesOf(`#! /bin/sh\n${documents.join("")}`);
}

interface Document {
  name: string;
  /** A character a byte. */
  text: string;
  appends?: boolean;
}

function redirected(command: string, body: readonly string[]): Document | undefined {
  const target = TARGET.exec(command.replace(STRIP, ""));
  if (!target || target[2].includes("$")) return undefined;
  return {
    name: unquote(target[2]),
    text: body.map((line) => `${line}\n`).join(""),
    appends: target[1] !== "",
  };
}

/** Archivers encode a file that holds control characters, as a terminal driver does. */
function uudecode([header = "", ...body]: readonly string[]): Document | undefined {
  const name = /^begin \d+ (.+)/.exec(header)?.[1];
  if (name === undefined) return undefined;
  const rows = body
    .filter((line) => line !== "end")
    .map((line) => {
      const sixBits = (at: number): number => (line.charCodeAt(at) - 32) & 63;
      const codes = Array.from({ length: sixBits(0) }, (_, index) => {
        const at = 1 + index + Math.floor(index / 3);
        return (((sixBits(at) << 6) | sixBits(at + 1)) >> (4 - 2 * (index % 3))) & 0xff;
      });
      return textOf(codes);
    });
  return { name, text: rows.join("") };
}

/** Matches the guard. Only a dot is taken as a pattern, so that no archive can supply a slow one. */
function guardOf(command: string): RegExp {
  const guard = STRIP.exec(command)?.[2] ?? "";
  return new RegExp(`^${guard.replaceAll("\\", "").replace(/[^\w.]/g, "\\$&")}`);
}

function folderAfter(command: string, folder: string): string {
  const word = CHANGE_FOLDER.exec(command)?.[1];
  if (word === undefined || word.includes("$") || folder.length > LONGEST_COMMAND) return folder;
  const name = unquote(word);
  if (name === ".." && /[^/.][^/]*\/$/.test(folder)) return folder.replace(/[^/]+\/$/, "");
  return name.startsWith("/") ? `${name}/` : `${folder}${name}/`;
}

function unquote(word: string): string {
  return word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3");
}
