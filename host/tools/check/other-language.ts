import type { Finding } from "../../../roms/contracts/listing.ts";
import type { NamedBytes } from "../../../roms/contracts/ports.ts";
import { languageOf } from "../../chassis/files/language.ts";
import { linesOf } from "../../chassis/files/text.ts";
import type { Model } from "../../chassis/model.ts";

/** Each language's name, and a line that the others would hardly have. */
const LANGUAGES = {
  basic: { name: "BASIC", sign: /^\s*\d+\s*[a-z]?(PRINT|P\.|GOTO|GOSUB|INPUT|REM\b|FOR\s*\w+\s*=)/i },
  forth: { name: "Forth", sign: /^\s*(\d+\s+)?:\s+\S/ },
  rpl: { name: "RPL", sign: /«|≪|(^|\s)\\?<<(\s|$)/ },
};

/** For faulty listings: one finding in place of all, if they are in another language. Every fix would then do harm. */
export function otherLanguageIn(model: Model, files: readonly NamedBytes[]): Finding | undefined {
  const own = LANGUAGES[model.listings!.language];
  const other = LANGUAGES[languageOf(files) ?? model.listings!.language];
  if (files.flatMap(linesOf).some((line) => own.sign.test(line)) || other === own) return undefined;
  for (const file of files) {
    const line = linesOf(file).findIndex((text) => other.sign.test(text)) + 1;
    const message = `this looks like ${other.name}, and ${model.id} runs ${own.name}; choose a model that runs ${other.name}`;
    if (line > 0) return { file: file.name, line, column: 1, severity: "error", message };
  }
  return undefined;
}
